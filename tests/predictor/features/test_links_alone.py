"""The blocks that need only the links, against matrix algebra and networkx."""

import networkx as nx
import numpy as np
import pytest
from scipy import sparse
from sklearn.kernel_ridge import KernelRidge

from pulink import read_graph
from pulink.predictor.features.distances import Distances
from pulink.predictor.features.neighbourhoods import Neighbourhoods
from pulink.predictor.features.products import times, weighted_paths
from pulink.predictor.features.ridge import Ridge, cosines
from pulink.predictor.features.spectral import eigenpairs
from pulink.threads import Threads


def described(block, graph):
    pairs = graph.pairs.all_open().astype(np.int32)
    return block(graph, np.random.default_rng(0)).columns(pairs, Threads()), *pairs.T


@pytest.mark.parametrize("edges", [50, 110, 400])
def test_neighbourhoods_match_matrix_algebra(edges):
    graph = read_graph(nx.gnm_random_graph(40, edges, seed=edges))
    found, u, v = described(Neighbourhoods, graph)
    links, degrees = graph.adjacency.toarray().astype(float), np.maximum(graph.degrees, 1)
    step = links / degrees[:, None]
    cosine = links @ links / np.sqrt(np.outer(graph.degrees + 2, graph.degrees + 2))
    np.fill_diagonal(cosine, 0)
    votes = cosine**4 / ((cosine**4).sum(axis=1, keepdims=True) + 1e-30) @ links
    expected = {
        "common_neighbours": links @ links,
        "resource_allocation": links @ step,
        "paths_of_three": links @ step @ step,
        "mean_cosine_u": cosine @ links / degrees,
        "best_cosine_u": (cosine[:, :, None] * links).max(axis=1),
        "broad_vote_u": votes,
        "broad_vote_v": votes.T,
    }
    for name, matrix in expected.items():
        assert found[name] == pytest.approx(matrix[u, v], rel=1e-4), name


@pytest.mark.parametrize("density", [0.01, 0.3])
def test_weighted_paths_match_matrix_products(density):
    rng = np.random.default_rng(0)
    three = [sparse.random_array((150, 150), density=density, rng=rng).tocsr() for _ in range(3)]
    pairs = rng.integers(150, size=(3000, 2))
    found = weighted_paths(*three, pairs, Threads())
    terms = (three[0] @ three[1]).toarray()[pairs[:, 0]] * three[2].toarray()[pairs[:, 1]]
    assert found.two == pytest.approx((three[0] @ three[1])[*pairs.T], rel=1e-4)
    assert found.three == pytest.approx(terms.sum(axis=1), rel=1e-4)
    assert found.best == pytest.approx(terms.max(axis=1), rel=1e-4)


@pytest.mark.parametrize("width", [1, 32, 70])
def test_times_matches_scipy(width):
    rng = np.random.default_rng(width)
    matrix = sparse.random_array((50, 50), density=0.05, format="csr", rng=rng)
    vectors = rng.normal(size=(50, width))
    assert times(matrix, vectors) == pytest.approx(matrix @ vectors, abs=1e-5)


def test_eigenpairs_match_lapack():
    links = read_graph(nx.karate_club_graph()).adjacency
    values, vectors = eigenpairs(links.dot, 34, 128, np.random.default_rng(0))
    exact = np.sort(np.abs(np.linalg.eigvalsh(links.toarray())))[::-1]
    assert np.abs(values[:8]) == pytest.approx(exact[:8], rel=1e-3)
    assert vectors[:, :8].T @ vectors[:, :8] == pytest.approx(np.eye(8), abs=1e-3)


def test_landmarks_bound_the_shortest_path():
    graph = read_graph(nx.connected_watts_strogatz_graph(80, 4, 0.05, seed=0))
    found, u, v = described(Distances, graph)
    steps = nx.floyd_warshall_numpy(nx.from_scipy_sparse_array(graph.adjacency))[u, v]
    assert (found["at_least"] <= steps).all() and (steps <= found["at_most"]).all()
    assert np.mean(found["at_least"] == steps) > 0.5


def test_ridge_leaves_each_row_out():
    graph = read_graph(nx.karate_club_graph())
    found, u, v = described(Ridge, graph)
    links, rest = graph.adjacency.toarray(), np.arange(34) != 5
    kernel = cosines(links) ** 2
    ridge = KernelRidge(kernel="precomputed").fit(kernel[rest][:, rest], links[rest])
    expected = ridge.predict(kernel[5:6, rest])[0]
    assert found["round_1_u"][u == 5] == pytest.approx(expected[v[u == 5]], abs=1e-4)
