"""Hiding the end of each user's history."""

from math import ceil

import numpy as np

from pulink.evaluation.holdouts import Holdout
from pulink.graph.graph import Graph
from pulink.recommender.histories import Histories
from pulink.seeds import derive_seed

HIDDEN_SHARE = 0.2
ENOUGH_HIDDEN = 80_000  # ratings, in all training windows together
MOST_WINDOWS = 8
EARLIEST_STOP = 0.6


def hide_latest(graph: Graph, seed: int, stop: float = 1.0) -> Holdout:
    """Hide the last fifth of each user's items, or a random fifth where times do not order them.

    With `stop`, each history is first cut to that share of its length. Counts are rounded up or
    down by lot, so short histories also lose a fifth on average. Every user keeps an item.
    """
    histories = Histories(graph, derive_seed(seed, "ties"))
    lots = np.random.default_rng(derive_seed(seed, "rounding")).random((2, histories.n_users))
    ends = np.floor(stop * histories.lengths + lots[0]).clip(min=1)
    cuts = np.floor((1 - HIDDEN_SHARE) * ends + lots[1]).clip(min=1)
    places, users = histories.places[histories.edges.argsort()], graph.edges[:, 0]
    kept = places < cuts[users]
    return Holdout(graph.subset(kept), graph.edges[~kept & (places < ends[users])])


def findable(holdout: Holdout, most_users: int, seed: int) -> np.ndarray:
    """The hidden links of up to `most_users` random users, less those of items left unrated."""
    hidden = holdout.warm
    users = np.random.default_rng(seed).permutation(np.unique(hidden[:, 0]))[:most_users]
    return hidden[np.isin(hidden[:, 0], users)]


def training_windows(graph: Graph, seed: int) -> list[Holdout]:
    """What the model practises on: the last fifth of each history, and of its earlier states."""
    count = min(ceil(ENOUGH_HIDDEN / (HIDDEN_SHARE * len(graph.edges))), MOST_WINDOWS)
    earliest = EARLIEST_STOP if Histories(graph, seed).is_timed else 1
    stops = np.linspace(1, earliest, count, endpoint=False)
    return [
        hide_latest(graph, derive_seed(seed, "window", n), stop) for n, stop in enumerate(stops)
    ]
