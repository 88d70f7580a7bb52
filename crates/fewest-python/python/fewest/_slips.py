"""Common slips in a puzzle of functions, after which no state equals the goal.

Each could also be meant, so none is an error. They are named beside an answer that has no solution.
"""

from __future__ import annotations

from enum import Enum


def suspected(start: object, goal: object, first_move: tuple[object, bool] | None) -> str | None:
    """`first_move` is the start's first successor, and whether a dict gave it."""
    if goal is not None and not _are_alike(start, goal):
        return f"The start is of type {_kind(start)}, and the goal of type {_kind(goal)}"
    if first_move is None:
        return None
    successor, is_named = first_move
    if not is_named and _is_named_state(successor, start) and not _is_named_state(start, start):
        return "If `moves` gives pairs of a name and a state, give a dict instead"
    if not _are_alike(start, successor):
        source = "the values of the dict that `moves` gives" if is_named else "the states that `moves` gives"
        return f"The start is of type {_kind(start)}, and {source} of type {_kind(successor)}"
    if isinstance(start, str) and isinstance(successor, str) and len(successor) == 1 < len(start):
        return "If `moves` gives one string, put that in a list"
    if type(start).__eq__ is object.__eq__ and not isinstance(start, Enum):
        return f"A {_kind(start)} equals only itself, since it has no `__eq__`"
    return None


def _kind(value: object) -> str:
    return type(value).__name__


def _are_alike(one: object, other: object) -> bool:
    return isinstance(one, type(other)) or isinstance(other, type(one))


def _is_named_state(value: object, state: object) -> bool:
    return isinstance(value, tuple) and len(value) == 2 and _are_alike(value[1], state)
