"""What a question gives."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, Literal, NoReturn, cast

from fewest import _arrays, _native, _pickling
from fewest._drawings import Drawing, Unpickled
from fewest._state import State

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from typing_extensions import TypeVar

    # A state, a move's name, and some states. The defaults are those of a loaded puzzle.
    S = TypeVar("S", default=State)
    M = TypeVar("M", default=str)
    D = TypeVar("D", default=NDArray[Any])
else:
    from typing import TypeVar

    S, M, D = TypeVar("S"), TypeVar("M"), TypeVar("D")


@dataclass(frozen=True, kw_only=True)
class _Answer:
    json: dict[str, Any] = field(repr=False, compare=False)
    """All that the command prints with `--json`."""
    _text: str = field(repr=False, compare=False)
    _drawing: Drawing = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self._text + self._drawing.route()

    def _repr_svg_(self) -> str | None:
        return self._drawing.svg()

    def __getstate__(self) -> dict[str, Any]:
        drawing = vars(Unpickled.of(self._drawing))
        return _pickling.with_version({**vars(self), "_text": str(self), "_drawing": drawing})

    def __setstate__(self, pickled: dict[str, Any]) -> None:
        fields = _pickling.without_version(pickled)
        vars(self).update(fields, _drawing=Unpickled(**fields["_drawing"]))


@dataclass(frozen=True, kw_only=True)
class _Ending(_Answer):
    @property
    def reached(self) -> int:
        """How many states the search met. A loaded puzzle counts them only if it is stopped."""
        if "visited" not in self.json:
            raise AttributeError(
                "a loaded puzzle counts the states that it has reached only if it is stopped"
            )
        return int(self.json["visited"])


@dataclass(frozen=True, kw_only=True)
class Solved(_Ending, Generic[S, M]):
    """The first shortest solution in move order. It is true."""

    moves: list[M]
    before: list[str] = field(default_factory=list, repr=False)
    """With `adjust`, the free moves that come first."""
    after: list[str] = field(default_factory=list, repr=False)
    """With `adjust`, those that come last."""
    count: int | None = None
    """With `count` or `unique`, how many solutions there are."""
    solutions: list[list[M]] = field(repr=False)
    """With `all`, each of them."""
    faults: list[str] = field(repr=False)
    """What `unique` and `par` have found."""

    @property
    def length(self) -> int:
        return len(self.moves)

    @property
    def states(self) -> list[S]:
        """From the start to the goal."""
        return self._drawing.states()


@dataclass(frozen=True, kw_only=True)
class Unsolvable(_Ending):
    """A proof that there is no solution. It is false."""

    reason: str

    def __bool__(self) -> Literal[False]:
        return False


@dataclass(frozen=True, kw_only=True)
class Stopped(_Ending, Generic[M]):
    """A limit came first. It is neither true nor false, so that no `if` takes it for an answer."""

    limit: str
    lower_bound: int
    """A solution, if there is one, has at least this many moves."""
    reason: str
    visited: int = field(default=0, repr=False, compare=False)
    """How many states the search saw; 0 on a grid, whose engine does not count them."""
    solutions: list[list[M]] = field(repr=False)
    """With `all`, those that were listed before."""

    def __bool__(self) -> NoReturn:
        raise _native.LimitError(f"it is not known whether there is a solution: {self.reason}")


@dataclass(frozen=True, kw_only=True)
class Census(_Answer, Generic[D]):
    """How many states lie at each distance."""

    status: Literal["complete", "max-depth", "limit"]
    layers: list[int]
    """The finished ones."""
    total: int
    dead_ends: int | None = field(repr=False)
    limit: str | None = field(repr=False)
    _deepest: list[Any] = field(repr=False)
    _width: int | None = field(repr=False)
    """Of a row; 0 if states are text, and None if they are Python's own."""

    @property
    def deepest(self) -> D:
        """With `deepest=`, states of the last layer: an array of rows, or a list of Python's own states."""
        if self._width is None:
            return cast(D, list(self._deepest))
        return cast(D, _arrays.of_lists(self._deepest, self._width))


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """Whether a solution is legal, arrives, and is shortest."""

    status: Literal["shortest", "longer", "incomplete", "illegal", "limit"]
    message: str
    json: dict[str, Any] = field(repr=False, compare=False)
    """All that the command prints with `--json`."""

    def __getstate__(self) -> dict[str, Any]:
        return _pickling.with_version(vars(self))

    def __setstate__(self, pickled: dict[str, Any]) -> None:
        vars(self).update(_pickling.without_version(pickled))
