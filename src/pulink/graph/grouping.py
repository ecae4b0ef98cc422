"""Grouping by small integer keys, in linear time."""

import numpy as np

from pulink.kernels import kernel


@kernel()
def group(keys: np.ndarray, n_keys: int) -> tuple[np.ndarray, np.ndarray]:
    """A stable counting sort: key k stands at the positions order[starts[k]:starts[k + 1]]."""
    starts = np.zeros(n_keys + 2, np.int64)
    for key in keys:
        starts[key + 2] += 1
    for key in range(2, len(starts)):
        starts[key] += starts[key - 1]
    order = np.empty(len(keys), np.int64)
    for position, key in enumerate(keys):
        order[starts[key + 1]] = position
        starts[key + 1] += 1
    return starts[:-1], order


def by_hub(pairs: np.ndarray, degrees: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """`group` of pairs by their end of higher degree, then number; and the other ends in order."""
    u, v = pairs.T
    standing = degrees * len(degrees) + np.arange(len(degrees))
    hubs = np.where(standing[u] > standing[v], u, v)
    starts, rows = group(hubs, len(degrees))
    return starts, rows, (u + v - hubs)[rows]
