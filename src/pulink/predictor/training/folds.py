"""What the model trains on: holdouts of the user's graph that resemble the real task.

Described by a graph that holds it, a link would teach the model that it is there, not that it is
missing. So each link is described by a graph from which it was hidden.
"""

from collections.abc import Callable
from math import ceil
from typing import NamedTuple

import numpy as np

from pulink.evaluation.holdouts import (
    FOLDS,
    HORIZON,
    Holdout,
    hide_edges,
    hide_future,
    hide_nodes,
    random_folds,
)
from pulink.graph.graph import Graph
from pulink.predictor.ranking.trees import Boosting

MOST_HIDDEN = 40_000  # further holdouts are skipped once this many links have been hidden
WINDOWS = 10
WINDOW_STEP = 0.05  # of all links, between the starts of two windows

FREE = Boosting()
# Among the likeliest pairs, the unlabeled ones are often links that are really missing. Trees
# would learn to rank those below the hidden ones, so they get less say there.
DAMPED = Boosting(damping=0.6)
# Where many links come from one busy or one hidden node, deep trees would learn the node by heart.
WARY = Boosting(max_depth=3, min_child_weight=30, eta=0.15, damping=0.6)


class TrainingFold(NamedTuple):
    holdout: Holdout
    wanted: Callable[[np.ndarray], np.ndarray]  # a mask of the pairs that it is about
    boosting: Boosting = FREE


def training_folds(graph: Graph, rng: np.random.Generator) -> list[TrainingFold]:
    return edge_folds(graph, rng) if graph.events is None else time_folds(graph)


def edge_folds(graph: Graph, rng: np.random.Generator) -> list[TrainingFold]:
    """Folds of the links, hidden in turn."""
    m = len(graph.edges)
    folds = random_folds(m, FOLDS, rng)[: _needed(m)]
    return [
        TrainingFold(hide_edges(graph, fold[:MOST_HIDDEN]), graph.pairs.may_link, DAMPED)
        for fold in folds
    ]


def time_folds(graph: Graph) -> list[TrainingFold]:
    """Overlapping windows of the links, latest first, each seen from just before it."""
    starts = 1 - HORIZON - WINDOW_STEP * np.arange(min(WINDOWS, _needed(len(graph.edges))))
    windows = [hide_future(graph, start, start + HORIZON) for start in starts]
    distinct = {len(window.observed.edges): window for window in windows}  # times may be coarse
    return [TrainingFold(window, window.is_warm, WARY) for window in distinct.values()]


def node_folds(graph: Graph, rng: np.random.Generator) -> list[TrainingFold]:
    """Folds of whole nodes, on the sides that have a node without a link."""
    sides = [side for side, _ in graph.pairs.sides if not graph.degrees[side].all()]
    nodes = np.concatenate([side[graph.degrees[side] > 0] for side in sides])
    folds = random_folds(len(nodes), FOLDS, rng)[: _needed(2 * len(graph.edges))]

    def hiding(hidden: np.ndarray) -> TrainingFold:
        kinds = (graph.degrees > 0).astype(np.int8)  # 0: never linked, 1: kept, 3: hidden
        kinds[hidden] = 3
        return TrainingFold(
            hide_nodes(graph, hidden), lambda pairs: kinds[pairs].sum(axis=1) > 3, WARY
        )

    return [hiding(nodes[fold]) for fold in folds]


def _needed(links: int) -> int:
    return ceil(FOLDS * MOST_HIDDEN / links)
