import networkx as nx
import numpy as np
import pytest

from pulink import read_graph
from pulink.evaluation.holdouts import edge_blocks, edge_folds, hide_edges, hide_share


def test_hiding_by_degree_takes_the_links_of_obscure_nodes():
    graph, rng = read_graph(nx.barabasi_albert_graph(300, 3, seed=0)), np.random.default_rng(0)
    even, obscure = (hide_share(graph, 0.2, rng, hiding) for hiding in ("random", "degree"))
    assert len(even.hidden) == len(obscure.hidden) == round(0.2 * len(graph.edges))
    assert obscure.observed.pairs.is_open(obscure.hidden).all()
    assert graph.degrees[obscure.hidden].mean() < 0.7 * graph.degrees[even.hidden].mean()


def test_a_link_is_warm_if_both_its_nodes_keep_one():
    holdout = hide_edges(read_graph(nx.path_graph(6)), np.array([0, 2]))
    assert holdout.warm.tolist() == [[2, 3]]


def test_the_links_between_two_groups_of_twins_are_hidden_together():
    network = nx.disjoint_union_all(nx.complete_bipartite_graph(3, 4) for _ in range(50))
    graph, rng = read_graph(network), np.random.default_rng(0)
    folds = edge_folds(graph, 10, rng, edge_blocks(graph, rng))
    assert sorted(np.concatenate(folds)) == list(range(600))
    for rows in folds:
        _, counts = np.unique(graph.ids[graph.edges[rows, 0]].astype(int) // 7, return_counts=True)
        assert len(rows) == 60 and counts.mean() > 7  # at random it would be under 2


@pytest.mark.parametrize("in_blocks", [False, True])
def test_a_link_is_hidden_with_its_reverse_if_all_are_listed_both_ways(in_blocks):
    network = nx.gnm_random_graph(60, 300, seed=0).to_directed()
    graph, rng = read_graph(network, directed=True), np.random.default_rng(0)
    folds = edge_folds(graph, 10, rng, edge_blocks(graph, rng) if in_blocks else None)
    assert sorted(np.concatenate(folds)) == list(range(600))
    for observed, hidden in (hide_edges(graph, rows) for rows in folds):
        assert not observed.pairs.is_link(hidden[:, ::-1]).any()
