from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
from scipy import sparse

from pulink.graph import baselines, paths
from pulink.graph.data import Events
from pulink.graph.graph import Graph
from pulink.threads import Threads

GRAPHS = {
    "karate": nx.karate_club_graph(),
    "dense": nx.gnp_random_graph(50, 0.6, seed=0),
    "in pieces": nx.gnm_random_graph(80, 70, seed=0),
    "bipartite": nx.bipartite.random_graph(30, 40, 0.1, seed=0),
}


def graph_of(reference):
    return Graph(np.arange(len(reference)), np.array(sorted(map(sorted, reference.edges))))


@pytest.mark.parametrize("reference", GRAPHS.values(), ids=GRAPHS)
def test_path_scores_match_networkx_and_the_formula(reference):
    graph = graph_of(reference)
    pairs = graph.pairs.all_open()
    scores = baselines.classical_scores(graph, pairs, Threads(2))
    visits = [
        nx.pagerank(reference, personalization={u: 1}, weight=None, tol=1e-9, max_iter=999)
        for u in reference
    ]
    expected = [visits[u][v] + visits[v][u] for u, v in pairs]
    assert scores["personalised_pagerank"] == pytest.approx(expected, rel=0.02, abs=3e-4)
    links = graph.adjacency.toarray()
    scaled = links / np.sqrt(np.maximum(graph.degrees, 1))
    assert scores["l3"] == pytest.approx((scaled @ scaled @ links)[*pairs.T], rel=1e-5)


def test_a_very_large_hub_is_sampled_without_bias():
    graph = graph_of(nx.complete_bipartite_graph(2, 2 * paths.MOST_NEIGHBOURS + 2))
    graph = graph.subset(np.arange(len(graph.edges)) > 0)
    wide = 2 * paths.MOST_NEIGHBOURS + 1
    l3 = baselines.classical_scores(graph, np.array([[0, 2]]))["l3"]
    assert l3 == pytest.approx([wide / np.sqrt(2 * (wide + 1))], rel=1e-3)


def test_recency_prefers_the_nodes_that_linked_last():
    graph = graph_of(nx.Graph([(0, 1), (1, 2), (3, 4), (4, 5)]))
    graph = replace(
        graph, events=Events(np.array([0, 2, 1, 3]), np.array([1, 1, 2, 2]), np.ones(4))
    )
    pairs, old = np.array([[0, 2], [2, 5]]), np.exp(-2 / (4 * baselines.MEMORY))
    scores = baselines.recency_scores(graph, pairs)
    assert scores["recent_degree_product"] == pytest.approx([old, 1])
    assert scores["recent_resource_allocation"] == pytest.approx([old / 2, 0])


def test_direction_scores_tell_the_two_ways_apart():
    graph = Graph(np.arange(4), np.array([[0, 1], [0, 2], [1, 3], [2, 3]]), directed=True)
    scores = baselines.direction_scores(graph, np.array([[0, 3], [3, 0], [1, 0]]))
    assert scores["out_in_degree_product"].tolist() == [4, 0, 0]
    assert scores["reciprocity"].argsort().tolist() == [1, 0, 2]


def test_the_five_most_similar_nodes_vote():
    graph = graph_of(GRAPHS["karate"])
    alike = np.random.default_rng(0).random((34, 34))
    votes = alike * (alike >= np.sort(alike)[:, [-5]])
    votes = votes / votes.sum(axis=1, keepdims=True) @ graph.adjacency
    pairs = graph.pairs.all_open()
    found = baselines.similar_nodes_vote(graph, sparse.csr_array(alike), pairs)
    assert found == pytest.approx((votes + votes.T)[*pairs.T])
