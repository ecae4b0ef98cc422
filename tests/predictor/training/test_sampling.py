import networkx as nx
import numpy as np
import pytest

from pulink import read_graph
from pulink.predictor.training import sampling
from pulink.predictor.training.sampling import Sampler
from pulink.threads import Threads

GRAPHS = {
    "plain": lambda: read_graph(nx.karate_club_graph()),
    "bipartite": lambda: read_graph(nx.davis_southern_women_graph()),
    "directed": lambda: read_graph(nx.gnm_random_graph(25, 90, 0, True), directed=True),
}


@pytest.mark.parametrize("paths", [1000, 8], ids=["whole", "thinned"])
@pytest.mark.parametrize("kind", GRAPHS)
def test_each_pair_is_drawn_at_its_stated_rate(kind, paths, monkeypatch):
    monkeypatch.setattr(sampling, "PATHS_PER_NODE", paths)
    monkeypatch.setattr(sampling, "FEWEST_NODES", 1)
    graph = GRAPHS[kind]()
    other = read_graph(nx.cycle_graph(graph.n_nodes)).adjacency
    sampler = Sampler(graph, [graph.adjacency, other], 30_000)
    pairs, counts = np.unique(sampler.draw(np.random.default_rng(0)), axis=0, return_counts=True)
    assert np.array_equal(pairs, graph.pairs.all_open())
    rate = sampler.rate(pairs, Threads())
    errors = (counts - rate) / np.sqrt(rate)
    assert abs(errors.mean()) < 0.2
    assert errors.std() < 1.2


def test_weights_of_distinct_pairs_add_up_to_all_pairs():
    graph = read_graph(nx.powerlaw_cluster_graph(400, 4, 0.5, seed=0))
    sampler = Sampler(graph, [graph.adjacency], 10_000)
    pairs = graph.pairs.distinct(sampler.draw(np.random.default_rng(0)))
    assert np.sum(1 / sampler.chance(pairs, Threads())) == pytest.approx(graph.pairs.n_open, 0.02)
