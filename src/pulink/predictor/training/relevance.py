"""Whether a kind of data has anything to do with the links.

A model can only lose by data that does not: its trees would learn the noise by heart. Each kind
is compared with shuffled copies of itself, and set aside unless it stands out from them.
"""

from collections.abc import Callable, Sequence

import numpy as np

from pulink.evaluation.leakage import centred_ranks
from pulink.graph.graph import Graph
from pulink.graph.kinds import kinds_of_data
from pulink.graph.neighbours import neighbour_scores
from pulink.predictor.features.products import row_products
from pulink.predictor.features.similarity import nearest_nodes, node_similarities
from pulink.predictor.training.folds import hidden_periods
from pulink.predictor.training.sampling import walk_ends
from pulink.threads import Threads

SHUFFLES = 30
DEVIATIONS = 3.5  # of the shuffled copies; noise passes in fewer than 1 case of 100
PAIRS = 5000  # sampled for a statistic
MOST_EDGES = 200_000  # likewise
PERIODS = 10

Statistics = Callable[[np.ndarray], Sequence[float]]  # of the data in a given order


def irrelevant(graph: Graph, rng: np.random.Generator, horizon: float | None = None) -> list[str]:
    """The kinds of the graph's data that cannot be told from shuffled ones."""
    held, found = kinds_of_data(graph), []
    if "time" in held and not (hidden_periods(graph, horizon) and _times_matter(graph, rng)):
        found.append("time")
    if "weights" in held and not _weights_matter(graph, rng):
        found.append("weights")
    of_nodes = [kind for kind in ("attributes", "similarities") if kind in held]
    if of_nodes and not _node_data_matters(graph, rng):
        found += of_nodes
    if graph.related and not len(graph.related.metapaths):  # which were chosen by such a test
        found.append("related")
    return found


def _times_matter(graph: Graph, rng: np.random.Generator) -> bool:
    """Do a node's links arrive close together in time?"""
    rows = _some_edges(graph, rng)
    first = graph.first_times[rows]
    periods = np.sort(first).searchsorted(first) * PERIODS // len(first)
    shares, ends = np.bincount(periods) / len(periods), graph.edges[rows]
    degrees = np.bincount(ends.ravel())

    def chi_squared(order: np.ndarray) -> list[float]:
        cells, counts = np.unique(ends * PERIODS + periods[order, None], return_counts=True)
        return [np.sum(counts**2 / (degrees[cells // PERIODS] * shares[cells % PERIODS]))]

    return _stands_out(chi_squared, [np.arange(len(rows))], rng)


def _weights_matter(graph: Graph, rng: np.random.Generator) -> bool:
    """Do some nodes' links weigh more than others'? Do heavy links lie in more triangles?"""
    assert graph.weights is not None
    rows = _some_edges(graph, rng)
    weights, ends = centred_ranks(graph.weights[rows]), graph.edges[rows]
    triangles = centred_ranks(neighbour_scores(graph, ends)["resource_allocation"])
    degrees = np.maximum(np.bincount(ends.ravel()), 1)

    def statistics(order: np.ndarray) -> list[float]:
        strengths = np.bincount(ends.ravel(), weights[order].repeat(2))
        return [np.sum(strengths**2 / degrees), weights[order] @ triangles]

    return _stands_out(statistics, [np.arange(len(rows))], rng)


def _node_data_matters(graph: Graph, rng: np.random.Generator) -> bool:
    """Are linked nodes alike? Or nodes that share a neighbour? Or do like nodes link as much?"""
    near = graph.edges[rng.permutation(len(graph.edges))[:PAIRS]]
    peers = walk_ends(graph.adjacency, PAIRS, rng)[1]
    peers, degrees = peers[peers[:, 0] != peers[:, 1]], centred_ranks(graph.degrees)
    kinds, similar = [kind.vectors for kind in node_similarities(graph)], nearest_nodes(graph)

    def statistics(order: np.ndarray) -> list[float]:
        moved, pairs = degrees[np.argsort(order)], (order[near], order[peers])
        alike = [row_products(z, z, some, Threads()).sum() for z in kinds for some in pairs]
        return [*alike, moved @ (similar @ moved)]

    linked = [side[graph.degrees[side] > 0] for side, _ in graph.pairs.sides]
    return _stands_out(statistics, linked, rng, graph.n_nodes)


def _stands_out(
    statistics: Statistics, groups: list[np.ndarray], rng: np.random.Generator, count: int = 0
) -> bool:
    """Whether a statistic lies far from its values when each group of `count` rows is shuffled."""
    order = np.arange(count or len(groups[0]))
    real, shuffled = np.array(statistics(order)), []
    for _ in range(SHUFFLES):
        for rows in groups:
            order[rows] = rng.permutation(rows)
        shuffled.append(statistics(order))
    spread = np.std(shuffled, axis=0, ddof=1) + 1e-5 * np.abs(real)  # more than rounding
    return bool((np.abs(real - np.mean(shuffled, axis=0)) > DEVIATIONS * spread).any())


def _some_edges(graph: Graph, rng: np.random.Generator) -> np.ndarray:
    return rng.choice(len(graph.edges), min(len(graph.edges), MOST_EDGES), replace=False)
