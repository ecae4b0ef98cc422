from itertools import combinations

import networkx as nx
import numpy as np
import pytest

from pulink import Graph, InputError, read_graph
from pulink.evaluation.splits import OBSERVED, TEST, make_splits

GRAPH = read_graph(nx.barabasi_albert_graph(80, 5, seed=0))


def unordered(pairs):
    return sorted(map(tuple, np.sort(pairs, axis=1).tolist()))


@pytest.mark.parametrize("seed", range(20))
def test_non_edges_agree_with_brute_force(seed):
    rng = np.random.default_rng(seed)
    n = rng.integers(2, 12)
    n_left = int(rng.integers(1, n)) if seed % 2 else None
    pairs = np.array([p for p in combinations(range(n), 2) if not n_left or p[0] < n_left <= p[1]])
    linked = rng.random(len(pairs)) < rng.random()
    graph = Graph(np.arange(n), pairs[linked], n_left)
    assert np.array_equal(graph.pairs.all_open(), pairs[~linked])
    sample = unordered(graph.pairs.sample(5, rng))
    assert len(set(sample)) == min(5, (~linked).sum())
    assert set(sample) <= set(unordered(pairs[~linked]))


def test_each_unordered_pair_is_tested_once_a_repeat_in_stratified_folds():
    splits = make_splits(GRAPH, pollution=0.25, repeats=2)
    assert unordered(splits.pairs) == list(combinations(range(80), 2))
    assert unordered(splits.pairs[splits.linked]) == unordered(GRAPH.edges)
    assert ((splits.roles == TEST).reshape(2, 3, -1).sum(axis=1) == 1).all()
    assert not np.array_equal(splits.roles[0], splits.roles[3])
    assert np.ptp([labels.sum() for labels in splits.test_labels()]) <= 1


def test_pairs_follow_one_node_order_that_is_not_the_ids():
    pairs = make_splits(GRAPH, pollution=0).pairs
    assert nx.is_directed_acyclic_graph(nx.DiGraph(pairs.tolist()))
    assert 0.3 < (pairs[:, 0] < pairs[:, 1]).mean() < 0.7


def test_pollution_is_a_share_or_a_count_and_levels_are_nested():
    none, count, share = (make_splits(GRAPH, pollution=level) for level in (0, 30, 0.4))
    assert none.hidden_counts().tolist() == [0, 0, 0]
    assert count.hidden_counts().tolist() == [30, 30, 30]
    assert share.hidden_counts().tolist() == [100, 100, 100]  # of 250 training edges
    assert np.array_equal(none.roles == TEST, share.roles == TEST)
    assert ((share.roles == OBSERVED) <= (count.roles == OBSERVED)).all()
    assert not (share.roles == OBSERVED)[:, ~share.linked].any()


def test_hiding_by_degree_spares_the_hubs():
    def observed_degree(hiding):
        fold = next(make_splits(GRAPH, pollution=0.5, hiding=hiding).folds())
        return GRAPH.degrees[fold.train[fold.observed]].prod(axis=1).mean()

    assert observed_degree("degree") > 1.2 * observed_degree("random")


def test_non_edges_and_folds_can_be_capped():
    splits = make_splits(GRAPH, pollution=0.1, non_edges=100, max_folds=1)
    assert ((~splits.linked).sum(), len(splits.roles)) == (100, 1)


@pytest.mark.parametrize(
    ("graph", "pollution", "message"),
    [(GRAPH, 9999, "must stay observed"), (read_graph(nx.complete_graph(9)), 0, "has 36 and 0")],
)
def test_impossible_splits_are_refused(graph, pollution, message):
    with pytest.raises(InputError, match=message):
        make_splits(graph, pollution=pollution)


def test_it_says_when_there_are_fewer_non_edges_than_asked():
    with pytest.warns(UserWarning, match=f"has {GRAPH.pairs.n_open:,} non-edges, not the 9,000"):
        make_splits(GRAPH, pollution=0.1, non_edges=9000)
