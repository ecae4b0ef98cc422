"""The blocks for weights, times, direction and node data."""

from dataclasses import replace

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.neighbors import kneighbors_graph

from pulink import read_graph
from pulink.graph.data import Attribute
from pulink.predictor.features import nearest
from pulink.predictor.features.direction import Direction
from pulink.predictor.features.matrix import Features
from pulink.predictor.features.products import unit_rows
from pulink.predictor.features.similarity import pair_similarity
from pulink.predictor.features.weights import WeightedWalks
from pulink.predictor.ranking.ranker import suited
from pulink.predictor.training.folds import hidden_periods
from pulink.threads import Threads


def test_weighted_walks_match_matrix_algebra():
    graph = read_graph(nx.les_miserables_graph())
    pairs = graph.pairs.all_open()
    found = WeightedWalks(graph, graph.weights).columns("w", pairs, Threads())
    weights = graph.matrix(graph.weights).toarray()
    step = weights / weights.sum(axis=0)
    assert found["w_allocation"] == pytest.approx((step @ weights)[*pairs.T], rel=1e-4)
    assert found["w_paths_of_three"] == pytest.approx((step @ weights @ step.T)[*pairs.T], rel=1e-4)


def test_directed_paths_match_matrix_algebra():
    graph = read_graph(nx.gnm_random_graph(30, 150, 0, directed=True), directed=True)
    pairs = graph.pairs.all_open().astype(np.int32)
    found = Direction(graph, np.random.default_rng(0)).columns(pairs, Threads())
    out = np.zeros((30, 30))
    out[*graph.edges.T] = 1
    assert found["out_out"] == pytest.approx((out / graph.degrees @ out)[*pairs.T], rel=1e-4)
    assert found["in_out"] == pytest.approx((out.T / graph.degrees @ out)[*pairs.T], rel=1e-4)
    assert np.array_equal(found["reciprocates"], out.T[*pairs.T])


def test_events_after_a_cut_change_no_feature_of_its_window():
    rng = np.random.default_rng(0)
    rows = pd.DataFrame(rng.integers(40, size=(900, 2)), columns=["source", "target"])
    rows = rows.assign(time=np.arange(900), weight=rng.integers(1, 9, 900))
    graph = read_graph(rows, time="time", directed=True)
    window = hidden_periods(graph, None)[2].holdout
    later = graph.events.time > window.observed.events.time[-1]
    # The same links arrive, but they weigh more, come later, and old links are busier.
    changed = rows.copy()
    changed.loc[rows["time"] >= graph.events.time[later][0], ["time", "weight"]] *= 5
    changed = pd.concat([changed, rows[:50].assign(time=10_000)])
    other = hidden_periods(read_graph(changed, time="time", directed=True), None)[2].holdout
    first, second = (
        Features(one.observed, suited(graph), 0, Threads()).columns(window.hidden, Threads())
        for one in (window, other)
    )
    assert any(name.startswith("History") for name in first)
    for name in first:
        assert np.array_equal(first[name], second[name]), name


def test_words_are_compared_by_the_cosine_of_tf_idf():
    counts = sparse.random_array((34, 200), density=0.1, rng=0).tocsr().ceil()
    words = Attribute("words", "words", counts)
    graph = replace(read_graph(nx.karate_club_graph()), attributes=(words,))
    rows, pairs = TfidfTransformer().fit_transform(counts), graph.pairs.all_open()
    expected = (rows @ rows.T).toarray()[*pairs.T]
    assert pair_similarity(graph, pairs, Threads()) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize(("leaf", "recall"), [(1000, 1), (100, 0.9)])
def test_nearest_nodes_match_scikit_learn(monkeypatch, leaf, recall):
    monkeypatch.setattr(nearest, "LEAF", leaf)
    rows = unit_rows(np.random.default_rng(0).standard_normal((600, 4), np.float32))
    found = nearest.nearest(rows, rows, None, 5).toarray() > 0
    exact = kneighbors_graph(rows, 5, metric="cosine").toarray() > 0
    assert (found.sum(axis=1) == 5).all()
    assert found[exact].mean() >= recall
