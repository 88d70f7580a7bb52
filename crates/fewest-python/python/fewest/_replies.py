"""Makes results of the command's JSON."""

from __future__ import annotations

import sys
from json import JSONDecoder
from typing import Any

from fewest._drawings import Drawing
from fewest._results import Census, Solved, Stopped, Unsolvable


def _long_number(digits: str) -> int:
    """`int` refuses a count of thousands of digits."""
    part = sys.int_info.str_digits_check_threshold
    if len(digits) <= part:
        return int(digits)
    low: int = 10**part
    return _long_number(digits[:-part]) * low + int(digits[-part:])


_DECODER = JSONDecoder(parse_int=_long_number)


def parse(line: str) -> dict[str, Any]:
    fields: dict[str, Any] = _DECODER.decode(line)
    return fields


def census(
    fields: dict[str, Any], text: str, drawing: Drawing, deepest: list[Any], width: int | None
) -> Census[Any]:
    return Census(
        status=fields["status"],
        layers=fields["layers"],
        total=fields["total"],
        dead_ends=fields.get("dead_ends"),
        limit=fields.get("limit"),
        json=fields,
        _deepest=deepest,
        _width=width,
        _text=text,
        _drawing=drawing,
    )


def ending(
    lines: list[dict[str, Any]], text: str, drawing: Drawing
) -> Solved[Any, Any] | Unsolvable | Stopped[Any]:
    """For the `lines` of one start."""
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
