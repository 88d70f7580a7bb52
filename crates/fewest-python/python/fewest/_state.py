"""One state of a loaded puzzle."""

from __future__ import annotations

from fewest import _native


class State:
    """One state. `str` gives its text, and in a notebook it draws itself."""

    def __init__(self, states: _native.States, index: int) -> None:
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

    def _repr_svg_(self) -> str:
        return self._states.svg(self._index)
