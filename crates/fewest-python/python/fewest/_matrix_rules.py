"""Writes matrices modulo a number as a rules file, which then gets all that those get."""

from __future__ import annotations

import json
from itertools import pairwise

from fewest._native import InputError, words_of

Matrix = list[list[int]]

# No step of a calculation in a rules file may pass this.
_LARGEST_NUMBER = 2**31 - 1
# The sum of two residues must fit.
LARGEST_MODULUS = 2**30
_MOST_ENTRIES = 4096
_LONGEST_NAME = 200


def text(names: list[str], generators: list[Matrix], modulus: int, start: Matrix) -> str:
    if len(start) * len(start[0]) > _MOST_ENTRIES:
        raise InputError(f"a state may have at most {_MOST_ENTRIES} entries")
    _check_names(names)
    lines = [
        "version = 1",
        'kind = "rules"',
        f'name = "Matrices modulo {modulus}"',
        f'goal = "m == {start}"',
        f'variables.m = {{ values = "0 to {modulus - 1}", start = {start} }}',
    ]
    for name, generator in zip(names, generators, strict=True):
        rows = [f"m[{row}] = {_combination(factors, modulus)}" for row, factors in enumerate(generator)]
        lines += ["[[moves]]", f"name = {json.dumps(name, ensure_ascii=False)}", f"do = {json.dumps(rows)}"]
    return "\n".join(lines)


def _check_names(names: list[str]) -> None:
    """A sequence is read word by word, and the longest name that fits is taken."""
    phrases = sorted((words_of(name), name) for name in names)
    for words, name in phrases:
        # Braces would be filled in.
        if not words or not name.isprintable() or len(name.encode()) > _LONGEST_NAME or {*"{}"} & {*name}:
            raise InputError(f"{name!r} cannot name a matrix\nhelp: use a word or a few, with no braces")
    for (words, name), (longer, other) in pairwise(phrases):
        if longer[: len(words)] == words:
            raise InputError(
                f"the name {other!r} begins with the words of {name!r}\nhelp: rename one of them"
            )


def _combination(factors: list[int], modulus: int) -> str:
    """The sum of the rows of `m`, each times its factor."""
    # A small factor below 0 keeps the products small.
    nearest = [factor if 2 * factor <= modulus else factor - modulus for factor in factors]
    terms = [(factor, f"m[{row}]") for row, factor in enumerate(nearest) if factor != 0]
    if sum(abs(factor) for factor in nearest) * modulus <= _LARGEST_NUMBER:
        total = " + ".join(row if factor == 1 else f"{factor} * {row}" for factor, row in terms)
        return f"({total or 0}) % {modulus}"
    total = "0"
    for factor, row in terms:
        sign = "+" if factor > 0 else "-"
        total = f"({total} {sign} {_product(abs(factor), row, modulus)}) % {modulus}"
    return total


def _product(factor: int, row: str, modulus: int) -> str:
    """`factor * row % modulus`, a digit of the factor at a time if the whole product would be too large."""
    base = _LARGEST_NUMBER // (modulus - 1)
    if factor <= base:
        return f"{factor} * {row} % {modulus}"
    higher, digit = divmod(factor, base)
    return (
        f"({_product(higher, row, modulus)} * {base} % {modulus} + {digit} * {row} % {modulus}) % {modulus}"
    )
