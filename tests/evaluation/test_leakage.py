from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
from scipy import sparse
from scipy.spatial.distance import cdist

from pulink import read_graph
from pulink.evaluation.leakage import without_derived
from pulink.graph.data import Attribute, Similarity
from pulink.graph.related import Related, Relation

NETWORKS = {
    "sparse": lambda seed: nx.gnm_random_graph(300, 600, seed),
    "bipartite": lambda seed: nx.bipartite.gnmk_random_graph(120, 180, 700, seed),
    "clustered": lambda seed: nx.powerlaw_cluster_graph(300, 3, 0.5, seed),
}


def graph_of(kind, seed=0):
    network = NETWORKS[kind](seed)
    network.remove_nodes_from(list(nx.isolates(network)))
    return read_graph(network)


def with_similarity(graph, values):
    values = np.maximum(values, values.T).clip(0)
    np.fill_diagonal(values, 0)
    if graph.n_left:  # of the first side alone
        values[graph.n_left :] = values[:, graph.n_left :] = 0
    return replace(graph, similarities=(Similarity("s", sparse.csr_array(values)),))


def with_attribute(graph, kind, values):
    if kind in ("category", "words"):
        values = sparse.csr_array(values)
    return replace(graph, attributes=(Attribute("a", kind, values),))


def kernel(a):
    return np.exp(-cdist(a, a, "sqeuclidean") / a.sum(axis=1).mean())


def nearest(values, count):
    return values * (values >= np.sort(values)[:, [-count]])


SIMILARITIES = {
    "interaction profile": kernel,
    "rounded": lambda a: kernel(a).round(2),
    "nearest only": lambda a: nearest(kernel(a), 10),
    "jaccard": lambda a: 1 - cdist(a > 0, a > 0, "jaccard"),
    "cosine": lambda a: (1 - cdist(a, a, "cosine")).round(4),
    "correlation": lambda a: np.corrcoef(a),
    "shared": lambda a: a @ a,
    "any shared": lambda a: 1.0 * (a @ a > 0),
    "resource allocation": lambda a: a / a.sum(axis=0) @ a,
    "closeness": lambda a: 1 / (1 + sparse.csgraph.shortest_path(a)),
    "restarts": lambda a: (walks := np.linalg.inv(np.eye(len(a)) - 0.85 * a / a.sum(0))) + walks.T,
    "katz": lambda a: np.linalg.inv(np.eye(len(a)) - 0.02 * a),
}
COLUMNS = {
    "degree": lambda network: dict(network.degree),
    "pagerank": nx.pagerank,
    "neighbour degree": nx.average_neighbor_degree,
    "betweenness": lambda network: nx.betweenness_centrality(network, 100, seed=0),
}
WEIGHTS = {
    "share": lambda u, v: 1 / u,
    "normalised": lambda u, v: (u * v) ** -0.5,
    "both shares": lambda u, v: 1 / u + 1 / v,
    "log product": lambda u, v: np.log1p(u * v),
}


def set_aside(graph):
    rest, found = without_derived(graph)
    assert bool(found) == (not rest.attributes and not rest.similarities and rest.weights is None)
    return [one.kind for one in found]


@pytest.mark.parametrize("network", NETWORKS)
@pytest.mark.parametrize("name", SIMILARITIES)
def test_similarities_of_the_links_are_set_aside(network, name):
    graph = graph_of(network)
    values = SIMILARITIES[name](graph.adjacency.toarray().astype(float))
    assert set_aside(with_similarity(graph, values)) == ["similarities"]


@pytest.mark.parametrize("network", NETWORKS)
@pytest.mark.parametrize("name", COLUMNS)
def test_columns_of_the_links_are_set_aside(network, name):
    graph = graph_of(network)
    values = COLUMNS[name](nx.from_scipy_sparse_array(graph.adjacency))
    column = np.array([[values[node]] for node in range(graph.n_nodes)], float)
    assert set_aside(with_attribute(graph, "numbers", column)) == ["attributes"]


@pytest.mark.parametrize("network", NETWORKS)
def test_rows_and_factors_of_the_matrix_are_set_aside(network):
    graph = graph_of(network)
    rows = graph.adjacency.toarray()
    hubs = np.eye(2)[1 * (graph.degrees > np.median(graph.degrees))]
    factors = np.linalg.svd(rows)[0][:, :16]
    for kind, values in [("words", rows), ("vector", factors), ("category", hubs)]:
        assert set_aside(with_attribute(graph, kind, values)) == ["attributes"], kind


@pytest.mark.parametrize("network", NETWORKS)
@pytest.mark.parametrize("name", WEIGHTS)
def test_weights_of_the_links_are_set_aside(network, name):
    graph = graph_of(network)
    weights = WEIGHTS[name](*graph.degrees[graph.edges].T.astype(float))
    assert set_aside(replace(graph, weights=weights)) == ["weights"]


def test_true_weights_as_shares_of_a_node_are_set_aside():
    graph = graph_of("bipartite")
    counts, nodes = np.random.default_rng(0).integers(1, 50, len(graph.edges)), graph.edges[:, 0]
    assert set_aside(replace(graph, weights=counts / np.bincount(nodes, counts)[nodes]))
    assert not set_aside(replace(graph, weights=1.0 * counts))


def test_the_other_columns_stay():
    graph, rng = graph_of("sparse"), np.random.default_rng(0)
    columns = np.column_stack([graph.degrees, rng.random(graph.n_nodes)])
    (kept,) = without_derived(with_attribute(graph, "numbers", columns))[0].attributes
    assert np.array_equal(kept.values, columns[:, 1:])


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("radius", [0.08, 0.2])
def test_the_true_causes_of_the_links_stay(radius, seed):
    """Links form between near nodes and between active ones, and their causes predict them well."""
    rng = np.random.default_rng(seed)
    places, activity = rng.random((300, 2)), rng.lognormal(0, 0.5, 300)
    distances, groups = cdist(places, places), (places * 4).astype(int) @ [1, 4]
    chances = np.outer(activity, activity) * (distances < radius) / 2
    upper = np.triu(rng.random((300, 300)) < chances, 1)
    graph = read_graph(sparse.csr_array(upper + upper.T))
    assert graph.n_nodes == 300
    graph = replace(
        with_similarity(graph, np.exp(-distances)),
        weights=1.0 + rng.poisson(3 * chances[*graph.edges.T]),
        attributes=(
            Attribute("numbers", "numbers", np.column_stack([places, activity])),
            Attribute("place", "vector", places),
            Attribute("group", "category", sparse.csr_array(np.eye(16)[groups])),
        ),
    )
    assert without_derived(graph) == (graph, [])


def test_true_data_stays_where_the_links_follow_it_exactly():
    network = nx.random_geometric_graph(1500, 0.06, seed=0)
    places = np.array([network.nodes[node]["pos"] for node in network])
    graph = with_similarity(read_graph(network), nearest(np.exp(-cdist(places, places)), 10))
    assert not set_aside(graph)
    graph = read_graph(nx.planted_partition_graph(5, 40, 0.6, 0.005, seed=0))
    assert not set_aside(with_attribute(graph, "category", np.eye(5).repeat(40, axis=0)))


def with_relations(graph, **relations):
    n = max(edges.max() for edges in relations.values()) + 1 + graph.n_nodes
    made = tuple(Relation(name, n, edges) for name, edges in relations.items())
    ids = np.full(n - graph.n_nodes, "", object)
    return replace(graph, related=Related(made, ids, ids, "links to"))


def test_related_networks_that_restate_the_links_are_set_aside():
    graph, rng = graph_of("bipartite"), np.random.default_rng(0)
    n, left, (u, v) = graph.n_nodes, graph.n_left, graph.edges.T
    a, records = graph.adjacency.toarray(), 2 * n + np.arange(len(u))
    some = rng.random(len(u)) < 0.7
    admitted, derived = without_derived(
        with_relations(
            graph,
            projection=np.argwhere(np.triu(a @ a, 1)[:left]),
            other_ids=np.column_stack([u, n + v]),
            prescribed=np.column_stack([u, records]),
            prescribed_for=np.column_stack([records, v]),
            true=np.column_stack([u[some], 5 * n + v[some] // 2]),
            noise=np.column_stack([np.arange(left - 1), np.arange(1, left)]),
        )
    )
    assert [one.name for one in admitted.related.relations] == ["true", "noise"]
    assert "the related network 'projection' as computed" in str(derived[0])


def test_paths_that_also_reach_unlinked_pairs_are_kept():
    graph = graph_of("bipartite")
    genes = graph.n_nodes + np.arange(len(graph.edges))
    binds, causes = (np.column_stack([ends, genes]) for ends in graph.edges.T)
    known = graph.subset(graph.edges[:, 0] > 5)
    assert not without_derived(with_relations(known, binds=binds, causes=causes))[1]
