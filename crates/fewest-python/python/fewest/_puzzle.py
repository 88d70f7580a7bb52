"""A puzzle, and the questions that can be put to it."""

from __future__ import annotations

import itertools
import os
import sys
from collections.abc import Iterable, Iterator, Mapping, Sized
from json import loads
from numbers import Integral
from typing import TYPE_CHECKING, Any, Literal, Unpack, overload

from fewest import _arrays, _native
from fewest._options import (
    AnyState,
    CensusOptions,
    LayerOptions,
    Options,
    Path,
    ScrambleOptions,
    SolveOptions,
    VerifyOptions,
)
from fewest._results import Census, Solved, Stopped, Unsolvable, Verdict
from fewest._state import State

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Result = Solved | Unsolvable | Stopped
_TEXTS = (str, os.PathLike, State)
_KEYWORDS = {*SolveOptions.__annotations__, *CensusOptions.__annotations__, *ScrambleOptions.__annotations__}


def load(puzzle: Path, **options: Unpack[Options]) -> Puzzle:
    """Any PUZZLE of `fewest list`, or a file. The options hold for every question, unless it has its own.

    It is loaded by the first question, which raises any fault in it. Later ones share it and its tables.
    """
    return Puzzle(os.fspath(puzzle), options)


def _print_progress(depth: int, states: int) -> None:
    print(f"depth {depth}, {states:,} states", file=sys.stderr, flush=True)


class Puzzle:
    """Made by `load` or `permutations`.

    A state is text as the command takes it, a path, a `State`, or a row of numbers. The keywords are the
    command's options, with `_` for `-`. With `json=True`, an answer is what `--json` prints.
    """

    def __init__(
        self,
        spec: str,
        options: Mapping[str, Any],
        arrays: tuple[list[int], list[tuple[str, list[int]]]] | None = None,
        names: Iterable[tuple[str, str]] = (),
    ) -> None:
        if unknown := sorted(options.keys() - _KEYWORDS):
            raise _native.InputError(f"no question has the keyword `{unknown[0]}`")
        self._name = spec
        self._spec = _native.Spec(spec, arrays)
        self._options = dict(options)
        # For moves whose names the command could not read: what it calls them, and the other way.
        self._aliases = dict(names)
        self._names = {alias: name for name, alias in names}
        self._row_reader: _native.Reader | None = None
        # Other puzzles may be whole only with a start or a level, so their faults wait for a question.
        if arrays is not None:
            self.state()

    def __repr__(self) -> str:
        return f"<fewest.Puzzle {self._name}>"

    def state(self, state: AnyState | None = None) -> State:
        """A state as an object; without one, the start."""
        return State(_native.Reader(self._spec, self._keywords(state, {}), state is None).start(), 0)

    @overload
    def solve(
        self, start: AnyState | None = None, *, json: Literal[False] = False, **options: Unpack[SolveOptions]
    ) -> Result: ...
    @overload
    def solve(
        self,
        *,
        starts: Path | Iterable[AnyState],
        json: Literal[False] = False,
        **options: Unpack[SolveOptions],
    ) -> list[Result]: ...
    @overload
    def solve(
        self,
        start: AnyState | None = None,
        *,
        starts: Path | Iterable[AnyState] | None = None,
        json: Literal[True],
        **options: Unpack[SolveOptions],
    ) -> list[dict[str, Any]]: ...
    def solve(
        self,
        start: AnyState | None = None,
        *,
        starts: Path | Iterable[AnyState] | None = None,
        json: bool = False,
        **options: Unpack[SolveOptions],
    ) -> Result | list[Result] | list[dict[str, Any]]:
        """The first shortest solution, a proof that there is none, or the limit that came first.

        With `starts`, which is a file or some states, or for a file of several levels, a list of those.
        """
        pack = None
        if starts is not None and not isinstance(starts, str | os.PathLike):
            texts = [self._text(each) for each in starts]
            if not texts:
                return []
            # Drawn levels need an empty line between them.
            starts, pack = "-", "\n\n".join(texts)
        replies, is_pack = _native.solve(
            self._spec, self._keywords(start, {**options, "starts": starts}, SolveOptions), pack
        )
        answers = [[self._parse(line) for line in reply["lines"]] for reply in replies]
        if json:
            return [line for lines in answers for line in lines]
        results = [
            _result(lines, reply["text"], reply["drawing"])
            for lines, reply in zip(answers, replies, strict=True)
        ]
        return results if is_pack else results[0]

    @overload
    def census(
        self,
        start: AnyState | None = None,
        *,
        distances: Literal[False] = False,
        json: Literal[False] = False,
        **options: Unpack[CensusOptions],
    ) -> Census: ...
    @overload
    def census(
        self, start: AnyState | None = None, *, distances: Literal[True], **options: Unpack[LayerOptions]
    ) -> dict[str, int]: ...
    @overload
    def census(
        self, start: AnyState | None = None, *, json: Literal[True], **options: Unpack[CensusOptions]
    ) -> dict[str, Any]: ...
    def census(
        self, start: AnyState | None = None, *, distances: bool = False, json: bool = False, **options: Any
    ) -> Census | dict[str, Any]:
        """How many states lie at each distance. With `distances`, each state's, where -1 is a dead end."""
        keywords = self._keywords(start, options, LayerOptions if distances else CensusOptions)
        if distances:
            found = (
                (-1 if distance is None else distance, states.text(index))
                for distance, states in _native.Layers(self._spec, keywords)
                for index in range(len(states))
            )
            return {state: distance for distance, state in sorted(found)}
        reply = _native.census(self._spec, keywords)
        fields = self._parse(reply["lines"][0])
        if json:
            return fields
        return Census(
            status=fields["status"],
            layers=fields["layers"],
            total=fields["total"],
            deepest=fields.get("deepest", []),
            dead_ends=fields.get("dead_ends"),
            limit=fields.get("limit"),
            json=fields,
            _text=reply["text"],
            _drawing=reply["drawing"],
        )

    def layers(
        self, start: AnyState | None = None, **options: Unpack[LayerOptions]
    ) -> Iterator[NDArray[Any]]:
        """The states at each distance in turn, as sorted arrays. The search stays one layer ahead."""
        parts = _native.Layers(self._spec, self._keywords(start, options, LayerOptions))
        return (
            _arrays.in_order(states for _, states in layer)
            for distance, layer in itertools.groupby(parts, key=lambda part: part[0])
            if distance is not None
        )

    @overload
    def verify(
        self,
        start: AnyState | None = None,
        *,
        solution: Path | Iterable[str],
        json: Literal[False] = False,
        **options: Unpack[VerifyOptions],
    ) -> Verdict: ...
    @overload
    def verify(
        self,
        start: AnyState | None = None,
        *,
        solution: Path | Iterable[str],
        json: Literal[True],
        **options: Unpack[VerifyOptions],
    ) -> dict[str, Any]: ...
    def verify(
        self,
        start: AnyState | None = None,
        *,
        solution: Path | Iterable[str],
        json: bool = False,
        **options: Unpack[VerifyOptions],
    ) -> Verdict | dict[str, Any]:
        """Whether a solution is legal, arrives, and is shortest."""
        fields = self._parse(
            _native.verify(self._spec, self._keywords(start, options), self._moves(solution))
        )
        return fields if json else Verdict(status=fields["status"], message=fields["message"], json=fields)

    @overload
    def scramble(
        self, count: int = 1, *, json: Literal[False] = False, **options: Unpack[ScrambleOptions]
    ) -> list[State]: ...
    @overload
    def scramble(
        self, count: int = 1, *, json: Literal[True], **options: Unpack[ScrambleOptions]
    ) -> list[dict[str, Any]]: ...
    def scramble(
        self, count: int = 1, *, json: bool = False, **options: Unpack[ScrambleOptions]
    ) -> list[State] | list[dict[str, Any]]:
        """Uniformly random solvable states. With `json`, each has a shortest sequence that makes it."""
        keywords = self._keywords(None, {**options, "count": count, "json": json}, ScrambleOptions)
        states, lines = _native.scramble(self._spec, keywords)
        if json:
            return [self._parse(line) for line in lines]
        return [State(states, index) for index in range(len(states))]

    def sample(self, count: int, **options: Unpack[ScrambleOptions]) -> NDArray[Any]:
        """The same states as `scramble`, as an array with a row for each."""
        states, _ = _native.scramble(
            self._spec, self._keywords(None, {**options, "count": count}, ScrambleOptions)
        )
        return _arrays.of_states(states)

    def distances(
        self, states: Iterable[AnyState] | NDArray[Any], **options: Unpack[Options]
    ) -> NDArray[np.int64]:
        """The fewest moves from each state to the goal; -1 where there is no way.

        For many states it builds a table of all distances, and keeps that for the next call.
        """
        if isinstance(states, _TEXTS):
            raise _native.InputError("`distances` takes several states: put this one in a list")
        keywords = self._keywords(None, options)
        reader = _native.Reader(self._spec, keywords, True)
        given: Any = states if hasattr(states, "shape") else list(states)
        if len(given) == 0 or isinstance(given[0], _TEXTS):
            read = reader.read_texts([self._text(state) for state in given])
        else:
            read = reader.read_rows(_arrays.whole_numbers(given, 2, "the states"))
        return _arrays.of_distances(_native.distances(self._spec, keywords, reader, read))

    def _text(self, state: Any) -> str:
        if isinstance(state, _TEXTS):
            return os.fspath(state) if isinstance(state, os.PathLike) else str(state)
        if isinstance(state, Integral):
            return str(state)
        row = _arrays.whole_numbers(state, 1, "a state")
        if self._row_reader is None:
            # With no options, since those may hold rows themselves.
            self._row_reader = _native.Reader(self._spec, {}, False)
        return self._row_reader.read_rows(row.reshape(1, -1)).text(0)

    def _moves(self, moves: Path | Iterable[str]) -> str:
        if isinstance(moves, str | os.PathLike):
            return os.fspath(moves)
        return ", ".join(self._aliases.get(move, move) for move in moves)

    def _keywords(
        self, start: AnyState | None, own: Mapping[str, Any], takes: type = Options
    ) -> dict[str, Any]:
        """A question's own options, and those of the puzzle that it `takes`. States and moves become text."""
        held = {name: value for name, value in self._options.items() if name in takes.__annotations__}
        given = {**held, **own, "start": start}
        keywords = {name: value for name, value in given.items() if value is not None and value is not False}
        if "start" in keywords:
            keywords["start"] = self._text(start)
        if (goal := keywords.get("goal")) is not None:
            keywords["goal"] = [self._text(each) for each in (goal if _are_several(goal) else [goal])]
        if constants := {**_constants(held.get("set")), **_constants(own.get("set"))}:
            keywords["set"] = [f"{constant}={_plain(value)}" for constant, value in constants.items()]
        else:
            keywords.pop("set", None)
        for name in keywords.keys() & {"moves", "adjust"}:
            keywords[name] = self._moves(keywords[name])
        if keywords.get("progress") is True:
            keywords["progress"] = _print_progress
        if not callable(keywords.get("progress", _print_progress)):
            raise _native.InputError("`progress` is True, False or a function")
        return keywords

    def _parse(self, line: str) -> dict[str, Any]:
        fields: dict[str, Any] = loads(line, parse_int=_long_number)
        for name in fields.keys() & {"moves", "before", "after"} if self._names else ():
            fields[name] = [self._names.get(move, move) for move in fields[name]]
        return fields


def _constants(given: object) -> Mapping[str, object]:
    if not isinstance(given, Mapping | None):
        raise _native.InputError('`set` is a dict, as in set={"size": 5}')
    return given or {}


def _are_several(states: Any) -> bool:
    """Whether it is a list of states, and not one state or one row."""
    if isinstance(states, (*_TEXTS, Integral)) or len(states) == 0:
        return False
    return isinstance(states[0], _TEXTS) or (
        isinstance(states[0], Sized) and getattr(states[0], "ndim", 1) > 0
    )


def _plain(value: Any) -> object:
    """A list of Python's numbers, if it is an array."""
    return value.tolist() if hasattr(value, "tolist") else int(value) if isinstance(value, bool) else value


def _long_number(digits: str) -> int:
    """`int` refuses a count of thousands of digits."""
    part = sys.int_info.str_digits_check_threshold
    if len(digits) <= part:
        return int(digits)
    low: int = 10**part
    return _long_number(digits[:-part]) * low + int(digits[-part:])


def _result(lines: list[dict[str, Any]], text: str, drawing: _native.Drawing) -> Result:
    first, last = lines[0], lines[-1]
    solutions = [line["moves"] for line in lines if line["status"] == "solved"]
    if last["status"] == "limit":
        return Stopped(
            limit=last["limit"],
            lower_bound=last["lower_bound"],
            reason=last["reason"],
            visited=last["visited"],
            solutions=solutions,
            json=last,
            _text=text,
            _drawing=drawing,
        )
    if last["status"] == "unsolvable":
        return Unsolvable(reason=last["reason"], json=last, _text=text, _drawing=drawing)
    return Solved(
        moves=first["moves"],
        before=first.get("before", []),
        after=first.get("after", []),
        count=first.get("count"),
        solutions=solutions,
        faults=first.get("faults", []),
        json=first,
        _text=text,
        _drawing=drawing,
    )
