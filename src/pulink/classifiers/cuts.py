"""The search for a tree node's best cut, over its distinct endpoints."""

from typing import Any

import numpy as np

from pulink.classifiers.lanes import LANES, lowest_bit, sum_up_to
from pulink.classifiers.workspace import ID_MASK, WEIGHT_MASK, Workspace, most_for_lanes, step
from pulink.kernels import random_below

NO_CUT = -1


@step
def find_cut(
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
    best, cut = NO_CUT, (NO_CUT, 0, 0)
    n_tried = 0
    while best == NO_CUT and n_tried < len(work.features):
        n_more = 1 if n_tried else max_features
        n_u, n_v = _draw_features(n_tried, n_more, stream, work)
        n_tried += n_more
        for side in range(2):
            stop, n_drawn = (start + counts[1], n_v) if side else (start + counts[0], n_u)
            ends, tallies = work.ends[side, start:stop], work.tallies[side, start:stop]
            columns = work.drawn[side, :n_drawn]
            key, column, rank, left = _best_on_side(ranks, columns, ends, tallies, total, work)
            if key > best:
                best, cut = key, (2 * column + side, rank, left)
    return cut


@step
def _draw_features(first: int, count: int, stream: np.ndarray, work: Workspace) -> tuple[int, int]:
    """Continue a shuffle of the features, list their columns by side, and count each side's."""
    features = work.features
    n_u = n_v = 0
    for at in range(first, first + count):
        pick = at + random_below(stream, len(features) - at)
        feature = features[pick]
        features[pick], features[at] = features[at], feature
        work.drawn[0, n_u] = work.drawn[1, n_v] = feature >> 1
        n_u += 1 - (feature & 1)
        n_v += feature & 1
    return n_u, n_v


@step
def _best_on_side(
    ranks: np.ndarray,
    columns: np.ndarray,
    ends: np.ndarray,
    tallies: np.ndarray,
    total: int,
    work: Workspace,
) -> tuple[Any, ...]:
    """The key, column, rank and left tally of the best cut of these endpoints."""
    best: tuple[Any, ...] = (NO_CUT, 0, 0, 0)
    few = len(ends) <= most_for_lanes(len(ranks))
    done = 0
    while done < len(columns) and len(ends) > 1:
        if few:
            n_cuts = _cuts_by_lanes(ranks, columns, ends, tallies, work)
        else:
            n_cuts = _cuts_by_bitset(ranks, columns[done], ends, tallies, work)
        key = _best_of(work.sums[:n_cuts], total)
        if key > best[0]:
            at = key & ID_MASK
            column = columns[done + np.uint32(at) // np.uint32(len(ends))]
            best = (key, np.int64(column), np.int64(work.ranks[at]), work.sums[at])
        done += len(columns) if few else 1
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
) -> np.int64:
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
def _best_of(sums: np.ndarray, total: int) -> np.int64:
    """The key of the cut that lowers Gini impurity most: its gain's top bits, then its place."""
    weight, positive = np.float64(total & WEIGHT_MASK), np.float64(total >> 32)
    best = np.int64(NO_CUT)
    for i in range(len(sums)):
        left, left_positive = np.float64(np.int32(sums[i])), np.float64(np.int32(sums[i] >> 32))
        gain = (left_positive * weight - positive * left) ** 2 / (left * (weight - left))
        key = np.float64(gain).view(np.int64) & ~ID_MASK | i
        best = max(best, key if left < weight else np.int64(NO_CUT))
    return best
