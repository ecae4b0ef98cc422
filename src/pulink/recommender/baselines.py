"""Simple recommenders to compare with. Each chooses its settings on the ratings that it gets."""

from collections.abc import Iterator, Sequence
from typing import Any, Self, TypeAlias

import numpy as np
from sklearn.base import BaseEstimator

from pulink.evaluation.ndcg import DEPTH, list_hits, normalised_gain
from pulink.evaluation.per_user import of_some_users
from pulink.graph.graph import Graph
from pulink.recommender import ridge
from pulink.recommender.clock import Clock
from pulink.recommender.histories import Histories, as_nodes, by_user, numbered
from pulink.recommender.holdouts import has_clock, hide_last
from pulink.recommender.lists import ItemSums, SimpleScore
from pulink.recommender.neighbours import FAR, NEAR, similar_items
from pulink.seeds import derive_seed

Variants: TypeAlias = Iterator[tuple[dict[str, Any], SimpleScore]]
TUNING_USERS = 1000
PENALTIES = (30, 100, 300, 1000, 3000)
HISTORY_HALF_LIVES = (3, 8, 24)  # in items
CLOCK_HALF_LIVES = (0.02, 0.0025, 0.005, 0.01, 0.04, 0.08, 0.16)  # as shares of all ratings


class Baseline(BaseEstimator):
    """`fit` tries each variant on a holdout, and refits the best on all ratings.

    Args:
        by_date: Whether that holdout is the last period, and not each user's last fifth.

    Attributes:
        settings_: Those of the variant with the highest NDCG; of equals, the first.
        score_: That variant, which scores any histories.
    """

    def __init__(self, *, by_date: bool = False, random_state: int = 0) -> None:
        self.by_date = by_date
        self.random_state = random_state

    def fit(self, graph: Graph) -> Self:
        seed = derive_seed(self.random_state, "tuning")
        self._graph, self._known = graph, Histories.of(graph, seed)
        holdout = hide_last(graph, self.by_date, seed)
        earlier = Histories.of(holdout.observed, seed)
        tested, hidden = by_user(
            earlier, numbered(graph, of_some_users(holdout.warm, TUNING_USERS, seed))
        )

        def gain(variant: tuple[dict[str, Any], SimpleScore]) -> float:
            lists = variant[1].best_items(tested, DEPTH)
            return normalised_gain(list_hits(hidden, lists), hidden).sum()

        self.settings_, _ = max(self._variants(earlier), key=gain)
        chosen = {name: [value] for name, value in self.settings_.items()}
        ((_, self.score_),) = self._variants(self._known, **chosen)
        return self

    def score_pairs(self, pairs: np.ndarray) -> np.ndarray:
        """Scores for an (m, 2) array of node numbers. Higher is likelier."""
        return self.score_.score(self._known, numbered(self._graph, pairs))

    def best_pairs(self, users: np.ndarray, count: int) -> np.ndarray:
        """Each user's `count` best items, as rows of two node numbers, best first."""
        own = self._known.take(users)
        return as_nodes(self._graph, own, self.score_.best_items(own, count))

    def _variants(self, known: Histories) -> Variants:
        """Settings and their scores. A keyword for each setting lists the values to try."""
        raise NotImplementedError


class Popularity(Baseline):
    """The items with the most users."""

    def _variants(self, known: Histories) -> Variants:
        yield {}, SimpleScore(known.popularity)


class RecentPopularity(Baseline):
    """The items with the most users, of whom the latest count most."""

    def _variants(
        self, known: Histories, half_life: Sequence[float] = CLOCK_HALF_LIVES
    ) -> Variants:
        clock = Clock(known)
        for life in half_life:
            yield {"half_life": life}, SimpleScore(clock.recent_counts(life))


class SimilarItems(Baseline):
    """The items most like a user's own, or like their latest, by the cosine of their users."""

    def _variants(
        self, known: Histories, reach: Sequence[int] = (), half_life: Sequence[float | None] = ()
    ) -> Variants:
        for places in reach or ((FAR, NEAR) if known.is_timed else (FAR,)):
            weights = similar_items(known, places)
            for life in half_life or ((None, *HISTORY_HALF_LIVES) if known.is_timed else (None,)):
                yield {"reach": places, "half_life": life}, ItemSums(known, weights, life)


class EASE(Baseline):
    """A ridge regression of each item on the others (Steck, 2019), among the 3,000 most popular."""

    _half_lives: Sequence[float | None] = (None,)

    def _variants(
        self,
        known: Histories,
        penalty: Sequence[float] = PENALTIES,
        half_life: Sequence[float | None] = (),
    ) -> Variants:
        gram = ridge.gram(known, ridge.head(known))
        for strength in penalty:
            weights = ridge.ease(gram, strength)
            for life in half_life or self._half_lives:
                yield {"penalty": strength, "half_life": life}, ItemSums(known, weights, life)


class RecentEASE(EASE):
    """EASE, applied to a history in which the latest items count most."""

    _half_lives = HISTORY_HALF_LIVES


def baselines_for(graph: Graph) -> dict[str, type[Baseline]]:
    """The simple methods that suit a graph, by the names that `--rank-by` takes."""
    kinds = {"popularity": Popularity, "similar_items": SimilarItems, "ease": EASE}
    timed = {"recent_popularity": RecentPopularity, "recent_ease": RecentEASE}
    return kinds | (timed if has_clock(graph) else {})
