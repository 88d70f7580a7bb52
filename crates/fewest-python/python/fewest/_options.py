"""The keywords, which are the command's options. `fewest COMMAND --help` explains each."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypedDict

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from fewest._state import State

Path: TypeAlias = str | os.PathLike[str]
AnyState: TypeAlias = "Path | State | int | Sequence[int] | NDArray[Any]"


class Options(TypedDict, total=False):
    """What every question takes."""

    goal: AnyState | Sequence[AnyState]
    metric: str
    moves: str | Sequence[str]
    level: int
    set: dict[str, object]
    diagonal: bool
    walls: str
    directed: bool
    first_line: Literal["header", "data"]
    columns: Literal["ignored", "neighbours"]
    threads: int
    memory: int | str
    time_limit: float | str
    tables: Path
    simd: str
    progress: bool | Callable[[int, int], object]


class VerifyOptions(Options, total=False):
    adjust: str | Sequence[str]


class SolveOptions(VerifyOptions, total=False):
    count: bool
    all: bool
    slack: int
    distinct: bool
    unique: bool
    par: bool
    max_depth: int
    quiet: bool
    picture: Path


class LayerOptions(Options, total=False):
    max_depth: int
    to_goal: bool


class CensusOptions(LayerOptions, total=False):
    deepest: int
    work_dir: Path
    picture: Path


class RandomOptions(Options, total=False):
    seed: int


class ScrambleOptions(RandomOptions, total=False):
    distance: int


class FunctionLimits(TypedDict, total=False):
    """What every question about a puzzle of functions takes."""

    max_depth: int
    memory: int | str
    time_limit: float | str
    progress: bool | Callable[[int, int], object]


class FunctionSolveOptions(FunctionLimits, total=False):
    count: bool
    all: bool


class FunctionCensusOptions(FunctionLimits, total=False):
    deepest: int


class FunctionOptions(FunctionSolveOptions, FunctionCensusOptions, total=False):
    pass
