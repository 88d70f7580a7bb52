"""States as NumPy arrays. NumPy is imported late, so that the command starts without it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from fewest import _native

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


def of_states(states: _native.States) -> NDArray[Any]:
    """A row for each state, or a text for each where the puzzle has no rows."""
    import numpy as np

    numbers, width = states.rows()
    if width == 0:
        return np.array([states.text(index) for index in range(len(states))], dtype=str)
    return np.frombuffer(numbers, dtype=np.int32).reshape(-1, width)


def in_order(parts: Iterable[_native.States]) -> NDArray[Any]:
    """One array, sorted, since engines list a layer in different orders."""
    import numpy as np

    layer = np.concatenate([of_states(part) for part in parts])
    return np.sort(layer) if layer.ndim == 1 else layer[np.lexsort(layer.T[::-1])]


def whole_numbers(values: object, dimensions: int, what: str) -> NDArray[np.int32]:
    import numpy as np

    try:
        array = np.asarray(values)
    except ValueError as error:
        raise _native.InputError(f"the rows of {what} differ in length") from error
    if array.size == 0:
        raise _native.InputError(f"{what} must not be empty")
    if array.ndim != dimensions:
        form = "one row, as in [1, 0, 2]" if dimensions == 1 else "a list of rows, as in [[1, 0, 2]]"
        raise _native.InputError(f"{what} must be {form}")
    if array.dtype.kind not in "iub" or not np.array_equal(array, array.astype(np.int32)):
        raise _native.InputError(f"{what} must be whole numbers that fit in 32 bits")
    return np.ascontiguousarray(array, dtype=np.int32)


def of_distances(numbers: bytearray) -> NDArray[np.int64]:
    import numpy as np

    return np.frombuffer(numbers, dtype=np.int64)
