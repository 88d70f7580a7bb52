"""Aliases for the names of moves that a sequence could not hold, such as `1,2,0`."""

from __future__ import annotations

import re
from collections.abc import Mapping

from fewest._native import InputError

_PLAIN_NAME = re.compile(r"[A-Za-z]\w*'?", re.ASCII)
# What may stand between two names: separators, brackets and powers.
_NOTATION = re.compile(r"(?:[\s,()\[\]:'\"<>]|\^\d*)*")


def numbered(count: int) -> list[str]:
    return [f"g{number}" for number in range(count)]


def for_names(names: list[str]) -> list[str]:
    """The names themselves, if all of them can be read."""
    are_plain = len(set(names)) == len(names) and all(_PLAIN_NAME.fullmatch(name) for name in names)
    return names if are_plain else numbered(len(names))


def with_aliases(sequence: str, aliases: Mapping[str, str], argument: str) -> str:
    """`sequence` with each name replaced. Where one name begins another, the longer is meant."""
    if not aliases or sequence in aliases:
        return aliases.get(sequence, sequence)
    names = "|".join(re.escape(name) for name in sorted(aliases, key=len, reverse=True) if name)
    parts = re.split(rf"(?<!\^)({names})", sequence)
    if not all(_NOTATION.fullmatch(between) for between in parts[::2]):
        choices = ", ".join(map(repr, aliases))
        raise InputError(f"{argument} has {sequence!r}, which is no move\nhelp: the choices are {choices}")
    parts[1::2] = [aliases[name] for name in parts[1::2]]
    return "".join(parts)
