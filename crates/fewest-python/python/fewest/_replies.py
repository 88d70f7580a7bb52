"""Makes results of the command's JSON."""

from __future__ import annotations

import sys
from json import JSONDecoder
from typing import Any

from fewest._drawings import Drawing
from fewest._results import Census, Solved, Stopped, Unsolvable

Ending = Solved[Any, Any] | Unsolvable | Stopped[Any]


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


def of_lines(lines: list[dict[str, Any]], text: str, drawing: Drawing) -> Ending:
    """For the `lines` of one start, of which only the last can be a limit."""
    solutions = [line["moves"] for line in lines if line["status"] == "solved"]
    return ending(lines[0] if lines[-1]["status"] == "solved" else lines[-1], solutions, text, drawing)


def ending(fields: dict[str, Any], solutions: list[list[Any]], text: str, drawing: Drawing) -> Ending:
    if fields["status"] == "limit":
        return Stopped(
            limit=fields["limit"],
            lower_bound=fields["lower_bound"],
            reason=fields["reason"],
            visited=fields["visited"],
            solutions=solutions,
            json=fields,
            _text=text,
            _drawing=drawing,
        )
    if fields["status"] == "unsolvable":
        return Unsolvable(reason=fields["reason"], json=fields, _text=text, _drawing=drawing)
    return Solved(
        moves=fields["moves"],
        before=fields.get("before", []),
        after=fields.get("after", []),
        count=fields.get("count"),
        solutions=solutions,
        faults=fields.get("faults", []),
        json=fields,
        _text=text,
        _drawing=drawing,
    )
