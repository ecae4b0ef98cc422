"""The few hundred items that are worth scoring for each user."""

import numpy as np

from pulink.recommender.histories import Histories
from pulink.recommender.lists import best_items, by_popularity, item_sums
from pulink.recommender.neighbours import FAR, NEAR, similar_items

SHORTEST = 100  # of each of the lists that are joined
SURPLUS = 3  # times as many items as are wanted
HALF_LIFE = 8


class Shortlist:
    """The popular items, those most like a user's own, and those most like their latest."""

    def __init__(self, histories: Histories) -> None:
        self._histories = histories
        self._scores = [
            by_popularity(histories),
            item_sums(histories, similar_items(histories, FAR), None),
        ]
        if histories.is_timed:
            self._scores.append(item_sums(histories, similar_items(histories, NEAR), HALF_LIFE))

    def pairs(self, users: np.ndarray, wanted: int) -> np.ndarray:
        """Distinct open pairs, among which each user's `wanted` best should be."""
        length = max(SHORTEST, SURPLUS * wanted)
        lists = [best_items(self._histories, rows, users, length) for rows in self._scores]
        return self._histories.graph.pairs.distinct(np.concatenate(lists))
