import networkx as nx
import numpy as np

from pulink import read_graph
from pulink.evaluation.holdouts import hide_edges
from pulink.predictor.ranking.candidates import find_candidates, node_quotas
from pulink.threads import Threads


def test_few_candidates_hold_most_hidden_edges():
    graph = read_graph(nx.random_geometric_graph(1500, 0.05, seed=0))
    seen, hidden = hide_edges(graph, np.arange(0, len(graph.edges), 10))
    quotas = node_quotas(seen, 4 * len(seen.edges))
    pairs = find_candidates(seen, quotas, Threads())
    assert len(np.unique(pairs, axis=0)) == len(pairs) < 5 * len(graph.edges)
    assert not seen.adjacency[*pairs.T].any()
    assert graph.pairs.is_link(pairs).sum() > 0.95 * len(hidden)
    assert np.array_equal(pairs, find_candidates(seen, quotas, Threads(2)))


def test_bipartite_candidates_cross_and_reach_every_node():
    graph = read_graph(nx.bipartite.gnmk_random_graph(200, 300, 500, seed=0), bipartite=True)
    pairs = find_candidates(graph, np.full(500, 30), Threads())
    assert ((pairs < 200).sum(axis=1) == 1).all()
    assert np.bincount(pairs.ravel(), minlength=500).min() >= 15
