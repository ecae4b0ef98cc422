"""How good each user's list is. Lists are (user, item) pairs, by user and then best first."""

import numpy as np

from pulink.graph.selection import first_of_each, places

DEPTH = 10


def best_of_each(pairs: np.ndarray, scores: np.ndarray, count: int) -> np.ndarray:
    """The rows that make lists of `count`. Ties go to the lower item, whatever the rows' order."""
    return first_of_each(pairs[:, 0], count, -scores, pairs[:, 1])


def list_hits(hidden: np.ndarray, lists: np.ndarray, k: int = DEPTH) -> np.ndarray:
    """For each user with a hidden item, in order, a 1 at each place that holds such an item."""
    users, key = np.unique(hidden[:, 0]), [1 << 32, 1]
    right = np.isin(lists @ key, hidden @ key)
    hits = np.zeros((len(users), k))
    hits[users.searchsorted(lists[right, 0]), places(lists[:, 0])[right]] = 1
    return hits


def chance_hits(hidden: np.ndarray, choices: np.ndarray, k: int = DEPTH) -> np.ndarray:
    """What `list_hits` gives on average, if each user's so many `choices` come in random order."""
    return (_counts(hidden) / choices)[:, None] * (np.arange(k) < choices[:, None])


def recall(hits: np.ndarray, hidden: np.ndarray) -> np.ndarray:
    """The share of each user's hidden items that their list holds."""
    return hits.sum(axis=1) / _counts(hidden)


def normalised_gain(hits: np.ndarray, hidden: np.ndarray) -> np.ndarray:
    """Each user's NDCG: the sum of 1 / log2(1 + rank) over hits, divided by a perfect list's."""
    discounts = 1 / np.log2(2 + np.arange(hits.shape[1]))
    return hits @ discounts / discounts.cumsum()[_counts(hidden).clip(max=len(discounts)) - 1]


def ndcg(hidden: np.ndarray, pairs: np.ndarray, scores: np.ndarray, k: int = DEPTH) -> np.ndarray:
    """NDCG at `k` of scored (user, item) pairs, for each user with a hidden item, in order."""
    return normalised_gain(list_hits(hidden, pairs[best_of_each(pairs, scores, k)], k), hidden)


def _counts(hidden: np.ndarray) -> np.ndarray:
    return np.unique(hidden[:, 0], return_counts=True)[1]
