from dataclasses import replace
from itertools import permutations, product

import numpy as np
import pytest

from pulink import Graph
from pulink.graph.related import Related, Relation
from pulink.predictor.features import relation_paths
from pulink.predictor.features.metapaths import Metapaths, related_neighbours, sum_of_paths
from pulink.predictor.features.relation_paths import STAY, Steps, heaviest_paths, path_weights
from pulink.predictor.ranking.named_paths import named_paths
from pulink.predictor.training.metapaths import with_metapaths
from pulink.threads import Threads


def with_relations(graph, n_outside, *relations, metapaths=()):
    outside = np.array([f"g{i}" for i in range(n_outside)], object)
    n, labels = graph.n_nodes + n_outside, np.full(n_outside, "", object)
    made = tuple(Relation(name, n, np.array(edges), **more) for name, edges, more in relations)
    chosen = np.array(metapaths, int).reshape(-1, 3)
    return replace(graph, related=Related(made, outside, labels, "treats", chosen))


def nodes(count):
    return np.arange(count).astype(str).astype(object)


@pytest.fixture(scope="module")
def tangle():
    """Six nodes and three outside ones, where many pairs are also related directly."""
    rng = np.random.default_rng(0)
    graph = Graph(nodes(6), np.argwhere(np.triu(rng.random((6, 6)) < 0.4, 1)))
    one, other = (np.argwhere((rng.random((9, 9)) < 0.3) & ~np.eye(9, dtype=bool)) for _ in "ab")
    weights = rng.uniform(1, 5, len(other))
    second = ("b", other, {"directed": True, "weights": weights})
    return with_relations(graph, 3, ("a", one, {}), second, metapaths=[(2, 4, 0)])


def dense_steps(graph):
    found = {}
    for number, one in enumerate(Steps(graph).relations):
        links = np.zeros((one.n_nodes, one.n_nodes))
        links[tuple(one.edges.T)] = 1 if one.weights is None else one.weights
        links = links if one.directed else np.maximum(links, links.T)
        found[2 * number] = links / np.sqrt(np.outer(links.sum(1), links.sum(0)).clip(1e-9))
        if one.directed:
            found[2 * number + 1] = found[2 * number].T
    return found


def all_paths(dense, metapath, u, v):
    steps = [dense[step] for step in metapath if step != STAY]
    inner = permutations(set(range(9)) - {u, v}, len(steps) - 1)
    return {
        middle: np.prod(
            [s[a, b] for s, a, b in zip(steps, (u, *middle), (*middle, v), strict=True)]
        )
        for middle in inner
    }


def test_paths_match_brute_force_and_visit_no_node_twice(tangle):
    steps, dense = Steps(tangle), dense_steps(tangle)
    pairs, total = np.array(list(permutations(range(6), 2))), 0
    for metapath in product(dense, [STAY, *dense], dense):
        expected = [all_paths(dense, metapath, u, v) for u, v in pairs]
        sums = np.array([sum(paths.values()) for paths in expected])
        found = path_weights(steps.matrices(metapath), pairs, Threads())
        assert found == pytest.approx(sums, 1e-5, 0)
        best = heaviest_paths(steps.matrices(metapath), pairs)[:, int(metapath[1] == STAY) :]
        for paths, middle in zip(expected, best, strict=True):
            assert paths.get(tuple(middle), 0) == pytest.approx(max(paths.values()), 1e-5)
        total += sums
    assert sum_of_paths(tangle, pairs, Threads()) == pytest.approx(total, 1e-5)


def test_a_pair_without_an_order_has_its_paths_from_either_end(tangle):
    pairs, block = tangle.pairs.all_open(), Metapaths(tangle, np.random.default_rng(0))
    forth, back = (block.columns(p, Threads())["2_4_0"] for p in (pairs, pairs[:, ::-1]))
    assert forth.any() and forth == pytest.approx(back)


def test_sampled_paths_of_busy_nodes_come_close():
    rng, n = np.random.default_rng(0), 1200
    edges = np.argwhere(np.triu(rng.random((n, n)) < 0.9, 1))
    steps = Steps(with_relations(Graph(nodes(n), edges[:1]), 0, ("dense", edges[1:], {})))
    assert np.diff(steps[2].indptr).min() > relation_paths.MOST_LAST_STEPS
    exact = steps[2][[0]] @ steps[2] @ steps[2]
    found = path_weights(steps.matrices((2, 2, 2)), np.array([[0, 5], [0, 9]]), Threads())
    assert found == pytest.approx(exact.toarray()[0, [5, 9]], 0.05)


def planted(rng, informative):
    """Drugs 0 to 199 treat diseases 200 to 249 of their own group, as are most genes they meet."""
    group = rng.integers(10, size=550)
    draws = rng.random((550, 550)) * rng.uniform(0.3, 3, 550)[:, None]
    near = draws < np.where(group[:, None] == group, 0.3, 0.005)
    graph = Graph(nodes(250), np.argwhere(near[:200, 200:250]) + np.array([0, 200]), 200)
    near = near if informative else draws < 0.03
    binds = np.argwhere(near[:200, 250:]) + np.array([0, 250])
    associates = np.argwhere(near[200:250, 250:]) + np.array([200, 250])
    noise = np.argwhere(np.triu(rng.random((200, 200)) < 0.05, 1))
    relations = ("binds", binds, {}), ("associates", associates, {}), ("noise", noise, {})
    return with_relations(graph, 300, *relations)


def test_telling_metapaths_are_chosen_and_random_ones_are_not():
    rng = np.random.default_rng(0)
    graph = with_metapaths(planted(rng, True), rng)
    assert sorted(graph.related.metapaths.tolist()) == [[0, 4, 4], [2, STAY, 4], [2, 2, 0]]
    for _ in range(5):
        assert not len(with_metapaths(planted(rng, False), rng).related.metapaths)


def test_related_neighbours_are_the_ends_of_related_paths():
    graph = Graph(nodes(4), np.array([[0, 3]]), 2)
    binds, associates = ("binds", [[0, 4], [1, 4]], {}), ("associates", [[2, 4]], {})
    graph = with_relations(graph, 1, binds, associates, metapaths=[(2, 2, 0)])
    assert np.argwhere(related_neighbours(graph.related).toarray()).tolist() == [[0, 1], [1, 0]]


@pytest.mark.parametrize(
    ("metapath", "pair", "words"),
    [
        ((2, STAY, 4), (1, 2), "binds SCN1A, which is associated with epilepsy"),
        ((2, STAY, 4), (2, 1), "zonisamide binds SCN1A, which is associated with epilepsy"),
        ((2, 2, 0), (1, 3), "binds SCN1A, and phenytoin binds SCN1A and treats pain"),
        ((6, STAY, 0), (1, 3), "phenytoin resembles zonisamide and treats pain"),
        ((2, STAY, 4), (1, 3), None),
    ],
)
def test_a_path_is_named_as_its_links_were_listed(metapath, pair, words):
    graph = Graph(
        np.array(["phenytoin", "zonisamide", "epilepsy", "pain"], object), np.array([[0, 3]]), 2
    )
    binds, associated = ("binds", [[0, 4], [1, 4]], {}), ("is associated with", [[4, 2]], {})
    graph = with_relations(
        graph, 1, binds, associated, ("resembles", [[0, 1]], {}), metapaths=[metapath]
    )
    graph = replace(graph, related=graph.related.labelled(["g0"], np.array(["SCN1A"])))
    assert named_paths(graph, np.array([pair]), graph.ids).tolist() == [words]
