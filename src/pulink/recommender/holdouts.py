"""The holdouts that the recommender learns from."""

from math import ceil

import numpy as np

from pulink.evaluation.holdouts import Holdout
from pulink.evaluation.per_user import HIDDEN_SHARE, hide_latest
from pulink.graph.graph import Graph
from pulink.recommender.histories import Histories
from pulink.seeds import derive_seed

ENOUGH_HIDDEN = 80_000  # ratings, in all training windows together
MOST_WINDOWS = 8
EARLIEST_STOP = 0.6


def training_windows(graph: Graph, seed: int) -> list[Holdout]:
    """The last fifth of each history, and of its earlier states."""
    count = min(ceil(ENOUGH_HIDDEN / (HIDDEN_SHARE * len(graph.edges))), MOST_WINDOWS)
    earliest = EARLIEST_STOP if Histories(graph, seed).is_timed else 1
    stops = np.linspace(1, earliest, count, endpoint=False)
    return [
        hide_latest(graph, derive_seed(seed, "window", n), stop) for n, stop in enumerate(stops)
    ]
