"""What a result shows: its picture, and the states along its solution."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Protocol

from fewest import _native, _pickling
from fewest._state import State, for_pickling

_LONGEST_LABEL = 40


class Drawing(Protocol):
    def svg(self) -> str | None: ...

    def states(self) -> list[Any]: ...


@dataclass(frozen=True)
class OfLoadedPuzzle:
    native: _native.Drawing

    def svg(self) -> str:
        return self.native.svg()

    def states(self) -> list[State]:
        states = self.native.states()
        return [State(states, index) for index in range(len(states))]


@dataclass(frozen=True)
class OfFunctions:
    """The `nodes` of a small search by layers, or else a chart of the `layers` of a census."""

    title: str
    nodes: list[_native._Node[Any]]
    solution: list[Any]
    layers: list[int]

    def svg(self) -> str | None:
        if self.nodes:
            return _native.draw_layers([(_label(node[0]), *node[1:]) for node in self.nodes], self.title)
        return _native.draw_chart(self.layers, self.title) if self.layers else None

    def states(self) -> list[Any]:
        return list(self.solution)


def _label(state: object) -> str:
    text = " ".join(str(state).split()).encode(errors="replace").decode()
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
