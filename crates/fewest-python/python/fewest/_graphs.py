"""Cayley and Schreier graphs, from permutations as NumPy and CayleyPy write them."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any, Unpack

from fewest import _arrays
from fewest._native import InputError
from fewest._options import Options
from fewest._puzzle import Puzzle

_PLAIN_NAME = re.compile(r"[A-Za-z]\w*'?", re.ASCII)


def permutations(generators: Any, start: Any = None, **options: Unpack[Options]) -> Puzzle:
    """The graph in which a move `p` makes `new[i] = old[p[i]]`.

    `generators` is a list, an array, a dict by name, or a CayleyPy graph or its definition. Without names,
    the moves are `g0`, `g1` and so on. Equal numbers in `start` are identical pieces; it is `0, 1, …` if left
    out, and is also the goal unless one is given.
    """
    definition = getattr(generators, "definition", generators)
    if hasattr(definition, "generators_permutations"):
        if not definition.generators_permutations:
            raise InputError("this graph's generators are matrices, and fewest takes permutations")
        names, rows = list(definition.generator_names), definition.generators_permutations
        start = definition.central_state if start is None else start
    elif isinstance(generators, Mapping):
        names, rows = [str(name) for name in generators], list(generators.values())
    else:
        names, rows = [f"g{number}" for number in range(len(generators))], generators
    moves = _arrays.whole_numbers(rows, 2, "the generators").tolist()
    slots = list(range(len(moves[0])))
    pieces = slots if start is None else _arrays.whole_numbers(start, 1, "the start").tolist()
    if len(pieces) != len(slots) or min(pieces, default=-1) < 0:
        raise InputError(f"the start must have {len(slots)} numbers, as a generator has, and none below 0")

    are_plain = len(set(names)) == len(names) and all(_PLAIN_NAME.fullmatch(name) for name in names)
    aliases = names if are_plain else [f"g{number}" for number in range(len(names))]
    renamed = [] if are_plain else list(zip(names, aliases, strict=True))
    return Puzzle("permutations", options, (pieces, list(zip(aliases, moves, strict=True))), renamed)
