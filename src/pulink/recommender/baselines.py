"""Simple recommenders to compare with. Each chooses its settings on the ratings that it gets."""

from collections.abc import Iterator, Sequence
from typing import Any, Self, TypeAlias

import numpy as np
from sklearn.base import BaseEstimator

from pulink.evaluation.ndcg import DEPTH, list_hits, normalised_gain
from pulink.evaluation.per_user import hide_latest, of_some_users
from pulink.graph.graph import Graph
from pulink.recommender import ridge
from pulink.recommender.histories import Histories
from pulink.recommender.lists import Rows, best_items, by_popularity, in_batches, item_sums
from pulink.recommender.neighbours import FAR, NEAR, similar_items
from pulink.seeds import derive_seed

Variants: TypeAlias = Iterator[tuple[dict[str, Any], Rows]]
TUNING_USERS = 1000
PENALTIES = (30, 100, 300, 1000, 3000)
HALF_LIVES = (3, 8, 24)  # in items


class Baseline(BaseEstimator):
    """`fit` tries each variant on the last fifth of each history, and refits the best on all.

    Attributes:
        settings_: Those of the variant with the highest NDCG.
    """

    def __init__(self, *, random_state: int = 0) -> None:
        self.random_state = random_state

    def fit(self, graph: Graph) -> Self:
        seed = derive_seed(self.random_state, "tuning")
        self._histories, holdout = Histories(graph, seed), hide_latest(graph, seed)
        earlier = Histories(holdout.observed, seed)
        hidden = of_some_users(holdout.warm, TUNING_USERS, seed)

        def gain(variant: tuple[dict[str, Any], Rows]) -> float:
            lists = best_items(earlier, variant[1], np.unique(hidden[:, 0]), DEPTH)
            return normalised_gain(list_hits(hidden, lists), hidden).sum()

        self.settings_, _ = max(self._variants(earlier), key=gain)
        chosen = {name: [value] for name, value in self.settings_.items()}
        ((_, self._rows),) = self._variants(self._histories, **chosen)
        return self

    def best_items(self, users: np.ndarray, count: int) -> np.ndarray:
        """Each user's `count` best (user, item) pairs of node numbers, best first."""
        return best_items(self._histories, self._rows, users, count)

    def score_pairs(self, pairs: np.ndarray) -> np.ndarray:
        """Scores for an (m, 2) array of node numbers. Higher is likelier."""
        users, items = self._histories.numbered(pairs).T
        scores = np.empty(len(pairs), np.float32)
        for part in in_batches(np.unique(users)):
            asked, rows = np.isin(users, part), self._rows(part).toarray()
            scores[asked] = rows[part.searchsorted(users[asked]), items[asked]]
        return scores

    def _variants(self, histories: Histories) -> Variants:
        """Settings and their scores. A keyword for each setting lists the values to try."""
        raise NotImplementedError


class Popularity(Baseline):
    """The items with the most users."""

    def score_pairs(self, pairs: np.ndarray) -> np.ndarray:
        return self._histories.popularity[self._histories.numbered(pairs)[:, 1]].astype(float)

    def _variants(self, histories: Histories) -> Variants:
        yield {}, by_popularity(histories)


class SimilarItems(Baseline):
    """The items most like a user's own, or like their latest, by the cosine of their users."""

    def _variants(
        self,
        histories: Histories,
        reach: Sequence[int] = (),
        half_life: Sequence[float | None] = (),
    ) -> Variants:
        for places in reach or ((FAR, NEAR) if histories.is_timed else (FAR,)):
            weights = similar_items(histories, places)
            for life in half_life or ((None, *HALF_LIVES) if histories.is_timed else (None,)):
                yield {"reach": places, "half_life": life}, item_sums(histories, weights, life)


class EASE(Baseline):
    """A ridge regression of each item on the others (Steck, 2019), among the 3,000 most popular."""

    _half_lives: Sequence[float | None] = (None,)

    def _variants(
        self,
        histories: Histories,
        penalty: Sequence[float] = PENALTIES,
        half_life: Sequence[float | None] = (),
    ) -> Variants:
        gram = ridge.gram(histories, ridge.head(histories))
        for strength in penalty:
            weights = ridge.ease(gram, strength)
            for life in half_life or self._half_lives:
                yield {"penalty": strength, "half_life": life}, item_sums(histories, weights, life)


class RecentEASE(EASE):
    """EASE, applied to a history in which the latest items count most."""

    _half_lives = HALF_LIVES
