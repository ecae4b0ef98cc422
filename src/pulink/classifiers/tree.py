"""CART on node pairs, without the pair-feature matrix.

A feature belongs to one end of a pair, so a tree node needs only a *tally* (weight and positive
weight) for each distinct endpoint on each side. Cuts are searched over those endpoints, which are
far fewer than the samples, and a child's tallies come by subtraction from its parent's.

A sample is one word: u (24 bits), v (24), positive weight (8), weight (8).
A tally is one word: positive weight (32 bits), weight (32).
Feature f is column f // 2 of the embedding, read on side f % 2 (0 for u, 1 for v).
"""

from typing import NamedTuple

import numpy as np

from pulink.classifiers.lanes import LANES, lowest_bit, sum_up_to
from pulink.kernels import kernel, random_below

MAX_NODES = 1 << 24
ID_MASK = MAX_NODES - 1
WEIGHT_MASK = (1 << 32) - 1
NO_CUT = -1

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
    n_cuts = max(n_ids, n_columns * _most_for_lanes(n_ids)) + LANES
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
def _most_for_lanes(n_ids: int) -> int:
    """Up to this many endpoints, comparing all with all beats walking a bitset of the ranks."""
    return 96 + int(np.sqrt(n_ids)) // 2


@step
def _endpoint(sample: int, side: int) -> int:
    return (sample >> (40 - 24 * side)) & ID_MASK


@step
def _tally(sample: int) -> int:
    return (sample & 0xFF) | (sample & 0xFF00) << 24


@step
def _is_pure(tally: int) -> bool:
    return (tally >> 32 == 0) | (tally >> 32 == tally & WEIGHT_MASK)


@step
def _draw_samples(
    pairs: np.ndarray, y: np.ndarray, bootstrap: bool, stream: np.ndarray, samples: np.ndarray
) -> int:
    """Pack the rows that are in the bag, and return how many there are."""
    samples[:] = 0 if bootstrap else 1
    for _ in range(len(y) if bootstrap else 0):
        samples[random_below(stream, len(y))] += 1
    count = 0
    for row in range(len(y)):
        weight = samples[row]
        ids = np.int64(pairs[row, 0]) << 40 | np.int64(pairs[row, 1]) << 16
        samples[count] = ids | weight * y[row] << 8 | weight
        count += weight > 0
    return count


@step
def _add_tallies(samples: np.ndarray, side: int, by_id: np.ndarray) -> None:
    for i in range(len(samples)):
        by_id[_endpoint(samples[i], side)] += _tally(samples[i])


@step
def _list_endpoints(samples: np.ndarray, side: int, work: Workspace) -> int:
    """Fill the root's list for one side, and return its length."""
    _add_tallies(samples, side, work.by_id)
    count = 0
    for end in range(len(work.by_id)):
        work.ends[side, count], work.tallies[side, count] = end, work.by_id[end]
        count += work.by_id[end] != 0
        work.by_id[end] = 0
    return count


@step
def _best_of(sums: np.ndarray, total: int) -> int:
    """The cut with the largest fall in Gini impurity: its gain's top bits, then its position."""
    weight, positive = np.float64(total & WEIGHT_MASK), np.float64(total >> 32)
    best = NO_CUT
    for i in range(len(sums)):
        left, left_positive = np.float64(np.int32(sums[i])), np.float64(np.int32(sums[i] >> 32))
        gain = (left_positive * weight - positive * left) ** 2 / (left * (weight - left))
        key = np.float64(gain).view(np.int64) & ~ID_MASK | i
        best = max(best, key if left < weight else NO_CUT)
    return best


@step
def _cuts_by_lanes(
    ranks: np.ndarray, columns: np.ndarray, ends: np.ndarray, tallies: np.ndarray, work: Workspace
) -> int:
    """List a cut for each column and endpoint, by comparing all with all. Returns their number."""
    count = len(ends)
    for i in range(count):
        for c in range(len(columns)):
            work.ranks[np.uint64(c * count + i)] = ranks[ends[i], columns[c]]
    for c in range(len(columns)):
        first = np.uint64(c * count)
        for block in range((count + LANES - 1) // LANES):
            at = first + np.uint64(block * LANES)
            sum_up_to(work.ranks[first:], tallies, count, work.ranks[at:], work.sums[at:])
    return len(columns) * count


@step
def _cuts_by_bitset(
    ranks: np.ndarray, column: int, ends: np.ndarray, tallies: np.ndarray, work: Workspace
) -> int:
    """List the cuts of one column in order, with a bitset for a sort. Returns their number."""
    for i in range(len(ends)):
        rank = ranks[ends[i], column]
        work.by_id[rank] += tallies[i]
        work.present[rank >> 6] |= 1 << (rank & 63)
    count, running = np.uint64(0), 0
    for w in range(len(work.present)):
        word = work.present[w]
        work.present[w] = 0
        while word:
            rank = np.uint32(w * 64 + lowest_bit(word))
            word &= word - 1
            running += work.by_id[rank]
            work.by_id[rank] = 0
            work.ranks[count], work.sums[count] = rank, running
            count += np.uint64(1)
    return np.int64(count)


@step
def _find_cut(
    ranks: np.ndarray,
    start: int,
    counts: tuple[int, int],
    total: int,
    max_features: int,
    stream: np.ndarray,
    work: Workspace,
) -> tuple[int, int, int]:
    """The best (feature, rank, left tally) among `max_features` random features.

    As in scikit-learn, more are drawn for as long as all have been constant in this node.
    """
    features = work.features
    best, cut = NO_CUT, (NO_CUT, 0, 0)
    n_tried = 0
    while best == NO_CUT and n_tried < len(features):
        n_u = n_v = 0
        for _ in range(1 if n_tried else max_features):
            pick = n_tried + random_below(stream, len(features) - n_tried)
            feature = features[pick]
            features[pick], features[n_tried] = features[n_tried], feature
            n_tried += 1
            work.drawn[0, n_u] = work.drawn[1, n_v] = feature >> 1
            n_u += 1 - (feature & 1)
            n_v += feature & 1
        for side in range(2):
            count, n_drawn = (counts[1], n_v) if side else (counts[0], n_u)
            ends = work.ends[side, start : start + count]
            tallies = work.tallies[side, start : start + count]
            few = count <= _most_for_lanes(len(ranks))
            for c in range(0 if count == 1 else min(n_drawn, 1) if few else n_drawn):
                if few:
                    n_cuts = _cuts_by_lanes(ranks, work.drawn[side, :n_drawn], ends, tallies, work)
                else:
                    n_cuts = _cuts_by_bitset(ranks, work.drawn[side, c], ends, tallies, work)
                key = _best_of(work.sums[:n_cuts], total)
                if key > best:
                    best, at = key, key & ID_MASK
                    column = work.drawn[side, c + np.uint32(at) // np.uint32(count)]
                    cut = (2 * np.int64(column) + side, np.int64(work.ranks[at]), work.sums[at])
    return cut


@step
def _mark_left(
    ranks: np.ndarray, column: int, rank: int, ends: np.ndarray, goes_left: np.ndarray
) -> int:
    """Mark the endpoints up to `rank`, and return the lowest rank among the others."""
    above = MAX_NODES
    for i in range(len(ends)):
        own = ranks[ends[i], column]
        goes_left[ends[i]] = own <= rank
        above = min(above, own | (own <= rank) << 24)
    return above


@step
def _partition(samples: np.ndarray, side: int, goes_left: np.ndarray) -> int:
    """Move the left child's samples to the front, without a branch. Returns their number."""
    count = np.uint64(0)
    for i in range(len(samples)):
        sample = samples[i]
        samples[i] = samples[count]
        samples[count] = sample
        count += goes_left[_endpoint(sample, side)]
    return np.int64(count)


@step
def _share_endpoints(
    side: int, cut_side: int, start: int, middle: int, stop: int, count: int, work: Workspace
) -> tuple[int, int]:
    """Turn a node's list for one side into its children's lists, and return their lengths."""
    ends, tallies = work.ends[side, start:], work.tallies[side, start:]
    left_is_smaller = middle - start < stop - middle
    if side != cut_side:
        first, last = (start, middle) if left_is_smaller else (middle, stop)
        _add_tallies(work.samples[first:last], side, work.by_id)
    n_left = n_right = np.uint64(0)
    for i in range(count):
        end, tally = ends[i], tallies[i]
        if side == cut_side:
            left = tally * work.goes_left[end]
        else:
            left = work.by_id[end] if left_is_smaller else tally - work.by_id[end]
            work.by_id[end] = 0
        ends[n_left], tallies[n_left] = end, left
        work.ranks[n_right], work.sums[n_right] = end, tally - left  # idle until the next search
        n_left += np.uint64(left != 0)
        n_right += np.uint64(left != tally)
    ends, tallies = work.ends[side, middle:], work.tallies[side, middle:]
    for i in range(n_right):
        ends[i], tallies[i] = work.ranks[i], work.sums[i]
    return np.int64(n_left), np.int64(n_right)


@step
def _push(pending: np.ndarray, height: int, entry: tuple[int, ...]) -> int:
    for i in range(len(entry)):
        pending[height, i] = entry[i]
    return height + 1


@kernel(_nrt=False)
def grow_tree(
    pairs: np.ndarray,
    y: np.ndarray,
    ranks: np.ndarray,
    levels: np.ndarray,
    bootstrap: bool,
    max_features: int,
    max_depth: int,
    stream: np.ndarray,
    work: Workspace,
) -> int:
    """Grow a tree in `work.nodes` and return its size.

    ranks[id, column] is the position of an embedding value among the column's distinct values,
    and levels[column, rank] is that value.
    """
    for feature in range(len(work.features)):
        work.features[feature] = feature
    stop = _draw_samples(pairs, y, bootstrap, stream, work.samples)
    n_u = _list_endpoints(work.samples[:stop], 0, work)
    n_v = _list_endpoints(work.samples[:stop], 1, work)
    total = work.tallies[0, :n_u].sum()
    height, size = _push(work.pending, 0, (0, 0, total, 0, stop, n_u, n_v)), 1
    while height:
        height -= 1
        entry = work.pending[height]
        node, depth, total = work.nodes[entry[0]], entry[1], entry[2]
        start, stop, n_u, n_v = entry[3], entry[4], entry[5], entry[6]
        feature, rank, left = NO_CUT, 0, 0
        if depth < max_depth and not _is_pure(total):
            feature, rank, left = _find_cut(
                ranks, start, (n_u, n_v), total, max_features, stream, work
            )
        if feature == NO_CUT:
            node.value, node.feature, node.child = (total >> 32) / (total & WEIGHT_MASK), 0, 0
            continue

        side, column = feature & 1, feature >> 1
        ends = work.ends[side, start : start + (n_v if side else n_u)]
        above = _mark_left(ranks, column, rank, ends, work.goes_left)
        node.value = (np.float64(levels[column, rank]) + levels[column, above]) / 2
        node.feature, node.child = feature, size
        middle = left_u = right_u = left_v = right_v = 0
        if not (_is_pure(left) and _is_pure(total - left)):
            middle = start + _partition(work.samples[start:stop], side, work.goes_left)
            left_u, right_u = _share_endpoints(0, side, start, middle, stop, n_u, work)
            left_v, right_v = _share_endpoints(1, side, start, middle, stop, n_v, work)
        right_child = (size + 1, depth + 1, total - left, middle, stop, right_u, right_v)
        height = _push(work.pending, height, right_child)
        height = _push(work.pending, height, (size, depth + 1, left, start, middle, left_u, left_v))
        size += 2
    return size


@kernel()
def add_leaf_values(
    tree: np.ndarray, embedding: np.ndarray, pairs: np.ndarray, sums: np.ndarray
) -> None:
    """Add the tree's score of each pair to `sums`.

    A block of pairs descends level by level, so that the processor overlaps their walks.
    """
    block = 512
    rows, at, values = np.empty(block, np.uint32), np.empty(block, np.uint32), np.empty(block)
    for first in range(0, len(pairs), block):
        ids, out = pairs[first : first + block], sums[first : first + block]
        for i in range(len(ids)):
            rows[i], at[i] = i, 0
        walking = np.uint64(len(ids))
        while walking:
            still = np.uint64(0)
            for i in range(walking):
                row, node = rows[i], tree[at[i]]
                value, feature, child = node.value, node.feature, node.child
                values[row] = value
                rows[still] = row
                at[still] = child + (embedding[ids[row, feature & 1], feature >> 1] > value)
                still += np.uint64(child != 0)
            walking = still
        for i in range(len(ids)):
            out[i] += values[i]
