"""The link predictor, trained to continue each user's history."""

from functools import cached_property

import numpy as np

from pulink.errors import InputError
from pulink.evaluation.ndcg import best_of_each
from pulink.graph.graph import Graph
from pulink.predictor.features.similar_nodes import Similarities
from pulink.predictor.ranking.ranker import train
from pulink.recommender.features import ItemWeights, Profiles
from pulink.recommender.histories import Histories
from pulink.recommender.holdouts import training_windows
from pulink.recommender.shortlist import Shortlist
from pulink.threads import Threads

BLOCKS = (ItemWeights, Profiles, Similarities)
FEWEST_EXAMPLES = 20
PLACES_AT_ONCE = 30_000  # in users' lists


class TooFewRatings(InputError):
    """Nothing can be learned about what users go on to rate."""


class ItemRanker:
    def __init__(self, graph: Graph, seed: int, threads: Threads) -> None:
        self._histories = Histories(graph, seed)
        windows = training_windows(graph, seed)
        examples = [window.warm for window in windows]
        if len(graph.pairs.distinct(np.concatenate(examples))) < FEWEST_EXAMPLES:
            raise TooFewRatings(
                "there is too little to learn from. Recommending takes a few dozen ratings by "
                "users who have several, of items that other users have too"
            )
        useful = [window for window, links in zip(windows, examples, strict=True) if len(links)]
        blocks = [block for block in BLOCKS if block.suits(graph)]
        self._ranker = train(graph, seed, threads, useful, blocks)

    def score(self, pairs: np.ndarray) -> np.ndarray:
        return self._ranker.score(pairs)

    def best_items(self, users: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
        """Each user's `count` best (user, item) pairs, best first, and their scores."""
        lists = []
        for batch in np.array_split(users, 1 + len(users) * max(count, 10) // PLACES_AT_ONCE):
            pairs = self._shortlist.pairs(batch, count)
            scores = self.score(pairs)
            rows = best_of_each(pairs, scores, count)
            lists.append((pairs[rows], scores[rows]))
        pairs, scores = map(np.concatenate, zip(*lists, strict=True))
        return pairs, scores

    @cached_property
    def _shortlist(self) -> Shortlist:
        return Shortlist(self._histories)
