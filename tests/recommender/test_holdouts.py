import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import ndcg_score

from pulink.recommender.histories import Histories, ratings_graph
from pulink.recommender.holdouts import findable, hide_latest
from pulink.recommender.metrics import ndcg


def test_the_graph_holds_each_row_whatever_their_order(table, graph):
    rows = table.set_index(["user", "item"]).loc[list(map(tuple, graph.ids[graph.edges]))]
    assert np.array_equal(rows["rating"], graph.weights)
    assert np.array_equal(rows["time"], graph.first_times)
    assert list(graph.ids[:11]) == [str(user) for user in range(11)]
    assert np.array_equal(ratings_graph(table[::-1]).edges, graph.edges)


@pytest.mark.parametrize(("stop", "kept", "hidden"), [(1, 12, 3), (2 / 3, 8, 2)])
def test_each_users_latest_items_are_hidden(graph, stop, kept, hidden):
    holdout, times = hide_latest(graph, 0, stop), graph.first_times
    for user in range(graph.n_left):
        own = graph.edges[:, 0] == user
        in_order = graph.edges[own, 1][times[own].argsort()]
        seen, lost = (e[e[:, 0] == user, 1] for e in (holdout.observed.edges, holdout.hidden))
        assert set(seen) == set(in_order[:kept])
        assert set(lost) == set(in_order[kept : kept + hidden])


@pytest.mark.parametrize("times", [{}, {"time": 7}], ids=["no times", "tied times"])
def test_short_unordered_histories_lose_a_random_fifth(times):
    users = np.arange(3000).repeat(2)
    graph = ratings_graph(pd.DataFrame({"user": users, "item": np.tile([0, 1], 3000), **times}))
    holdout = hide_latest(graph, 0)
    assert not Histories(graph, 0).is_timed
    assert holdout.observed.degrees.min() == 1
    assert np.bincount(holdout.hidden[:, 1] - 3000) == pytest.approx([600, 600], abs=70)


def test_only_items_that_keep_a_rating_can_be_found():
    rows = [(user, item, item) for user in range(9) for item in (0, 1, 2, 3, 4 + max(user - 5, 0))]
    rows += [(9, 4, 0)]
    holdout = hide_latest(ratings_graph(pd.DataFrame(rows, columns=["user", "item", "time"])), 0)
    assert findable(holdout, 100, 0)[:, 0].tolist() == list(range(6))
    assert len(findable(holdout, 4, 0)) == 4


def test_ndcg_is_scikit_learns_and_gains_nothing_from_the_order_of_ties():
    random = np.random.default_rng(0)
    truth, scores = random.random((30, 40)) < random.random((30, 1)) ** 2, random.random((30, 40))
    pairs, tested = np.argwhere(np.ones_like(truth)), np.flatnonzero(truth.any(axis=1))
    hidden = np.argwhere(truth)
    expected = [ndcg_score(truth[[user]], scores[[user]], k=10) for user in tested]
    assert ndcg(hidden, pairs, scores.ravel()) == pytest.approx(expected)
    hidden_first, tied = pairs[np.argsort(~truth.ravel())], np.zeros(len(pairs))
    assert np.array_equal(ndcg(hidden, hidden_first, tied), ndcg(hidden, pairs, tied))
