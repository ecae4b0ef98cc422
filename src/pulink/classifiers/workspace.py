"""How a growing tree holds its data.

A sample is one word: u (24 bits), v (24), positive weight (8), weight (8).
A tally is one word: positive weight (32 bits), weight (32).
Feature f is column f // 2 of the embedding, read on side f % 2 (0 for u, 1 for v).
"""

from typing import NamedTuple

import numpy as np

from pulink.classifiers.lanes import LANES
from pulink.kernels import kernel

MAX_NODES = 1 << 24
ID_MASK = MAX_NODES - 1
WEIGHT_MASK = (1 << 32) - 1

# A leaf has child 0, and `value` is its share of positives. Otherwise `value` is the threshold,
# the left child is at `child`, and the right one follows it.
NODE = np.dtype([("value", np.float64), ("feature", np.uint32), ("child", np.uint32)])

# Kernels that allocate nothing skip reference counting, which would dominate on small nodes.
step = kernel(_nrt=False, forceinline=True)


class Workspace(NamedTuple):
    """The arrays that one thread reuses from tree to tree.

    A tree node owns a range of `samples`. It has no more endpoints than samples, so its `ends`
    and `tallies` fit in the same range.
    """

    samples: np.ndarray
    ends: np.ndarray  # [side, position]
    tallies: np.ndarray  # [side, position]
    by_id: np.ndarray  # tallies by endpoint or by rank; all zero between uses
    present: np.ndarray  # a bit for each rank; all zero between uses
    goes_left: np.ndarray  # by endpoint
    ranks: np.ndarray  # candidate cuts ...
    sums: np.ndarray  # ... and the tally to the left of each
    features: np.ndarray  # in the order drawn
    drawn: np.ndarray  # [side, position]: the columns to try
    pending: np.ndarray  # the stack of tree nodes to grow
    nodes: np.ndarray


def workspace(n_samples: int, n_ids: int, n_columns: int) -> Workspace:
    n_cuts = max(n_ids, n_columns * most_for_lanes(n_ids)) + LANES
    return Workspace(
        samples=np.empty(n_samples, np.int64),
        ends=np.empty((2, n_samples + 1), np.uint32),
        tallies=np.empty((2, n_samples + 1), np.int64),
        by_id=np.zeros(n_ids, np.int64),
        present=np.zeros(n_ids // 64 + 1, np.int64),
        goes_left=np.zeros(n_ids, np.uint8),
        ranks=np.zeros(n_cuts, np.int32),
        sums=np.zeros(n_cuts, np.int64),
        features=np.empty(2 * n_columns, np.uint32),
        drawn=np.empty((2, 2 * n_columns), np.uint32),
        pending=np.empty((n_samples + 1, 7), np.int64),
        nodes=np.empty(2 * n_samples, NODE),
    )


@step
def most_for_lanes(n_ids: int) -> int:
    """Up to this many endpoints, comparing all with all beats walking a bitset of the ranks."""
    return 96 + int(np.sqrt(n_ids)) // 2
