"""Holdouts of a bipartite graph whose first side is the users, made one user at a time."""

import numpy as np

from pulink.errors import InputError
from pulink.evaluation.holdouts import Holdout
from pulink.graph.graph import Graph
from pulink.graph.selection import places
from pulink.seeds import derive_seed

HIDDEN_SHARE = 0.2


def history_order(graph: Graph, seed: int) -> np.ndarray:
    """The rows of `graph.edges` by user, then by time. Tied or absent times are in random order."""
    times = np.zeros(len(graph.edges)) if graph.events is None else graph.first_times
    return np.lexsort([np.random.default_rng(seed).random(len(times)), times, graph.edges[:, 0]])


def hide_latest(graph: Graph, seed: int, stop: float = 1.0) -> Holdout:
    """Hide the last fifth of each user's items, or a random fifth where times do not order them.

    With `stop`, each history is first cut to that share of its length. Counts are rounded up or
    down by lot, so short histories also lose a fifth on average. Every user keeps an item.
    """
    if graph.n_left is None:
        raise InputError("hiding each user's last items needs a bipartite graph, users first")
    users, lengths = graph.edges[:, 0], graph.degrees[: graph.n_left]
    lots = np.random.default_rng(derive_seed(seed, "rounding")).random((2, len(lengths)))
    ends = np.floor(stop * lengths + lots[0]).clip(min=1)
    cuts = np.floor((1 - HIDDEN_SHARE) * ends + lots[1]).clip(min=1)
    place = places(users)[history_order(graph, derive_seed(seed, "ties")).argsort()]
    kept = place < cuts[users]
    return Holdout(graph.subset(kept), graph.edges[~kept & (place < ends[users])])


def of_some_users(links: np.ndarray, most_users: int, seed: int) -> np.ndarray:
    """The `links` of up to `most_users` random users."""
    users = np.random.default_rng(seed).permutation(np.unique(links[:, 0]))[:most_users]
    return links[np.isin(links[:, 0], users)]
