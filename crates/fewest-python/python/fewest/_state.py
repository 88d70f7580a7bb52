"""One state of a loaded puzzle."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from fewest import _native, _pickling


@dataclass(frozen=True)
class _Unpickled:
    """Stands for native `States` of which there is just one."""

    written: str
    numbers: list[int]
    picture: bytes | None

    def text(self, _index: int) -> str:
        return self.written

    def row(self, _index: int) -> list[int]:
        return list(self.numbers)

    def svg(self, _index: int) -> str | None:
        return _pickling.decompressed(self.picture)


class State:
    """One state. `str` gives its text, and in a notebook it draws itself."""

    def __init__(self, states: _native.States | _Unpickled, index: int) -> None:
        self._states = states
        self._index = index

    @property
    def row(self) -> list[int]:
        """Its numbers, as a row of an array has them. Empty if the puzzle's states are only text."""
        return self._states.row(self._index)

    def __str__(self) -> str:
        return self._states.text(self._index)

    def __repr__(self) -> str:
        return f"State({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))

    def _repr_svg_(self) -> str | None:
        return self._states.svg(self._index)

    def __getstate__(self) -> dict[str, Any]:
        kept = self._states if isinstance(self._states, _Unpickled) else _kept(self, self._repr_svg_())
        return _pickling.with_version(vars(kept))

    def __setstate__(self, pickled: dict[str, Any]) -> None:
        self._states = _Unpickled(**_pickling.without_version(pickled))
        self._index = 0


def _kept(state: State, svg: str | None) -> _Unpickled:
    return _Unpickled(str(state), state.row, _pickling.compressed(svg))


# Each state of a maze draws the whole maze, so the pictures along a long route would outweigh all else.
_MOST_SVG_ALONG_A_SOLUTION = 1 << 20


def for_pickling(solution: list[State]) -> list[State]:
    """The same states, of which only the first still draw themselves if their pictures are large."""
    room = _MOST_SVG_ALONG_A_SOLUTION
    states = []
    for state in solution:
        svg = state._repr_svg_() if room > 0 else None
        room -= len(svg or "")
        states.append(State(_kept(state, svg), 0))
    return states
