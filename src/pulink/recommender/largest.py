"""Keeping the largest of many values, inside a compiled loop."""

import numpy as np

from pulink.kernels import kernel


@kernel(inline="always")
def offer(value: float, name: int, values: np.ndarray, names: np.ndarray, size: int) -> int:
    """Insert into the first `size` of `values`, which fall, and `names`. Return the new size.

    When they are full, the least value drops out. Of equal values, the earlier stays ahead.
    """
    if size == len(values):
        if value <= values[-1]:
            return size
        size -= 1
    at = size
    while at > 0 and values[at - 1] < value:
        values[at], names[at] = values[at - 1], names[at - 1]
        at -= 1
    values[at], names[at] = value, name
    return size + 1
