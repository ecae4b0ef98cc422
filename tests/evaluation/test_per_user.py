import numpy as np
import pandas as pd
import pytest

from pulink.evaluation.per_user import hide_latest, of_some_users
from pulink.recommender.histories import Histories, ratings_graph


@pytest.fixture(scope="module")
def graph():
    random = np.random.default_rng(0)
    rows = [(user, item) for user in range(30) for item in random.permutation(40)[:15]]
    return ratings_graph(
        pd.DataFrame(rows, columns=["user", "item"]).assign(time=random.random(450))
    )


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
    assert not Histories.of(graph, 0).is_timed
    assert holdout.observed.degrees.min() == 1
    assert np.bincount(holdout.hidden[:, 1] - 3000) == pytest.approx([600, 600], abs=70)


def test_only_items_that_keep_a_rating_can_be_found():
    rows = [(user, item, item) for user in range(9) for item in (0, 1, 2, 3, 4 + max(user - 5, 0))]
    rows += [(9, 4, 0)]
    holdout = hide_latest(ratings_graph(pd.DataFrame(rows, columns=["user", "item", "time"])), 0)
    assert of_some_users(holdout.warm, 100, 0)[:, 0].tolist() == list(range(6))
    assert len(of_some_users(holdout.warm, 4, 0)) == 4
