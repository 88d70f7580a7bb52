"""Puzzles that are a start and some functions, over any hashable states."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeAlias, TypeVar, Unpack

from fewest import _keywords, _native, _pickling, _replies, _slips
from fewest._drawings import OfFunctions
from fewest._native import InputError
from fewest._options import FunctionCensusOptions, FunctionOptions, FunctionSolveOptions
from fewest._results import Census, Solved, Stopped, Unsolvable

S = TypeVar("S", bound=Hashable)
Moves: TypeAlias = Callable[[S], Mapping[Any, S] | Iterable[S]]


@dataclass(frozen=True)
class _Definition:
    """The native module reads these fields."""

    start: Any
    moves: Moves[Any]
    goal: Any
    is_goal: Callable[[Any], object] | None
    is_reversible: bool
    predecessors: Moves[Any] | None
    bound: Callable[[Any], float] | None


def puzzle(
    start: S,
    moves: Moves[S],
    *,
    goal: S | None = None,
    is_goal: Callable[[S], object] | None = None,
    undo: bool | Moves[S] | None = False,
    bound: Callable[[S], float] | None = None,
    **options: Unpack[FunctionOptions],
) -> FunctionPuzzle[S]:
    """The puzzle in which `moves(state)` gives the next states, or a dict from each move's name to its state.

    The goal is the state `goal`, or any for which `is_goal` is true; a census needs none. `undo=True` says
    that every move is undone by a move, and a function there gives a state's predecessors. `bound` gives a
    number of moves that a state needs at least. The options hold for every question, unless it has its own.
    """
    _keywords.require_known(options, [*FunctionOptions.__annotations__, "goal", "is_goal", "undo", "bound"])
    claim = _keywords.plain(undo)
    predecessors = None if isinstance(claim, bool) else claim
    _require_function("moves", moves)
    for name, function in [("is_goal", is_goal), ("undo", predecessors), ("bound", bound)]:
        if function is not None:
            _require_function(name, function)
    if goal is not None and is_goal is not None:
        raise InputError("`goal` cannot be used with `is_goal`")
    _require_state(goal, start)
    return FunctionPuzzle(
        _Definition(start, moves, goal, is_goal, claim is True, predecessors, bound), options
    )


def reach(start: S, moves: Moves[S]) -> Iterator[tuple[S, int]]:
    """Each state that `start` can reach, with its distance, nearest first. It searches only when asked."""
    _require_function("moves", moves)
    return _native.Reach(start, moves)


def _require_function(name: str, given: object) -> None:
    if not callable(given):
        kinds = "True, False or a function" if name == "undo" else "a function"
        raise InputError(f"`{name}` must be {kinds} of a state, not {type(given).__name__}")


def _require_state(goal: object, start: object) -> None:
    # A function is hashable, so it would pass for a state that is never reached.
    if inspect.isroutine(goal) and not inspect.isroutine(start):
        raise InputError("`goal` is a state, and this is a function\nhelp: give it as `is_goal`")
    if isinstance(goal, list | set):
        raise InputError(
            f"`goal` is one hashable state, and this is a {type(goal).__name__}\n"
            "help: for several goals use `is_goal`; for one, a tuple or a frozenset"
        )


class FunctionPuzzle(Generic[S]):
    """Made by `puzzle`. Each question calls the functions anew, and each at most once for a state."""

    def __init__(self, definition: _Definition, options: Mapping[str, Any]) -> None:
        self._definition = definition
        self._options = dict(options)

    def __repr__(self) -> str:
        return f"<fewest.FunctionPuzzle from {self._definition.start!r}>"

    def __getstate__(self) -> dict[str, Any]:
        return _pickling.with_version({"definition": vars(self._definition), "options": self._options})

    def __setstate__(self, pickled: dict[str, Any]) -> None:
        fields = _pickling.without_version(pickled)
        self._definition = _Definition(**fields["definition"])
        self._options = fields["options"]

    def solve(
        self, start: S | None = None, *, goal: S | None = None, **options: Unpack[FunctionSolveOptions]
    ) -> Solved[S, Any] | Unsolvable | Stopped[Any]:
        """The first shortest solution, a proof that there is none, or the limit that came first.

        `start` and `goal` take the place of the puzzle's own. The options are `count`, `all`, `max_depth`,
        `time_limit`, `memory` and `progress`. A move that has no name is its index among the next states.
        """
        definition = self._from(start)
        if goal is not None:
            _require_state(goal, definition.start)
            definition = replace(definition, goal=goal, is_goal=None)
        if definition.goal is None and definition.is_goal is None:
            raise InputError("this puzzle has no goal\nhelp: give `puzzle` a `goal` or an `is_goal`")
        keywords = _keywords.merged(self._options, FunctionSolveOptions, options)
        reply, solutions = _native.solve_functions(definition, keywords)
        if solutions["listed"] and reply["line"] is None:
            return _solved(reply, solutions)
        return _unsolved(definition, reply, solutions)

    def census(self, start: S | None = None, **options: Unpack[FunctionCensusOptions]) -> Census[list[S]]:
        """How many states lie at each distance.

        `deepest=N` keeps N states of the last layer. The limits and `progress` are those of `solve`.
        """
        keywords = _keywords.merged(self._options, FunctionCensusOptions, options)
        reply = _native.census_of_functions(self._from(start), keywords)
        fields = _replies.parse(reply["line"] or "")
        titles = {"complete": "Complete", "max-depth": f"Up to depth {len(fields['layers']) - 1}"}
        title = titles.get(fields["status"]) or f"Stopped: {fields['reason']}"
        drawing = OfFunctions(title, reply["nodes"], layers=fields["layers"])
        return _replies.census(fields, reply["text"], drawing, reply["states"], None)

    def _from(self, start: S | None) -> _Definition:
        return self._definition if start is None else replace(self._definition, start=start)


def _solved(reply: _native._FunctionReply, solutions: _native._Solutions) -> _replies.Ending:
    listed = solutions["listed"]
    fields = {
        "status": "solved",
        "length": len(listed[0]),
        "moves": listed[0],
        "engine": solutions["engine"],
        "visited": reply["reached"],
    }
    if solutions["count"] is not None:
        fields["count"] = int.from_bytes(solutions["count"], "little")
    # Only the first solution has its states, so several are printed by their moves.
    printed = listed if solutions["are_named"] or len(listed) > 1 else []
    drawing = OfFunctions(reply["text"], reply["nodes"], solution=reply["states"], printed_moves=printed)
    return _replies.ending(fields, listed, reply["text"], drawing)


def _unsolved(
    definition: _Definition, reply: _native._FunctionReply, solutions: _native._Solutions
) -> _replies.Ending:
    if reply["line"] is None:
        fields = {"status": "unsolvable", "reason": reply["text"], "visited": reply["reached"]}
        title, text = "Unsolvable", f"Unsolvable: {reply['text']}."
    else:
        fields = _replies.parse(reply["line"])
        title, text = f"Stopped: {fields['reason']}", reply["text"]
    slip = _slips.suspected(definition.start, definition.goal, solutions["first_move"])
    if slip and not solutions["listed"]:
        fields["reason"] = f"{fields['reason']}. {slip}"
        text = f"{text} {slip}."
    return _replies.ending(fields, solutions["listed"], text, OfFunctions(title, reply["nodes"]))
