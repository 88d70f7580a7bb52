"""What a question gives."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal, NoReturn

from fewest import _native
from fewest._state import State


@dataclass(frozen=True, kw_only=True)
class _Answer:
    json: dict[str, Any] = field(repr=False, compare=False)
    """All that the command prints with `--json`."""
    _text: str = field(repr=False, compare=False)
    _drawing: _native.Drawing = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self._text

    def _repr_svg_(self) -> str:
        return self._drawing.svg()


@dataclass(frozen=True, kw_only=True)
class Solved(_Answer):
    """The first shortest solution in move order. It is true."""

    moves: list[str]
    before: list[str] = field(default_factory=list, repr=False)
    """With `adjust`, the free moves that come first."""
    after: list[str] = field(default_factory=list, repr=False)
    """With `adjust`, those that come last."""
    count: int | None = None
    """With `count` or `unique`, how many solutions there are."""
    solutions: list[list[str]] = field(repr=False)
    """With `all`, each of them."""
    faults: list[str] = field(repr=False)
    """What `unique` and `par` have found."""

    @property
    def length(self) -> int:
        return len(self.moves)

    @property
    def states(self) -> list[State]:
        """From the start to the goal."""
        states = self._drawing.states()
        return [State(states, index) for index in range(len(states))]


@dataclass(frozen=True, kw_only=True)
class Unsolvable(_Answer):
    """A proof that there is no solution. It is false."""

    reason: str

    def __bool__(self) -> Literal[False]:
        return False


@dataclass(frozen=True, kw_only=True)
class Stopped(_Answer):
    """A limit came first. It is neither true nor false, so that no `if` takes it for an answer."""

    limit: str
    lower_bound: int
    """A solution, if there is one, has at least this many moves."""
    reason: str
    visited: int = field(default=0, repr=False, compare=False)
    """How many states the search saw; 0 on a grid, whose engine does not count them."""
    solutions: list[list[str]] = field(repr=False)
    """With `all`, those that were listed before."""

    def __bool__(self) -> NoReturn:
        raise _native.LimitError(f"it is not known whether there is a solution: {self.reason}")


@dataclass(frozen=True, kw_only=True)
class Census(_Answer):
    """How many states lie at each distance."""

    status: Literal["complete", "max-depth", "limit"]
    layers: list[int]
    """The finished ones."""
    total: int
    deepest: list[str] = field(repr=False)
    dead_ends: int | None = field(repr=False)
    limit: str | None = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """Whether a solution is legal, arrives, and is shortest."""

    status: Literal["shortest", "longer", "incomplete", "illegal", "limit"]
    message: str
    json: dict[str, Any] = field(repr=False, compare=False)
    """All that the command prints with `--json`."""
