"""Simple scores, and each user's best items under one."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from pulink.graph.selection import largest
from pulink.kernels import kernel
from pulink.recommender.histories import Histories

USERS_AT_ONCE = 256


class Excluded(NamedTuple):
    """What lists must leave out, besides each user's own items."""

    items: np.ndarray  # a mask of those that nobody gets
    pairs: sparse.csr_array  # a row for each user of the histories

    @classmethod
    def nothing(cls, histories: Histories) -> "Excluded":
        shape = histories.n_users, histories.n_items
        return cls(np.zeros(shape[1], bool), sparse.csr_array(shape, dtype=np.float32))

    def take(self, users: np.ndarray) -> "Excluded":
        return Excluded(self.items, self.pairs[users])


class SimpleScore:
    """Scores every item by its `popularity`. A subclass gives each user `rows` of their own."""

    def __init__(self, popularity: np.ndarray) -> None:
        self.popularity = popularity
        self._order = np.argsort(-popularity, kind="stable")[: np.count_nonzero(popularity)]

    def rows(self, histories: Histories) -> sparse.csr_array:
        """Each user's scores. Where too few are positive, popular items fill up a list."""
        return sparse.csr_array((histories.n_users, histories.n_items), dtype=np.float32)

    def score(self, histories: Histories, pairs: np.ndarray) -> np.ndarray:
        return self.popularity[pairs[:, 1]].astype(float)

    def best_items(
        self, histories: Histories, count: int, excluded: Excluded | None = None
    ) -> np.ndarray:
        """Each user's `count` best (user, item) pairs, in order."""
        excluded = excluded or Excluded.nothing(histories)
        taken = histories.matrix(np.ones(len(histories.items))) + excluded.pairs
        users, width = np.arange(histories.n_users), min(count, histories.n_items)
        lists, barred = np.full((len(users), width), -1), (taken.indptr, taken.indices)
        for batch, into in zip(in_batches(users), in_batches(lists), strict=True):
            rows = self.rows(histories.take(batch))
            scores = rows.indptr, rows.indices, rows.data
            _best_in_rows(*scores, batch, *barred, excluded.items, self._order, into)
        return np.column_stack([users.repeat(width), lists.ravel()])[lists.ravel() >= 0]


class PersonalScore(SimpleScore):
    """A score whose `rows` differ by user."""

    def score(self, histories: Histories, pairs: np.ndarray) -> np.ndarray:
        order, scores = np.argsort(pairs[:, 0]), np.empty(len(pairs), np.float32)
        users, items = pairs[order].T.copy()
        for batch in in_batches(np.unique(users)) if len(pairs) else []:
            own = slice(*users.searchsorted([batch[0], batch[-1] + 1]))
            rows = self.rows(histories.take(batch)).toarray()
            scores[order[own]] = rows[batch.searchsorted(users[own]), items[own]]
        return scores


class ItemSums(PersonalScore):
    """Adds up the `weights` from a user's items, each counted by its recency.

    Dense `weights` are among the most popular items, in that order.
    """

    def __init__(
        self, known: Histories, weights: np.ndarray | sparse.csr_array, half_life: float | None
    ) -> None:
        super().__init__(known.popularity)
        self._half_life = half_life
        self._onward = sparse.csr_array(weights.T) if sparse.issparse(weights) else weights.T.copy()

    def rows(self, histories: Histories) -> sparse.csr_array:
        rated = histories.matrix(histories.recency(self._half_life))
        if sparse.issparse(self._onward):
            return rated @ self._onward
        items = self._order[: len(self._onward)]
        return dense_rows(rated[:, items] @ self._onward, items, histories.n_items)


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
    taken: np.ndarray,
    excluded: np.ndarray,
    popular: np.ndarray,
    lists: np.ndarray,
) -> None:
    """Fill each user's row of `lists` with items of positive score, then with popular ones."""
    values = np.empty(len(excluded), np.float32)
    open_from = np.where(excluded, len(users), 0)  # the first row that may list each item
    for row, user in enumerate(users):
        for item in taken[starts[user] : starts[user + 1]]:
            open_from[item] = max(open_from[item], row + 1)
        items, best, size = columns[bounds[row] : bounds[row + 1]], lists[row], 0
        for at, item in enumerate(items):
            values[at] = scores[bounds[row] + at] * (open_from[item] <= row)
        for at in largest(values[: len(items)], len(best)):
            best[size], open_from[items[at]] = items[at], row + 1
            size += 1
        for item in popular:
            if size == len(best):
                break
            if open_from[item] <= row:
                best[size] = item
                size += 1
