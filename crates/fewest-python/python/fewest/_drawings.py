"""What a result shows, made when it is asked for: its picture, its route and the states along that."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Protocol

from fewest import _native, _pickling
from fewest._state import State, for_pickling

_LONGEST_LABEL = 60


class Drawing(Protocol):
    def svg(self) -> str | None: ...

    def states(self) -> list[Any]: ...

    def route(self) -> str:
        """What follows the result's own text when it is printed."""


@dataclass(frozen=True)
class OfLoadedPuzzle:
    native: _native.Drawing

    def svg(self) -> str:
        return self.native.svg()

    def states(self) -> list[State]:
        states = self.native.states()
        return [State(states, index) for index in range(len(states))]

    def route(self) -> str:
        lines = self.native.text()
        return lines and f"\n{lines}"


@dataclass(frozen=True)
class OfFunctions:
    """The `nodes` of a small search by layers, or else a chart of the `layers` of a census."""

    title: str
    nodes: list[_native._Node]
    layers: list[int] = field(default_factory=list)
    solution: list[Any] = field(default_factory=list)
    printed_moves: list[list[Any]] = field(default_factory=list)
    """Those of each solution. Without them, the states are printed."""

    def svg(self) -> str | None:
        if self.nodes:
            return _native.draw_layers(
                [{**node, "state": _label(node["state"])} for node in self.nodes], self.title
            )
        return _native.draw_chart(self.layers, self.title) if self.layers else None

    def states(self) -> list[Any]:
        return list(self.solution)

    def route(self) -> str:
        if not self.solution:
            return ""
        if not self.printed_moves:
            return ": " + " → ".join(_written(state, repr) for state in self.solution)
        sequences = [[_written(name, str) for name in moves] for moves in self.printed_moves]
        between = ", " if any(" " in name for names in sequences for name in names) else " "
        opening = ": " if len(sequences) == 1 else ":\n"
        return opening + "\n".join(between.join(names) for names in sequences)


def _written(value: object, write: Callable[[object], str]) -> str:
    try:
        return write(value)
    except ValueError:
        # Python refuses to write a number of thousands of digits.
        return f"<{type(value).__name__}>"


def _label(state: object) -> str:
    rows = [" ".join(row.split()) for row in _written(state, str).strip().splitlines()]
    text = " / ".join(rows).encode(errors="replace").decode()
    return text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…"


@dataclass(frozen=True)
class Unpickled:
    picture: bytes | None
    solution: list[Any]

    @staticmethod
    def of(drawing: Drawing) -> Unpickled:
        states = drawing.states()
        solution = for_pickling(states) if isinstance(drawing, OfLoadedPuzzle) else states
        return Unpickled(_pickling.compressed(drawing.svg()), solution)

    def svg(self) -> str | None:
        return _pickling.decompressed(self.picture)

    def states(self) -> list[Any]:
        return list(self.solution)

    def route(self) -> str:
        """It is in the result's text by now."""
        return ""
