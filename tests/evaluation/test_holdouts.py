import networkx as nx
import numpy as np

from pulink import read_graph
from pulink.evaluation.holdouts import hide_edges, hide_share


def test_hiding_by_degree_takes_the_links_of_obscure_nodes():
    graph, rng = read_graph(nx.barabasi_albert_graph(300, 3, seed=0)), np.random.default_rng(0)
    even, obscure = (hide_share(graph, 0.2, rng, hiding) for hiding in ("random", "degree"))
    assert len(even.hidden) == len(obscure.hidden) == round(0.2 * len(graph.edges))
    assert obscure.observed.pairs.is_open(obscure.hidden).all()
    assert graph.degrees[obscure.hidden].mean() < 0.7 * graph.degrees[even.hidden].mean()


def test_a_link_is_warm_if_both_its_nodes_keep_one():
    holdout = hide_edges(read_graph(nx.path_graph(6)), np.array([0, 2]))
    assert holdout.warm.tolist() == [[2, 3]]
