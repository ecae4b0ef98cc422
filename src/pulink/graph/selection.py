"""Choosing the best few of many."""

from heapq import heappop, heapreplace

import numpy as np

from pulink.kernels import kernel


@kernel()
def largest(values: np.ndarray, count: int) -> np.ndarray:
    """The positions of up to `count` positive float32 values, largest first, then earliest."""
    heap = [0 for _ in range(max(min(count, len(values)), 1))]
    for position, bits in enumerate(values.view(np.int32)):
        key = max(int(bits), 0) * 2**32 - position  # positive floats sort as their bits do
        if key > heap[0]:
            heapreplace(heap, key)
    positions, found = np.empty(len(heap), np.uint32), 0
    for place in range(len(heap) - 1, -1, -1):
        key = heappop(heap)
        positions[place], found = -key & 0xFFFFFFFF, found + (key > 0)
    return positions[: min(found, count)]


def first_of_each(groups: np.ndarray, count: int, *keys: np.ndarray) -> np.ndarray:
    """The first `count` rows of each group, sorted by group and then by each of `keys`."""
    order = np.lexsort([*keys[::-1], groups])
    return order[places(groups[order]) < count]


def places(groups: np.ndarray) -> np.ndarray:
    """Each row's place, from 0, in its run of rows of one group."""
    rows = np.arange(len(groups))
    return rows - np.maximum.accumulate(rows * (groups != np.roll(groups, 1)))
