from itertools import combinations

import networkx as nx
import numpy as np
import pytest

from pulink.errors import InputError
from pulink.graph.baselines import classical_scores
from pulink.graph.statistics import describe
from pulink.io.networks.read import read_graph

GRAPHS = {
    "karate": nx.karate_club_graph(),
    "dense": nx.gnp_random_graph(50, 0.6, seed=0),
    "sparse, with isolated nodes": nx.gnm_random_graph(80, 70, seed=0),
    "star": nx.star_graph(6),
    "two cliques": nx.disjoint_union(nx.complete_graph(4), nx.complete_graph(5)),
}
each_graph = pytest.mark.parametrize("reference", GRAPHS.values(), ids=GRAPHS)


@each_graph
def test_statistics_match_networkx(reference):
    linked = reference.edge_subgraph(reference.edges)
    assert describe(read_graph(reference)) == pytest.approx(
        {
            "nodes": len(linked),
            "edges": len(linked.edges),
            "isolated": nx.number_of_isolates(reference),
            "average_degree": np.mean([degree for _, degree in linked.degree]),
            "clustering": nx.average_clustering(linked),
            "assortativity": nx.degree_assortativity_coefficient(linked),
        }
    )


def test_undefined_statistics_are_none():
    complete = read_graph(nx.complete_graph(5))
    assert describe(complete)["assortativity"] is None
    assert describe(complete.with_edges(complete.edges[:0]))["clustering"] is None


@each_graph
def test_scores_match_networkx(reference):
    pairs = list(combinations(reference, 2))
    scores = classical_scores(read_graph(reference), np.array(pairs))
    for name, score in {
        "degree_product": nx.preferential_attachment,
        "resource_allocation": nx.resource_allocation_index,
        "jaccard": nx.jaccard_coefficient,
        "adamic_adar": nx.adamic_adar_index,
    }.items():
        assert scores[name] == pytest.approx([value for *_, value in score(reference, pairs)])
    common = [len(nx.common_neighbors(reference, u, v)) for u, v in pairs]
    assert scores["common_neighbours"].tolist() == common


@each_graph
def test_a_score_depends_on_neither_direction_nor_company(reference):
    graph = read_graph(reference)
    pairs = np.array(list(combinations(reference, 2)))
    together = classical_scores(graph, np.tile(pairs, (4, 1)))
    for name, alone in classical_scores(graph, pairs[::7, ::-1]).items():
        assert np.array_equal(alone, together[name][: len(pairs) : 7])


@pytest.mark.parametrize("pairs", [[[0, 34]], [[-1, 0]], [0, 1]])
def test_pairs_outside_the_graph_are_refused(pairs):
    with pytest.raises(InputError, match="0 to 33"):
        classical_scores(read_graph(GRAPHS["karate"]), np.array(pairs))
