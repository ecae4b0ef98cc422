"""The share of an exhaustive ranking's best pairs that the staged search finds.

A pair counts as kept if it scores no lower than the last of those best, so ties do no harm.
"""

import numpy as np

from pulink import read_graph
from pulink.predictor.ranking.ranker import train
from pulink.threads import Threads

TOP = 1000
PARTNERS = 10
SAMPLED_NODES = 200
PAIRS_AT_A_TIME = 2_000_000


def top(data, clock):
    """Of the best pairs of the whole network."""
    ranker = train(graph := read_graph(data["file"]), 0, Threads())
    nodes, best = np.flatnonzero(graph.degrees), []
    with clock:
        staged = _best(ranker.sample_to(TOP).scores, TOP)
        for part in _parts(nodes, graph):
            pairs = _open_from(graph, part)
            best.append(_best(ranker.score(pairs[pairs[:, 0] < pairs[:, 1]]), TOP))
    return np.sum(staged >= _best(np.concatenate(best), TOP)[0]) / TOP


def partners(data, clock):
    """Of the best partners of each of a sample of nodes."""
    ranker = train(graph := read_graph(data["file"]), 0, Threads())
    linked = np.flatnonzero(graph.degrees)
    nodes, kept = np.sort(np.random.default_rng(0).choice(linked, SAMPLED_NODES, replace=False)), 0
    with clock:
        pairs, scores = ranker.best_partners(nodes, PARTNERS)
        for part in _parts(nodes, graph):
            every = _open_from(graph, part)
            exhaustive = ranker.score(every)
            for node in part:
                best = _best(exhaustive[every[:, 0] == node], PARTNERS)
                kept += np.sum(scores[pairs[:, 0] == node] >= best[0])
    return kept / (PARTNERS * len(nodes))


def _parts(nodes, graph):
    return np.array_split(nodes, 1 + len(nodes) * graph.n_nodes // PAIRS_AT_A_TIME)


def _open_from(graph, nodes):
    pairs = graph.pairs.open_from(nodes)
    return pairs[graph.degrees[pairs[:, 1]] > 0]


def _best(scores, count):
    return np.sort(scores)[-count:]
