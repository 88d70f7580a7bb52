"""A question's keywords, as the native module takes them."""

from __future__ import annotations

import math
import sys
from collections.abc import Collection, Mapping
from typing import Any

from fewest._native import InputError


def require_known(options: Mapping[str, Any], known: Collection[str]) -> None:
    for name in options:
        if name not in known:
            raise InputError(
                f"there is no keyword `{name}`\nhelp: the choices are {', '.join(sorted(known))}"
            )


def merged(held: Mapping[str, Any], takes: type, own: Mapping[str, Any]) -> dict[str, Any]:
    """A question's `own`, and those `held` by the puzzle that it `takes`, without None and False."""
    given = {name: value for name, value in held.items() if name in takes.__annotations__} | dict(own)
    values = {name: plain(value) for name, value in given.items()}
    keywords = {name: value for name, value in values.items() if value is not None and value is not False}
    if keywords.get("time_limit") == math.inf:
        del keywords["time_limit"]
    if keywords.get("progress") is True:
        keywords["progress"] = _print_progress
    if not callable(keywords.get("progress", _print_progress)):
        raise InputError("`progress` is True, False or a function")
    return keywords


def plain(value: Any) -> Any:
    """Python's own truth or number, if it is one of NumPy's."""
    return value.item() if getattr(value, "shape", None) == () else value


def assignments(*constants: object) -> list[str]:
    """For the dicts that `set` was given. A later one overrides an earlier."""
    values: dict[str, Any] = {}
    for given in constants:
        if not isinstance(given, Mapping | None):
            raise InputError(f'{given!r} is no value for `set`: give a dict, as in set={{"size": 5}}')
        values.update(given or {})
    return [f"{name}={_as_constant(value)}" for name, value in values.items()]


def _as_constant(value: Any) -> object:
    """As a rules file writes it."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, list | tuple):
        return [_as_constant(item) for item in value]
    return int(value) if isinstance(value, bool) else value


def _print_progress(depth: int, states: int) -> None:
    print(f"depth {depth}, {states:,} states", file=sys.stderr, flush=True)
