import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import cdist

from pulink.imbalance import clusters
from pulink.imbalance.clusters import NOISE, find_clusters, natural_neighbors
from pulink.imbalance.neighbors import nearest_neighbors

properties = settings(derandomize=True, deadline=None, max_examples=60)


@st.composite
def clouds(draw):
    """Distinct points on a grid: a coarse one makes many distances tie."""
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    shape = draw(st.sampled_from([2, 3, 9, 40, 128, 129, 700])), draw(st.integers(1, 9))
    points = np.round(random.normal(size=shape) * draw(st.sampled_from([1, 4, 10_000])))
    points[0] += 0.5  # so that at least two differ
    return random.permutation(np.unique(points, axis=0))


def ranked(points):
    distances = cdist(points, points, "sqeuclidean")
    np.fill_diagonal(distances, np.inf)
    return np.argsort(distances, kind="stable")[:, :-1]


@properties
@given(clouds(), st.integers(1, 150))
def test_neighbors_match_brute_force(points, k):
    expected = ranked(points)[:, :k]
    assert np.array_equal(nearest_neighbors(points, expected.shape[1]), expected)


@properties
@given(clouds())
def test_clusters_match_brute_force(points):
    order, everyone = ranked(points), range(len(points))
    orphans = [len(points)]
    for s in everyone[1:]:
        orphans.append(len(points) - len(set(order[:, :s].flat)))
        if orphans[-1] in (0, orphans[-2]):
            break
    near = order[:, :s].tolist()
    core = [(order[:, :s] == point).sum() >= s for point in everyone]
    partners = [[y for y in near[x] if core[y] and x in near[y]] for x in everyone]
    graph = nx.Graph({x: partners[x] for x in everyone if core[x]})
    graph.add_edges_from((x, partners[x][0]) for x in everyone if partners[x] and not core[x])

    found = find_clusters(points)
    assert found.eigenvalue == s
    assert found.core.tolist() == core
    assert set(np.flatnonzero(found.labels == NOISE)) == set(everyone) - set(graph)
    groups = [np.flatnonzero(found.labels == at).tolist() for at in range(found.labels.max() + 1)]
    assert sorted(groups) == sorted(map(sorted, nx.connected_components(graph)))


@pytest.mark.parametrize("first_search", [0.1, 0.6])
def test_a_search_that_falls_short_is_widened(monkeypatch, first_search):
    points = np.random.default_rng(0).normal(size=(400, 6))
    expected = natural_neighbors(points)
    monkeypatch.setattr(clusters, "FIRST_SEARCH", first_search)
    assert expected.shape[1] > 6
    assert np.array_equal(natural_neighbors(points), expected)
