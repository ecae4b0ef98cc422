"""All the blocks of one graph, and the shortlist of items that are worth describing."""

from typing import Protocol

import numpy as np

from pulink.graph.graph import Graph
from pulink.predictor.features.block import Columns
from pulink.predictor.features.similarity import has_node_data
from pulink.recommender.clock import Clock
from pulink.recommender.features.content import Content
from pulink.recommender.features.item_weights import ItemWeights
from pulink.recommender.features.profiles import Profiles
from pulink.recommender.features.similar_users import SimilarUsers
from pulink.recommender.features.spectral import LowPass
from pulink.recommender.features.trends import Trends
from pulink.recommender.histories import Histories, Levels
from pulink.recommender.lists import Excluded, ItemSums, SimpleScore
from pulink.threads import Threads

SHORTEST = 100  # of each of the lists that a shortlist joins
SURPLUS = 3  # times as many items as are wanted
HALF_LIFE = 8  # in items
RECENT = 0.02  # the half-life of popularity, as a share of all ratings


class UserItemBlock(Protocol):
    def columns(self, histories: Histories, pairs: np.ndarray, threads: Threads) -> Columns: ...


class ItemFeatures:
    """Describes pairs by what `graph` shows. `timed` adds the order and the trends."""

    def __init__(self, graph: Graph, timed: bool, seed: int) -> None:
        self.known = known = Histories.of(graph, seed)
        levels = None if graph.weights is None else Levels(known)
        weights = ItemWeights(known, timed, levels)
        self._blocks: list[UserItemBlock] = [
            weights,
            Profiles(known, timed, levels),
            SimilarUsers(known, np.random.default_rng(seed)),
            LowPass(known, np.random.default_rng(seed)),
            *([Trends(known)] if timed else []),
            *([Content(graph, known)] if has_node_data(graph) else []),
        ]
        self.popular = SimpleScore(
            Clock(known).recent_counts(RECENT) if timed else known.popularity
        )
        self._scores = [self.popular, ItemSums(known, weights.matrices["cosine"], None)]
        if timed:
            self._scores.append(ItemSums(known, weights.matrices["near"], HALF_LIFE))

    def shortlist(
        self, histories: Histories, wanted: int, excluded: Excluded | None = None
    ) -> np.ndarray:
        """Sorted pairs: popular items, those most like a user's own, and like their latest."""
        length = max(SHORTEST, SURPLUS * wanted)
        lists = np.concatenate([s.best_items(histories, length, excluded) for s in self._scores])
        keys = np.sort(lists @ [histories.n_items, 1])
        return np.column_stack(np.divmod(keys[np.diff(keys, prepend=-1) > 0], histories.n_items))

    def columns(self, histories: Histories, pairs: np.ndarray, threads: Threads) -> Columns:
        return {
            f"{type(block).__name__}.{name}": values.astype(np.float32, copy=False)
            for block in self._blocks
            for name, values in block.columns(histories, pairs, threads).items()
        }
