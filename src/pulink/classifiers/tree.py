"""CART on node pairs, without the pair-feature matrix.

A feature belongs to one end of a pair, so a tree node needs only a *tally* (weight and positive
weight) for each distinct endpoint on each side. Cuts are searched over those endpoints, which are
far fewer than the samples, and a child's tallies come by subtraction from its parent's.
"""

import numpy as np

from pulink.classifiers.cuts import NO_CUT, find_cut
from pulink.classifiers.workspace import ID_MASK, MAX_NODES, WEIGHT_MASK, Workspace, step
from pulink.kernels import kernel, random_below

BLOCK = 1 << 16  # pairs scored at a time, each with its row in place of a sample's weights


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
            feature, rank, left = find_cut(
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
    tree: np.ndarray, columns: np.ndarray, pairs: np.ndarray, sums: np.ndarray
) -> None:
    """Add the tree's score of each pair to `sums`. `columns` is the embedding, transposed.

    A block of pairs goes down together, so that each tree node reads a single column.
    """
    size = min(len(pairs), BLOCK)
    blocks, pending = np.empty((2, size), np.int64), np.empty((size, 4), np.int64)
    for first in range(0, len(pairs), BLOCK):
        out = sums[first : first + BLOCK]
        for row in range(len(out)):
            blocks[0, row] = _ends(pairs, first + row) | row
        height = _push(pending, 0, (0, 0, 0, len(out)))
        while height:
            height -= 1
            node, turn = tree[pending[height, 0]], pending[height, 1]
            start, stop = pending[height, 2], pending[height, 3]
            samples, child = blocks[turn, start:stop], np.int64(node.child)
            if not child:
                for i in range(len(samples)):
                    out[samples[i] & (BLOCK - 1)] += node.value
                continue
            column, into = columns[node.feature >> 1], blocks[1 - turn, start:stop]
            middle = start + _send(samples, node.feature & 1, column, node.value, into)
            if middle < stop:
                height = _push(pending, height, (child + 1, 1 - turn, middle, stop))
            if start < middle:
                height = _push(pending, height, (child, 1 - turn, start, middle))


@step
def _send(
    samples: np.ndarray, side: int, column: np.ndarray, threshold: float, into: np.ndarray
) -> np.int64:
    """Fill `into` with the left child's samples, then the right's. Returns the left's number."""
    low, high = np.uint64(0), np.uint64(len(samples) - 1)
    for i in range(len(samples)):
        sample = samples[i]
        right = np.uint64(column[_endpoint(sample, side)] > threshold)
        into[low] = into[high] = sample
        low, high = low + np.uint64(1) - right, high - right
    return np.int64(low)


@step
def _ends(pairs: np.ndarray, row: int) -> np.int64:
    return np.int64(pairs[row, 0]) << 40 | np.int64(pairs[row, 1]) << 16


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
        samples[count] = _ends(pairs, row) | weight * y[row] << 8 | weight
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
def _partition(samples: np.ndarray, side: int, goes_left: np.ndarray) -> np.int64:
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
) -> tuple[np.int64, np.int64]:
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
