"""A puzzle, and the questions that can be put to it."""

from __future__ import annotations

import itertools
import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from numbers import Integral
from typing import TYPE_CHECKING, Any, Literal, Unpack, overload

from fewest import _arrays, _keywords, _native, _pickling, _replies
from fewest._aliases import with_aliases
from fewest._drawings import OfLoadedPuzzle
from fewest._options import (
    AnyState,
    CensusOptions,
    LayerOptions,
    Options,
    Path,
    RandomOptions,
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


class Puzzle:
    """Made by `load`, `permutations` or `matrices`.

    A state is text as the command takes it, a path, a `State`, or a row of numbers. The keywords are the
    command's options, with `_` for `-`. With `json=True`, an answer is what `--json` prints.
    """

    def __init__(
        self,
        spec: str,
        options: Mapping[str, Any],
        definition: _native._Arrays | str | None = None,
        aliases: Mapping[str, str] | None = None,
        matrix_shape: tuple[int, int] | None = None,
    ) -> None:
        """A `definition` stands for the puzzle's file: it is generators as arrays, or the text of rules."""
        _keywords.require_known(options, _KEYWORDS)
        self._name = spec
        self._options = dict(options)
        self._definition = definition
        self._aliases = dict(aliases or {})
        self._matrix_shape = matrix_shape
        self._spec = _native.Spec(spec, definition)
        self._row_reader: _native.Reader | None = None
        # Other puzzles may be whole only with a start or a level, so their faults wait for a question.
        if definition is not None:
            self.state()

    def __repr__(self) -> str:
        return f"<fewest.Puzzle {self._name}>"

    def __getstate__(self) -> dict[str, Any]:
        arguments = {
            "spec": self._name,
            "options": self._options,
            "definition": self._definition,
            "aliases": self._aliases,
            "matrix_shape": self._matrix_shape,
        }
        return _pickling.with_version(arguments)

    def __setstate__(self, pickled: dict[str, Any]) -> None:
        Puzzle.__init__(self, **_pickling.without_version(pickled))

    def state(self, state: AnyState | None = None) -> State:
        """A state as an object; without one, the start."""
        return State(_native.Reader(self._spec, self._asked(state, {}), state is None).start(), 0)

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
            given = list(starts)
            texts = [self._text(each, f"`starts[{index}]`") for index, each in enumerate(given)]
            if not texts:
                return []
            # Drawn levels need an empty line between them.
            between = "\n\n" if any(isinstance(each, _TEXTS) for each in given) else "\n"
            starts, pack = "-", between.join(texts)
        replies, is_pack = _native.solve(
            self._spec, self._asked(start, {**options, "starts": starts}, SolveOptions), pack
        )
        answers = [[_replies.parse(line) for line in reply["lines"]] for reply in replies]
        if json:
            return [line for lines in answers for line in lines]
        results = [
            _replies.of_lines(lines, reply["text"], OfLoadedPuzzle(reply["drawing"]))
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
        for name in ("deepest", "work_dir", "picture"):
            if distances and options.get(name):
                raise _native.InputError(f"`distances` cannot be used with `{name}`")
        keywords = self._asked(start, options, LayerOptions if distances else CensusOptions)
        if distances:
            found = (
                (-1 if distance is None else distance, states.text(index))
                for distance, states in _native.Layers(self._spec, keywords)
                for index in range(len(states))
            )
            return {state: distance for distance, state in sorted(found)}
        reply, deepest = _native.census(self._spec, keywords)
        fields = _replies.parse(reply["lines"][0])
        if json:
            return fields
        width = deepest.width()
        read = deepest.row if width else deepest.text
        states = [read(index) for index in range(len(deepest))]
        return _replies.census(fields, reply["text"], OfLoadedPuzzle(reply["drawing"]), states, width)

    def layers(
        self, start: AnyState | None = None, **options: Unpack[LayerOptions]
    ) -> Iterator[NDArray[Any]]:
        """The states at each distance in turn, as sorted arrays. The search stays one layer ahead."""
        parts = _native.Layers(self._spec, self._asked(start, options, LayerOptions))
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
        fields = _replies.parse(
            _native.verify(self._spec, self._asked(start, options), self._moves(solution, "`solution`"))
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
        keywords = self._asked(None, {**options, "count": count, "json": json}, ScrambleOptions)
        states, lines = _native.scramble(self._spec, keywords)
        if json:
            return [_replies.parse(line) for line in lines]
        return [State(states, index) for index in range(len(states))]

    def sample(self, count: int, **options: Unpack[ScrambleOptions]) -> NDArray[Any]:
        """The same states as `scramble`, as an array with a row for each."""
        keywords = self._asked(None, {**options, "count": count}, ScrambleOptions)
        return _arrays.of_states(_native.sample(self._spec, keywords))

    def random_walks(
        self, count: int, length: int, start: AnyState | None = None, **options: Unpack[RandomOptions]
    ) -> NDArray[Any]:
        """Walks from the start, as an array of shape (count, length + 1, width).

        Each step is any legal move with equal chance. A walk that has none stays where it is.
        """
        keywords = self._asked(start, {**options, "count": count, "length": length}, RandomOptions)
        states = _arrays.of_states(_native.random_walks(self._spec, keywords))
        return states.reshape(int(count), int(length) + 1, *states.shape[1:])

    def distances(
        self, states: Iterable[AnyState] | NDArray[Any], **options: Unpack[Options]
    ) -> NDArray[np.int64]:
        """The fewest moves from each state to the goal; -1 where there is no way.

        For many states it builds a table of all distances, and keeps that for the next call.
        """
        if isinstance(states, _TEXTS):
            raise _native.InputError("`distances` takes several states: put this one in a list")
        keywords = self._asked(None, options)
        reader = _native.Reader(self._spec, keywords, True)
        given: Any = states if hasattr(states, "shape") else list(states)
        if len(given) == 0 or isinstance(given[0], _TEXTS):
            texts = [self._text(state, f"`states[{index}]`") for index, state in enumerate(given)]
            read = reader.read_texts(texts)
            shape: tuple[int, ...] = (len(texts),)
        else:
            rows = self._flattened(given)
            # Random walks have an index more, and so have their distances.
            rows = _arrays.whole_numbers(rows, max(2, getattr(rows, "ndim", 0)), "`states`")
            read = reader.read_rows(rows.reshape(-1, rows.shape[-1]))
            shape = rows.shape[:-1]
        return _arrays.of_distances(_native.distances(self._spec, keywords, reader, read)).reshape(shape)

    def _flattened(self, states: Any) -> Any:
        """A row in place of each matrix, if this puzzle's states are those."""
        return states if self._matrix_shape is None else _arrays.flattened(states, self._matrix_shape)

    def _text(self, state: Any, argument: str) -> str:
        if isinstance(state, _TEXTS):
            return os.fspath(state) if isinstance(state, os.PathLike) else str(state)
        if isinstance(state, Integral):
            return str(state)
        row = _arrays.whole_numbers(self._flattened(state), 1, argument)
        if self._row_reader is None:
            # With no options, since those may hold rows themselves.
            self._row_reader = _native.Reader(self._spec, {}, False)
        return self._row_reader.text_of_row(row.tolist(), argument)

    def _moves(self, moves: Path | Iterable[str], argument: str) -> str:
        if isinstance(moves, os.PathLike):
            return os.fspath(moves)
        names = [moves] if isinstance(moves, str) else list(moves) if isinstance(moves, Iterable) else [moves]
        if not all(isinstance(name, str) for name in names):
            raise _native.InputError(f"{argument} is the names of moves, as text or in a list")
        text = ", ".join(with_aliases(name, self._aliases, argument) for name in names)
        # With no comma, the only item of a list could pass for several moves, or for the name of a file.
        is_in_doubt = len(names) == 1 and not isinstance(moves, str) and any(mark in text for mark in " ./")
        return text + "," if is_in_doubt else text

    def _asked(self, start: AnyState | None, own: Mapping[str, Any], takes: type = Options) -> dict[str, Any]:
        """A question's own options, and those of the puzzle that it `takes`. States and moves become text."""
        keywords = _keywords.merged(self._options, takes, {**own, "start": start})
        if "start" in keywords:
            keywords["start"] = self._text(keywords["start"], "`start`")
        if "goal" in keywords:
            goal = self._flattened(keywords["goal"])
            keywords["goal"] = [
                self._text(each, "`goal`") for each in (goal if _are_several(goal) else [goal])
            ]
        keywords["set"] = _keywords.assignments(self._options.get("set"), own.get("set"))
        for name in keywords.keys() & {"moves", "adjust"}:
            keywords[name] = self._moves(keywords[name], f"`{name}`")
        return keywords


def _are_several(states: Any) -> bool:
    """Whether it is a list of states, and not one state or one row."""
    if isinstance(states, _TEXTS) or not isinstance(states, Collection):
        return False
    return _arrays.has_rows(states) or isinstance(next(iter(states), None), _TEXTS)
