"""What the model trains on: holdouts of the user's graph that resemble the real task.

Described by a graph that holds it, a link would teach the model that it is there, not that it is
missing. So each link is described by a graph from which it was hidden.
"""

from collections.abc import Callable, Iterable
from math import ceil
from typing import NamedTuple

import numpy as np

from pulink.evaluation.holdouts import (
    FOLDS,
    HORIZON,
    Holdout,
    edge_blocks,
    edge_folds,
    hide_edges,
    hide_nodes,
    random_folds,
)
from pulink.evaluation.periods import hide_period
from pulink.graph.graph import Graph

MOST_HIDDEN = 40_000  # links to learn from; further holdouts are skipped once so many are hidden
BLOCK_PARTS = 5  # one of which is hidden
FEWEST_TIMED = 10  # new links to learn from; in a citation network each comes with a new node


class TrainingFold(NamedTuple):
    holdout: Holdout
    wanted: Callable[[np.ndarray], np.ndarray]  # a mask of the pairs that it is about
    size: float = 1  # of the links that it teaches, as a multiple of HORIZON of all links


def hidden_blocks(graph: Graph, rng: np.random.Generator, effort: float = 1) -> list[TrainingFold]:
    """Links hidden a block at a time, with the blocks drawn anew for each fold.

    A link hidden alone leaves its near twins in place, and teaches a model to fill the holes of
    well-studied blocks. Real holes there are seldom links: discoveries come a block at a time.
    """
    count = _needed(len(graph.edges) / BLOCK_PARTS, effort)
    folds = (edge_folds(graph, BLOCK_PARTS, rng, edge_blocks(graph, rng))[0] for _ in range(count))
    return _among_reached(graph, (hide_edges(graph, rows) for rows in folds))


def hidden_edges(graph: Graph, rng: np.random.Generator, effort: float = 1) -> list[TrainingFold]:
    """Random folds of the links, hidden in turn."""
    folds = edge_folds(graph, FOLDS, rng)[: _needed(len(graph.edges) / FOLDS, effort)]
    return _among_reached(graph, (hide_edges(graph, rows[:MOST_HIDDEN]) for rows in folds))


def hidden_periods(graph: Graph, horizon: float | None) -> list[TrainingFold]:
    """Half-overlapping periods, latest first, each seen from just before it. There may be none."""
    periods: dict[int, Holdout] = {}  # by the links before them, as times may be coarse
    for back in np.arange(FOLDS) / 2:
        period = hide_period(graph, horizon, back)
        if len(period.warm):
            periods[len(period.observed.edges)] = period
        if sum(len(period.hidden) for period in periods.values()) >= MOST_HIDDEN:
            break
    enough = sum(len(period.warm) for period in periods.values()) >= FEWEST_TIMED
    return _among_reached(graph, periods.values()) if enough else []


def hidden_nodes(graph: Graph, rng: np.random.Generator) -> list[TrainingFold]:
    """Folds of whole nodes, on the sides that have a node without a link."""
    sides = [side for side, _ in graph.pairs.sides if not graph.degrees[side].all()]
    nodes = np.concatenate([side[graph.degrees[side] > 0] for side in sides])
    folds = random_folds(len(nodes), FOLDS, rng)[: _needed(2 * len(graph.edges) / FOLDS)]

    def hiding(hidden: np.ndarray) -> TrainingFold:
        kinds = (graph.degrees > 0).astype(np.int8)  # 0: never linked, 1: kept, 3: hidden
        kinds[hidden] = 3
        return TrainingFold(hide_nodes(graph, hidden), lambda pairs: kinds[pairs].sum(axis=1) > 3)

    return [hiding(nodes[fold]) for fold in folds]


def _among_reached(graph: Graph, holdouts: Iterable[Holdout]) -> list[TrainingFold]:
    """Folds about the pairs whose nodes both keep a link, here or in a related network."""

    def fold(holdout: Holdout) -> TrainingFold:
        size = min(len(holdout.hidden), MOST_HIDDEN) / (HORIZON * len(graph.edges))
        return TrainingFold(holdout, lambda ends: holdout.observed.reached[ends].all(axis=1), size)

    return [fold(holdout) for holdout in holdouts]


def _needed(hidden: float, effort: float = 1) -> int:
    """The number of folds if each hides so many links, of which `effort` is the share to use."""
    return ceil(effort * min(FOLDS, MOST_HIDDEN / hidden))
