"""A live service: items come out, are in demand for a while, and fade."""

import numpy as np
import pandas as pd
import pytest

from pulink import Recommender
from pulink.recommender.histories import ratings_graph
from pulink.recommender.holdouts import training_windows


@pytest.fixture(scope="module")
def log():
    """Item i comes out at time i. Most users keep to odd or to even items."""
    random = np.random.default_rng(0)
    users, times = random.integers(200, size=3000), np.sort(random.uniform(60, 200, 3000))
    items = (times - random.exponential(25, 3000)).clip(0).astype(int)
    items -= ((items + users) % 2) * (random.random(3000) < 0.8)
    ratings = random.integers(1, 6, 3000)
    return pd.DataFrame({"user": users, "item": items, "rating": ratings, "time": times})


@pytest.fixture(scope="module")
def model(log):
    return Recommender().fit(log.drop(columns="rating"))


def test_the_test_is_at_one_date_and_recent_popularity_is_the_rival(model):
    found = model.validate()
    gains = found.metrics["ndcg_at_10"]
    assert found.test == "last_period" and found.period == pytest.approx(14, abs=4)
    assert gains["recent_popularity"] > 5 * gains["popularity"]
    assert gains["pulink"] > gains["recent_popularity"]


def test_lists_are_for_now_even_after_a_long_break(model):
    with pytest.warns(UserWarning, match="popular ones: 'nobody'"):
        lists = model.recommend(users=["away", "nobody", 7], history={"away": [20, 22, 30]})
    assert lists.astype({"item": int}).groupby("user")["item"].median().min() > 170


@pytest.mark.parametrize("rank_by", [None, "ease"])
def test_a_user_without_a_history_gets_what_is_popular_now(model, rank_by):
    with pytest.warns(UserWarning, match="popular ones: 'nobody'"):
        lists = model.recommend(history={"nobody": [], "ann": [20]}, rank_by=rank_by)
    assert lists["user"].tolist() == ["nobody"] * 10 + ["ann"] * 10
    assert lists["item"][:10].astype(int).median() > 170


def test_no_event_after_a_cut_reaches_what_is_seen_from_it(log):
    windows = training_windows(ratings_graph(log), 0)
    assert len(windows) == 8  # periods only, as users come back
    for (observed, hidden), _ in windows:
        before = log[log["time"] <= observed.events.time[-1]]
        latest = before.drop_duplicates(["user", "item"], keep="last").set_index(["user", "item"])
        seen = [*map(tuple, observed.ids[observed.edges].astype(int))]
        assert len(observed.events.time) == len(before) and len(seen) == len(latest)
        assert observed.weights.tolist() == latest.loc[seen, "rating"].tolist()
        assert not latest.index.isin([*map(tuple, observed.ids[hidden].astype(int))]).any()


def test_users_who_never_come_back_are_tested_on_their_last_fifth(table):
    in_turn = table.assign(time=table["time"] + 100_000 * table["user"].astype(int))
    found = Recommender().fit(in_turn.drop(columns="rating")).validate()
    assert (found.test, found.users, found.hidden) == ("last_fifth", 120, 360)
    assert found.metrics.at["popularity", "outcome"] == "ahead"
