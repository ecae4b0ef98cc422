import networkx as nx
import numpy as np
import pytest

from pulink import read_graph
from pulink.predictor import candidates
from pulink.threads import Threads


@pytest.fixture(autouse=True)
def small_budget(monkeypatch):
    monkeypatch.setattr(candidates, "ALL_PAIRS", 0)
    monkeypatch.setattr(candidates, "BUDGET", 0)


def test_few_candidates_hold_most_hidden_edges():
    graph = read_graph(nx.random_geometric_graph(1500, 0.05, seed=0))
    hidden, seen = graph.edges[::10], graph.with_edges(np.delete(graph.edges, np.s_[::10], axis=0))
    pairs = candidates.candidate_pairs(seen, Threads())
    assert len(np.unique(pairs, axis=0)) == len(pairs) < 5 * len(graph.edges)
    assert (pairs[:, 0] < pairs[:, 1]).all()
    assert not seen.adjacency[*pairs.T].any()
    assert graph.adjacency[*pairs.T].sum() > 0.95 * len(hidden)
    assert np.array_equal(pairs, candidates.candidate_pairs(seen, Threads(2)))


def test_bipartite_candidates_cross_and_reach_every_node():
    graph = read_graph(nx.bipartite.gnmk_random_graph(200, 300, 500, seed=0), bipartite=True)
    pairs = candidates.candidate_pairs(graph, Threads(), at_least=7)
    assert (pairs[:, 0] < 200).all() and (pairs[:, 1] >= 200).all()
    assert np.bincount(pairs.ravel(), minlength=500).min() >= 7


@pytest.mark.parametrize("seed", range(20))
def test_quickselect_agrees_with_a_sort(seed):
    rng = np.random.default_rng(seed)
    values, count = rng.integers(0, 8, 30).astype(np.float32), int(rng.integers(0, 35))
    best = candidates._best(rng.permutation(30).astype(np.uint32), values, count)
    assert sorted(values[best], reverse=True) == sorted(values[values > 0], reverse=True)[:count]
