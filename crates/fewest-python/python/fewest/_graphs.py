"""Cayley and Schreier graphs, from permutations or matrices as NumPy and CayleyPy write them."""

from __future__ import annotations

from collections.abc import Mapping, Sized
from numbers import Integral
from typing import TYPE_CHECKING, Any, Unpack

from fewest import _aliases, _arrays, _matrix_rules
from fewest._native import InputError
from fewest._options import Options
from fewest._puzzle import Puzzle

if TYPE_CHECKING:
    from numpy.typing import NDArray


def permutations(generators: Any, start: Any = None, **options: Unpack[Options]) -> Puzzle:
    """The graph in which a move `p` makes `new[i] = old[p[i]]`.

    `generators` is a list, an array, a dict by name, or a CayleyPy graph or its definition. Without names,
    the moves are `g0`, `g1` and so on. Equal numbers in `start` are identical pieces; it is `0, 1, …` if left
    out, and is also the goal unless one is given. A CayleyPy graph of matrices is passed on to `matrices`.
    """
    definition = getattr(generators, "definition", generators)
    if getattr(definition, "generators_matrices", None):
        return matrices(definition, start=start, **options)
    if hasattr(definition, "generators_permutations"):
        names, rows = list(definition.generator_names), definition.generators_permutations
        start = definition.central_state if start is None else start
    else:
        names, rows = _named(generators)
    moves = _arrays.whole_numbers(rows, 2, "`generators`").tolist()
    slots = list(range(len(moves[0])))
    pieces = slots if start is None else _arrays.whole_numbers(start, 1, "`start`").tolist()
    if len(pieces) != len(slots) or min(pieces, default=-1) < 0:
        raise InputError(f"`start` must have {len(slots)} numbers, as a generator has, and none below 0")

    aliases = _aliases.for_names(names)
    arrays = (pieces, list(zip(aliases, names, moves, strict=True)))
    return Puzzle(
        "permutations", options, arrays, {} if aliases == names else dict(zip(names, aliases, strict=True))
    )


def matrices(
    generators: Any, modulo: int | None = None, start: Any = None, **options: Unpack[Options]
) -> Puzzle:
    """The graph in which a move `g` makes `new = g @ old % modulo`.

    `generators` is a list or an array of square matrices, a dict by name, or a CayleyPy graph or its
    definition, which has its own `modulo`. `start` is a matrix with as many rows, or a vector. It is the
    identity if left out, and is also the goal unless one is given. A state's row is its matrix, row by row.
    """
    definition = getattr(generators, "definition", generators)
    if given := getattr(definition, "generators_matrices", None):
        names, squares = list(definition.generator_names), [generator.matrix for generator in given]
        moduli = {each for each in [modulo, *(generator.modulo for generator in given)] if each}
        if len(moduli) > 1:
            raise InputError(f"the generators must share one `modulo`, and not have {sorted(moduli)}")
        modulo = next(iter(moduli), None)
        start = definition.central_state if start is None else start
    else:
        names, squares = _named(generators)
    modulus = _modulus(modulo)
    moves = _arrays.whole_numbers(squares, 3, "`generators`") % modulus
    _, size, columns = moves.shape
    if size != columns:
        raise InputError(f"`generators` must be square, and not {size}×{columns}")
    identity = [[int(row == column) for column in range(size)] for row in range(size)]
    first = _matrix(identity if start is None else start, size) % modulus
    rules = _matrix_rules.text(names, moves.tolist(), modulus, first.tolist())
    # A matrix of one row could not be told from a list of one state.
    return Puzzle("matrices", options, rules, matrix_shape=first.shape if size > 1 else None)


def _named(generators: Any) -> tuple[list[str], Any]:
    if isinstance(generators, Mapping):
        return [str(name) for name in generators], list(generators.values())
    if not isinstance(generators, Sized):
        raise InputError("`generators` must be a list, an array, a dict by name, or a CayleyPy graph")
    return _aliases.numbered(len(generators)), generators


def _modulus(modulo: object) -> int:
    if not modulo:
        raise InputError(
            "these matrices have no `modulo`\nhelp: give one; or search the integers with `fewest.puzzle`"
        )
    if not isinstance(modulo, Integral) or not 2 <= int(modulo) <= _matrix_rules.LARGEST_MODULUS:
        raise InputError(f"`modulo` must be a whole number from 2 to {_matrix_rules.LARGEST_MODULUS}")
    return int(modulo)


def _matrix(start: Any, rows: int) -> NDArray[Any]:
    """It may be given row by row in one list."""
    is_flat = not _arrays.has_rows(start)
    numbers = _arrays.whole_numbers(start, 1 if is_flat else 2, "`start`")
    fits = numbers.size % rows == 0 if is_flat else len(numbers) == rows
    if not fits:
        raise InputError(f"`start` must have {rows} rows, as a generator has")
    return numbers.reshape(rows, -1)
