from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from pulink import InputError, Recommender
from pulink.evaluation.ndcg import best_of_each
from pulink.recommender import ridge, shortlist
from pulink.recommender.features import ItemWeights
from pulink.recommender.histories import Histories, ratings_graph
from pulink.recommender.neighbours import transitions
from pulink.recommender.summary import summarise
from pulink.threads import Threads

RATED = ["predicted_rating", "rating_low", "rating_high"]


@pytest.fixture(scope="module")
def model(table):
    return Recommender().fit(table)


@pytest.fixture(scope="module")
def lists(model):
    return model.recommend()


def verdict(model):
    return " ".join(summarise(model.graph_, model.validate())["verdict"])


def test_features_are_products_of_histories_and_item_weights(graph, monkeypatch):
    monkeypatch.setattr(ridge, "MOST_ITEMS", 100)
    pairs = np.random.default_rng(0).permutation(graph.pairs.all_open())[:3000]
    found = ItemWeights(graph, np.random.default_rng(0)).columns(pairs, Threads())
    histories = Histories(graph, 0)
    ease, head = np.zeros((histories.n_items,) * 2), ridge.head(histories)
    ease[np.ix_(head, head)] = ridge.ease(ridge.gram(histories, head), 500)
    rated = histories.matrix(histories.recency(8)).toarray()
    rated /= rated.sum(axis=1, keepdims=True)
    for name, weights in ("ease", ease), ("transitions", transitions(histories).toarray()):
        expected = (rated @ weights.T)[tuple(histories.numbered(pairs).T)]
        assert found[f"{name}_last_8"] == pytest.approx(expected, abs=1e-6)


def test_each_user_gets_their_best_unrated_items(model, lists, table):
    assert list(lists) == ["user", "rank", "item", "score", *RATED]
    assert lists["rank"].tolist() == [*range(1, 11)] * 120
    assert lists.merge(table).empty
    pairs = model.graph_.pairs.all_open()
    best = pairs[best_of_each(pairs, model.score_pairs(pairs), 10)]
    assert (lists["item"] == model.graph_.ids[best[:, 1]]).mean() > 0.98
    assert len(model.recommend(1000, users=[7])) == 150 - 15


def test_ratings_are_predicted_on_the_users_own_scale(table, lists):
    even = lists["item"].astype(int) % 2 == 0
    assert lists.groupby(even)["predicted_rating"].mean().tolist() == pytest.approx([2, 4], abs=0.3)
    assert lists["predicted_rating"].between(lists["rating_low"], lists["rating_high"]).all()
    rescaled = Recommender().fit(table.assign(rating=5 * table["rating"] - 15)).recommend()
    assert rescaled[RATED].to_numpy() == pytest.approx(5 * lists[RATED].to_numpy() - 15, abs=1e-4)


def test_rows_depend_on_no_order_thread_count_or_other_user(model, lists, table):
    again = Recommender(n_jobs=2).fit(table[::-1]).recommend()
    pd.testing.assert_frame_equal(again, lists, check_exact=True)
    own = lists[lists["user"] == "7"].reset_index(drop=True)
    pd.testing.assert_frame_equal(model.recommend(users=["7"]), own, check_exact=True)


def test_the_test_finds_the_order_of_a_series(model):
    validation = model.validate()
    metrics, errors = validation.metrics, validation.ratings
    assert validation.by_time and (validation.users, validation.hidden) == (120, 360)
    assert metrics.loc[["chance", "popularity", "ease"], "outcome"].eq("ahead").all()
    assert metrics.at["chance", "precision_at_10"] == pytest.approx(3 / (150 - 12))
    assert errors["rmse"] == pytest.approx(np.sqrt(2 / 3), abs=0.15)
    assert errors["interval_coverage"] > 0.85


def test_random_choices_earn_no_claim(table):
    items = np.random.default_rng(0).integers(150, size=len(table))
    noise = table.assign(item=items).drop_duplicates(["user", "item"]).drop(columns="rating")
    assert "no better than chance" in verdict(Recommender().fit(noise))


@pytest.mark.parametrize("same", [{}, {"time": 5, "rating": 1}], ids=["absent", "constant"])
def test_times_and_ratings_are_optional(table, same):
    model = Recommender().fit(table[["user", "item"]].assign(**same))
    assert list(model.recommend()) == ["user", "rank", "item", "score"]
    words = verdict(model)
    assert "a random fifth" in words and "not a forecast" in words
    assert "no better than chance" not in words


def test_items_beyond_the_regressions_are_recommended_as_well(table, monkeypatch):
    monkeypatch.setattr(ridge, "MOST_ITEMS", 20)
    monkeypatch.setattr(shortlist, "SHORTEST", 1)
    gains = Recommender().fit(table.drop(columns="rating")).validate().metrics["ndcg_at_10"]
    assert gains["pulink"] > 0.85 * gains["similar_items"] > 2 * gains["recent_ease"]


def test_a_few_users_get_lists_that_cannot_be_checked(table, tmp_path):
    few = table[table["user"].astype(int) < 15].assign(item=lambda t: t["item"].astype(int) % 50)
    pd.concat([few, few[:2]]).to_csv(tmp_path / "few.csv", index=False)
    model = Recommender().fit(tmp_path / "few.csv")
    assert model.graph_.notes[0].startswith("few.csv: dropped 2 ratings")
    assert len(model.recommend(3)) == 45
    assert "cannot be checked" in verdict(model)


def test_mistakes_are_named(model, table):
    full = pd.DataFrame({"user": [1, 1, 2, 2], "item": [1, 2, 1, 2]})
    one_sided = replace(ratings_graph(full), n_left=None)
    for call, message in [
        (lambda: model.recommend(0), "at least 1"),
        (lambda: model.recommend(users=["nobody"]), "nobody"),
        (lambda: model.score_pairs(np.array([[0, 1]])), "a user and an item"),
        (lambda: Recommender().fit(table.drop_duplicates("user")), "too little to learn"),
        (lambda: Recommender().fit(full), "every user has rated every item"),
        (lambda: Recommender().fit(one_sided), "bipartite"),
    ]:
        with pytest.raises(InputError, match=message):
            call()
