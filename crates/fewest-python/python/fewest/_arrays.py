"""States as NumPy arrays. NumPy is imported late, so that the command starts without it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from fewest import _native

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# By an array's dimensions.
_FORMS = {
    1: "one row, as in [1, 0, 2]",
    2: "a list of rows, as in [[1, 0, 2]]",
    3: "a list of matrices, as in [[[1, 1], [0, 1]]]",
}


def of_states(states: _native.States | NDArray[np.int32]) -> NDArray[Any]:
    """A row for each state, or a text for each where the puzzle has no rows."""
    if not isinstance(states, _native.States):
        return states
    if states.width() > 0:
        return states.rows()
    return of_lists([states.text(index) for index in range(len(states))], 0)


def of_lists(states: list[Any], width: int) -> NDArray[Any]:
    """For rows of this `width`, or for texts if that is 0."""
    import numpy as np

    return np.array(states, dtype=np.int32).reshape(-1, width) if width > 0 else np.array(states, dtype=str)


def flattened(states: Any, shape: tuple[int, int]) -> Any:
    """With a row in place of each matrix of this `shape`."""
    import numpy as np

    try:
        array = np.asarray(states)
    except ValueError:
        # Whoever reads them says what is wrong.
        return states
    return array.reshape(*array.shape[:-2], -1) if array.shape[-2:] == shape else states


def in_order(parts: Iterable[_native.States]) -> NDArray[Any]:
    """One array, sorted, since engines list a layer in different orders."""
    import numpy as np

    layer = np.concatenate([of_states(part) for part in parts])
    return np.sort(layer) if layer.ndim == 1 else layer[np.lexsort(layer.T[::-1])]


def has_rows(values: Any) -> bool:
    """Whether it is a list or an array, and its first item is one too."""
    return _has_items(values) and _has_items(values[0])


def _has_items(values: Any) -> bool:
    is_list = isinstance(values, list | tuple | range) or getattr(values, "ndim", 0) > 0
    return is_list and len(values) > 0


def whole_numbers(values: object, dimensions: int, what: str) -> NDArray[np.int32]:
    import numpy as np

    try:
        array = np.asarray(values)
    except ValueError as error:
        raise _native.InputError(f"the rows of {what} differ in length") from error
    if array.size == 0:
        raise _native.InputError(f"{what} must not be empty")
    if array.ndim != dimensions:
        raise _native.InputError(f"{what} must be {_FORMS[dimensions]}, and not of shape {array.shape}")
    if array.dtype.kind not in "iub" or not np.array_equal(array, array.astype(np.int32)):
        raise _native.InputError(f"{what} must be whole numbers that fit in 32 bits")
    return np.require(array, np.int32, ["C_CONTIGUOUS", "ALIGNED"])


def of_distances(numbers: bytearray) -> NDArray[np.int64]:
    import numpy as np

    return np.frombuffer(numbers, dtype=np.int64)
