"""How well the rest of the network supports each known link."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from pulink.errors import InputError
from pulink.evaluation.holdouts import FOLDS, hide_edges
from pulink.graph.graph import Graph
from pulink.predictor.features.block import Columns
from pulink.predictor.ranking.ranker import Ranker
from pulink.predictor.ranking.simple import ranking_by
from pulink.seeds import derive_seed

# A false link may fall on any pair, or on the nodes that are studied most. The first calls for no
# discount by the two degrees and the second for a whole one.
DEGREE_DISCOUNT = 0.5


def support(ranker: Ranker, pairs: np.ndarray) -> np.ndarray:
    """The score of pairs that the ranker's graph lacks, less a part of what popularity gives."""
    degrees = np.maximum(ranker.graph.degrees[pairs], 1)
    return ranker.score(pairs) - DEGREE_DISCOUNT * np.log(degrees, dtype=np.float32).sum(axis=1)


def check_untimed(graph: Graph) -> None:
    if graph.events is not None:
        raise InputError("--doubtful judges links whatever their times; leave out --time")


def least_supported(ranker: Ranker, rank_by: str | None = None) -> tuple[np.ndarray, np.ndarray]:
    """The links that can be judged and their support, or a simple score, from the lowest up."""

    def score(rest: Ranker, pairs: np.ndarray) -> Columns:
        return {
            "support": ranking_by(rest, rank_by).score(pairs) if rank_by else support(rest, pairs)
        }

    check_untimed(ranker.graph)
    links, scores = without_itself(ranker, score)
    order = np.argsort(scores["support"], kind="stable")
    return links[order], scores["support"][order]


def without_itself(
    ranker: Ranker, score: Callable[[Ranker, np.ndarray], Columns]
) -> tuple[np.ndarray, Columns]:
    """Each link's scores on the graph without its fold, for the links whose nodes have another.

    Nothing speaks for or against a node's only link.
    """
    graph = ranker.graph
    folds = _folds(graph, np.random.default_rng(derive_seed(ranker.seed, "doubts")))
    holdouts = (hide_edges(graph, folds == fold) for fold in range(FOLDS))
    parts = [(hidden, score(replace(ranker, graph=rest), hidden)) for rest, hidden in holdouts]
    links, columns = zip(*parts, strict=True)
    joined = {name: np.concatenate([part[name] for part in columns]) for name in columns[0]}
    return np.concatenate(links), joined


def _folds(graph: Graph, rng: np.random.Generator) -> np.ndarray:
    """Each link's fold, or -1 if it is a node's only one. No fold holds all of a node's links."""
    folds, links = np.full(len(graph.edges), -1), np.bincount(graph.edges.ravel())
    pending = (graph.degrees[graph.edges] > 1).all(axis=1)
    while pending.any():
        folds[pending] = rng.integers(FOLDS, size=pending.sum())
        cells = graph.edges * (FOLDS + 1) + 1 + folds[:, None]
        pending = (np.bincount(cells.ravel())[cells] == links[graph.edges]).any(axis=1) & (
            folds >= 0
        )
    return folds
