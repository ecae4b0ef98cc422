"""Sparse item-to-item weights, from which items stand near each other in users' histories.

Entry (i, j) of each matrix says how much having rated item j speaks for item i.
"""

import numpy as np
from scipy import sparse

from pulink.graph.grouping import group
from pulink.graph.selection import largest
from pulink.kernels import kernel
from pulink.recommender.histories import SHRINKAGE, Histories

NEIGHBOURS = 200  # kept for each item
NEAR = 30  # places in a history
FAR = 300  # as good as a whole history, while a huge one costs only linear time


def similar_items(histories: Histories, reach: int) -> sparse.csr_array:
    """The cosine of two items' users, each counting 1 - (places between the two) / `reach`."""
    scale = (histories.popularity + SHRINKAGE) ** -0.5
    counts = _counts(histories, np.arange(histories.n_items), scale, reach, True, NEIGHBOURS)
    return sparse.diags_array(scale, dtype=np.float32) @ counts


def transitions(histories: Histories) -> sparse.csr_array:
    """The share of item j's users who soon went on to item i, weighted by how soon."""
    scale = 1 / (histories.popularity + SHRINKAGE)
    return _counts(histories, np.arange(histories.n_items), scale, NEAR, False, NEIGHBOURS)


def successions(histories: Histories, items: np.ndarray) -> np.ndarray:
    """How often each of `items` soon followed each other one, as a dense matrix."""
    scale = np.bincount(items, minlength=histories.n_items).astype(float)
    return _counts(histories, items, scale, NEAR, False, len(items))[:, items].toarray()


def _counts(
    histories: Histories, items: np.ndarray, scale: np.ndarray, reach: int, later: bool, keep: int
) -> sparse.csr_array:
    """For each of `items`, the `keep` most frequent before it, or also `later`, times `scale`."""
    firsts, entries = group(histories.items, histories.n_items)
    lows, highs = histories.starts[histories.users[entries] + [[0], [1]]]
    lows = np.maximum(lows, entries - reach + 1)
    highs = np.minimum(highs, entries + reach) if later else entries
    windows = np.column_stack([lows, entries, highs])
    room = np.bincount(histories.items[entries], highs - lows, histories.n_items)[items]
    size = int(room.clip(max=keep).sum())
    parts = _count_in_windows(histories.items, firsts, windows, items, scale, reach, keep, size)
    return sparse.csr_array(parts, (len(items), histories.n_items))


@kernel()
def _count_in_windows(
    sequence: np.ndarray,
    firsts: np.ndarray,
    windows: np.ndarray,
    items: np.ndarray,
    scale: np.ndarray,
    reach: int,
    keep: int,
    size: int,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The parts of a CSR matrix. An item has a window (low, own, high) for each of its users."""
    values, columns = np.empty(size, np.float32), np.empty(size, np.int32)
    starts = np.zeros(len(items) + 1, np.int32)
    sums, met = np.zeros(len(scale), np.float32), np.empty(len(scale), np.int32)
    offered = np.empty(len(scale), np.float32)
    for row, item in enumerate(items):
        n_met = 0
        for window in range(firsts[item], firsts[item + 1]):
            low, own, high = windows[window, 0], windows[window, 1], windows[window, 2]
            for at in range(low, high):
                other = sequence[at]
                if at != own and scale[other] > 0:
                    if sums[other] == 0:
                        met[n_met] = other
                        n_met += 1
                    sums[other] += reach - abs(at - own)
        for at, other in enumerate(met[:n_met]):
            offered[at], sums[other] = sums[other] * scale[other] / reach, 0
        kept = largest(offered[:n_met], keep) if n_met > keep else np.arange(n_met, dtype=np.uint32)
        for place, best in enumerate(kept, starts[row]):
            values[place], columns[place] = offered[best], met[best]
        starts[row + 1] = starts[row] + len(kept)
    return values[: starts[-1]], columns[: starts[-1]], starts
