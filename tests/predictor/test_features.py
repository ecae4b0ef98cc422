import networkx as nx
import numpy as np
import pytest
from sklearn.kernel_ridge import KernelRidge

from pulink import read_graph
from pulink.predictor import local, spectral
from pulink.predictor.features import Features
from pulink.predictor.sampling import draw_sample
from pulink.threads import Threads


@pytest.mark.parametrize("seed", range(3))
def test_local_evidence_matches_matrix_algebra(seed):
    graph = read_graph(nx.gnm_random_graph(40, 50 + 60 * seed, seed))
    pairs = graph.pairs.all_open().astype(np.int32)
    found, _ = local.local_evidence(graph, pairs, Threads())
    links = graph.adjacency.toarray().astype(float)
    step = links / np.maximum(graph.degrees, 1)[:, None]
    likeness = links @ links / np.sqrt(np.outer(graph.degrees + 2, graph.degrees + 2))
    expected = {
        local.SHARED: links @ links,
        local.WALKS_2: links @ step,
        local.WALKS_3: links @ step @ step,
        local.LIKENESS: likeness @ links,
        local.BEST_LIKENESS: (likeness[:, :, None] * links).max(axis=1),
    }
    u, v = pairs.T
    for column, matrix in expected.items():
        assert found[:, 0, column] == pytest.approx(matrix[u, v], rel=1e-4)
        assert found[:, 1, column] == pytest.approx(matrix[v, u], rel=1e-4)


def test_eigenpairs_rebuild_a_small_graph():
    graph = read_graph(nx.karate_club_graph())
    values, vectors = spectral.eigenpairs(graph, np.random.default_rng(0))
    scale = (graph.degrees + graph.degrees.mean()) ** -0.5
    exact = np.linalg.eigvalsh(graph.adjacency.toarray() * np.outer(scale, scale))
    assert np.abs(values[:8]) == pytest.approx(np.sort(np.abs(exact))[::-1][:8], rel=1e-3)
    assert vectors[:, :8].T @ vectors[:, :8] == pytest.approx(np.eye(8), abs=1e-3)


def test_ridge_leaves_each_row_out():
    graph = read_graph(nx.karate_club_graph())
    links = graph.adjacency.toarray()
    likeness = spectral._cosines(links) ** 2
    rest = np.arange(34) != 5
    ridge = KernelRidge(kernel="precomputed").fit(likeness[rest][:, rest], links[rest])
    expected = ridge.predict(likeness[5:6, rest])[0]
    assert spectral.ridge_reconstructions(graph)[0][5] == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("network", [nx.karate_club_graph(), nx.davis_southern_women_graph()])
def test_each_pair_is_drawn_at_its_stated_rate(network):
    graph = read_graph(network)
    features = Features(graph, ridge=False, seed=0)
    sample = draw_sample(graph, features, graph.edges[:0], 30_000, 0, lambda _, x: x[:, 0])
    pairs, first, counts = np.unique(sample.pairs, axis=0, return_index=True, return_counts=True)
    assert np.array_equal(pairs, graph.pairs.all_open())
    errors = (counts - sample.rate[first]) / np.sqrt(sample.rate[first])
    assert abs(errors.mean()) < 0.2
    assert errors.std() < 1.2
