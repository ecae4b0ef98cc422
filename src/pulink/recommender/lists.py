"""Each user's best unrated items under a simple score."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

import numpy as np
from scipy import sparse

from pulink.graph.selection import largest
from pulink.kernels import kernel
from pulink.recommender.histories import Histories
from pulink.recommender.ridge import head

Rows: TypeAlias = Callable[[np.ndarray], sparse.csr_array]  # some users' scores for all items
USERS_AT_ONCE = 256


def best_items(histories: Histories, rows: Rows, users: np.ndarray, count: int) -> np.ndarray:
    """Each user's `count` best pairs of nodes, in order. Popular items fill up a short list."""
    lists = np.full((len(users), min(count, histories.n_items)), -1)
    known = histories.starts, histories.items, histories.most_popular, histories.n_items
    for batch, into in zip(in_batches(users), in_batches(lists), strict=True):
        scores = rows(batch)
        _best_in_rows(scores.indptr, scores.indices, scores.data, batch, *known, into)
    pairs = np.column_stack([users.repeat(lists.shape[1]), histories.n_users + lists.ravel()])
    return pairs[lists.ravel() >= 0]


def by_popularity(histories: Histories) -> Rows:
    """No scores at all, so that `best_items` lists the most popular items."""
    return partial(_no_scores, histories.n_items)


def item_sums(
    histories: Histories, weights: np.ndarray | sparse.csr_array, half_life: float | None
) -> Rows:
    """Scores that add up the `weights` from a user's items, each counted by its recency."""
    rated = histories.matrix(histories.recency(half_life))
    if sparse.issparse(weights):
        return partial(_sparse_sums, rated, sparse.csr_array(weights.T))
    return partial(_dense_sums, rated, head(histories), weights.T.copy())


def _no_scores(n_items: int, users: np.ndarray) -> sparse.csr_array:
    return sparse.csr_array((len(users), n_items), dtype=np.float32)


def _sparse_sums(
    rated: sparse.csr_array, onward: sparse.csr_array, users: np.ndarray
) -> sparse.csr_array:
    return rated[users] @ onward


def _dense_sums(
    rated: sparse.csr_array, items: np.ndarray, onward: np.ndarray, users: np.ndarray
) -> sparse.csr_array:
    return dense_rows(rated[users][:, items] @ onward, items, rated.shape[1])


def in_batches(rows: np.ndarray) -> list[np.ndarray]:
    return np.split(rows, range(USERS_AT_ONCE, len(rows), USERS_AT_ONCE))


def dense_rows(scores: np.ndarray, items: np.ndarray, n_items: int) -> sparse.csr_array:
    """`scores`, whose columns are `items`, as rows over all items."""
    bounds = len(items) * np.arange(len(scores) + 1, dtype=np.int32)
    parts = scores.ravel(), np.tile(items.astype(np.int32), len(scores)), bounds
    return sparse.csr_array(parts, (len(scores), n_items))


@kernel()
def _best_in_rows(
    bounds: np.ndarray,
    columns: np.ndarray,
    scores: np.ndarray,
    users: np.ndarray,
    starts: np.ndarray,
    rated: np.ndarray,
    popular: np.ndarray,
    n_items: int,
    lists: np.ndarray,
) -> None:
    """Fill each user's row of `lists` with items of positive score, then with popular ones."""
    values, taken_by = np.empty(n_items, np.float32), np.full(n_items, -1)
    for row, user in enumerate(users):
        for item in rated[starts[user] : starts[user + 1]]:
            taken_by[item] = row
        items, best, size = columns[bounds[row] : bounds[row + 1]], lists[row], 0
        for at, item in enumerate(items):
            values[at] = scores[bounds[row] + at] * (taken_by[item] != row)
        for at in largest(values[: len(items)], len(best)):
            best[size], taken_by[items[at]] = items[at], row
            size += 1
        for item in popular:
            if size == len(best):
                break
            if taken_by[item] != row:
                best[size] = item
                size += 1
