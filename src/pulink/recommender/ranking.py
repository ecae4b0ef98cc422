"""The link predictor's learner, trained to tell which item a user chooses next."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from threadpoolctl import threadpool_limits

from pulink.errors import InputError
from pulink.evaluation.ndcg import best_of_each
from pulink.graph.graph import Graph
from pulink.predictor.ranking.scorer import Scorer
from pulink.predictor.ranking.trees import Boosting
from pulink.recommender.examples import chosen_pairs, draw_pairs
from pulink.recommender.features.matrix import ItemFeatures
from pulink.recommender.histories import Histories
from pulink.recommender.holdouts import has_clock, training_windows
from pulink.recommender.lists import Excluded
from pulink.seeds import derive_seed
from pulink.threads import Threads

BOOSTING = Boosting(max_depth=5, min_child_weight=20, eta=0.25)
FEWEST_CHOSEN, MOST_CHOSEN = 20, 120_000  # hidden items to learn from
ENOUGH_DRAWS = 300_000  # of other items
DRAWS_EACH = (6, 16)  # at least and at most, for each hidden item
PLACES_AT_ONCE = 30_000  # in users' lists
PAIRS_AT_ONCE = 2**19


class TooFewRatings(InputError):
    """Nothing can be learned about what users go on to rate."""


@dataclass(eq=False)
class ItemRanker:
    """Made by `train`. It scores any histories, and not only those of its graph."""

    graph: Graph
    seed: int
    scorer: Scorer

    @cached_property
    def features(self) -> ItemFeatures:
        with threadpool_limits(1):  # BLAS rounds differently on more threads
            return ItemFeatures(self.graph, has_clock(self.graph), self.seed)

    def score(self, histories: Histories, pairs: np.ndarray, threads: Threads) -> np.ndarray:
        """About the log chance that the item is the user's next.

        For a user without a history, that is the log of its share of the latest ratings.
        """
        features, parts = self.features, np.array_split(pairs, 1 + len(pairs) // PAIRS_AT_ONCE)
        scores = np.concatenate(
            [self.scorer.score(features.columns(histories, p, threads), threads) for p in parts]
        )
        new, counts = histories.lengths[pairs[:, 0]] == 0, features.popular.popularity
        scores[new] = np.log(counts[pairs[new, 1]] / counts.sum() + 1e-30)
        return scores

    def best_items(
        self, histories: Histories, count: int, excluded: Excluded, threads: Threads
    ) -> tuple[np.ndarray, np.ndarray]:
        """Each user's `count` best (user, item) pairs, best first, and their scores."""
        users, lists = np.arange(histories.n_users), []
        for batch in np.array_split(users, 1 + len(users) * max(count, 10) // PLACES_AT_ONCE):
            own = histories.take(batch)
            pairs = self.features.shortlist(own, count, excluded.take(batch))
            scores = self.score(own, pairs, threads)
            rows = best_of_each(pairs, scores, count)
            lists.append((np.column_stack([batch[pairs[rows, 0]], pairs[rows, 1]]), scores[rows]))
        pairs, scores = map(np.concatenate, zip(*lists, strict=True))
        return pairs, scores


def train(graph: Graph, seed: int, threads: Threads) -> ItemRanker:
    from pulink.predictor.training.learner import Examples, learn  # scoring alone needs no XGBoost

    windows, rng = training_windows(graph, seed), np.random.default_rng(derive_seed(seed, "chosen"))
    chosen = [chosen_pairs(window, MOST_CHOSEN // len(windows), rng) for window in windows]
    if not chosen or len(np.unique(np.concatenate(chosen), axis=0)) < FEWEST_CHOSEN:
        raise TooFewRatings(
            "there is too little to learn from. Recommending takes a few dozen ratings by "
            "users who have several, of items that other users have too"
        )
    draws = int(np.clip(ENOUGH_DRAWS / sum(map(len, chosen)), *DRAWS_EACH))
    outer, inner = (threads, Threads()) if len(windows) > 1 else (Threads(), threads)

    def describe(number: int) -> Examples:
        holdout, stream = windows[number].holdout, derive_seed(seed, "draws", number)
        features = ItemFeatures(holdout.observed, has_clock(graph), stream)
        drawn = draw_pairs(holdout, chosen[number], features, draws, np.random.default_rng(stream))
        return Examples(*drawn, features.columns(features.known, drawn[0], inner))

    with threadpool_limits(1):
        *drawn, parts = zip(*outer.map(describe, range(len(windows)), "Training"), strict=True)
        columns = {name: np.concatenate([part.pop(name) for part in parts]) for name in [*parts[0]]}
        pairs, linked, rate = map(np.concatenate, drawn)
        examples = Examples(pairs, linked, rate, columns)
        return ItemRanker(
            graph, seed, learn(examples, BOOSTING, derive_seed(seed, "trees"), threads)
        )
