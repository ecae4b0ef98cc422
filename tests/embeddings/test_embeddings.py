"""What all five embeddings promise."""

from functools import partial

import networkx as nx
import numpy as np
import pytest
from scipy.spatial.distance import cdist

from pulink import LINE, SDNE, DeepWalk, Graph, GraphFactorisation, InputError, Node2Vec

METHODS = {
    "sdne": partial(SDNE, hidden=64, steps=60),
    "deepwalk": DeepWalk,
    "node2vec": Node2Vec,
    "line": LINE,
    "line-first": partial(LINE, order="first"),
    "line-second": partial(LINE, order="second"),
    "gf": GraphFactorisation,
}
each_method = pytest.mark.parametrize("method", METHODS.values(), ids=METHODS)


def graph_of(n_nodes, edges):
    no_edges = np.empty((0, 2), int)
    return Graph(np.arange(n_nodes), no_edges).with_edges(np.array(edges, int).reshape(-1, 2))


KARATE = graph_of(34, nx.karate_club_graph().edges)


@each_method
def test_the_nearest_vector_lies_in_the_same_community(method):
    graph = graph_of(120, nx.planted_partition_graph(4, 30, 0.4, 0.01, seed=0).edges)
    vectors = method(dimension=16, random_state=0).fit_transform(graph)
    distances = cdist(vectors, vectors, "cosine")
    np.fill_diagonal(distances, np.inf)
    assert np.mean(distances.argmin(1) // 30 == np.arange(120) // 30) > 0.9


@each_method
def test_the_seed_alone_decides_the_vectors(method):
    model = method(random_state=1)
    first = model.fit(KARATE).embedding_
    assert np.array_equal(first, model.fit_transform(KARATE))
    assert not np.array_equal(first, method(random_state=2).fit_transform(KARATE))


@each_method
@pytest.mark.parametrize("n_nodes, edges", [(1, []), (5, []), (2, [0, 1]), (6, [1, 2, 2, 4])])
def test_isolated_nodes_share_one_finite_vector(method, n_nodes, edges):
    graph = graph_of(n_nodes, edges)
    vectors = method(dimension=7, random_state=0).fit_transform(graph)
    assert vectors.shape == (n_nodes, 7)
    assert vectors.dtype == np.float32
    assert np.isfinite(vectors).all()
    isolated = vectors[graph.degrees == 0]
    assert np.allclose(isolated, isolated[:1])


def test_a_file_gives_the_vectors_of_its_graph(tmp_path):
    path = tmp_path / "karate.txt"
    np.savetxt(path, KARATE.edges, fmt="%d")
    model = LINE(random_state=0)
    assert np.array_equal(model.fit_transform(path), model.fit_transform(KARATE))


@each_method
def test_divergence_is_an_error(method):
    with pytest.raises(InputError, match="diverged"):
        method(learning_rate=1e12, random_state=0).fit(KARATE)


@pytest.mark.parametrize(
    "method, name, value",
    [
        (DeepWalk, "dimension", 0),
        (DeepWalk, "dimension", 6.5),
        (DeepWalk, "walk_length", 1),
        (DeepWalk, "window", True),
        (DeepWalk, "random_state", -1),
        (Node2Vec, "n_walks", "10"),
        (Node2Vec, "p", 0),
        (Node2Vec, "q", float("inf")),
        (LINE, "order", 3),
        (LINE, "dimension", 1),
        (GraphFactorisation, "penalty", -1),
        (GraphFactorisation, "learning_rate", float("nan")),
        (SDNE, "alpha", None),
        (SDNE, "device", "gpu"),
    ],
)
def test_a_bad_setting_is_named(method, name, value):
    with pytest.raises(InputError, match=f"{method.__name__}'s {name} must be .*, not {value!r}"):
        method(**{name: value}).fit(KARATE)


def test_factorisation_ends_where_its_loss_is_flat():
    model = GraphFactorisation(dimension=4, penalty=0.5, epochs=3000, random_state=0)
    z, links = model.fit_transform(KARATE), KARATE.adjacency.toarray()
    gradient = 0.5 * z - (links * (1 - z @ z.T)) @ z
    assert np.abs(gradient).max() < 0.02 * np.abs(z).max()


def test_only_second_order_line_likens_unlinked_nodes_with_the_same_neighbours():
    graph = graph_of(6, nx.complete_bipartite_graph(3, 3).edges)
    first = LINE(order="first", negatives=1, random_state=0).fit_transform(graph)
    second = LINE(order="second", random_state=0).fit_transform(graph)
    assert first[0] @ first[3] > first[0] @ first[1]
    assert second[0] @ second[1] > 0.9 > second[0] @ second[3]
