from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from pulink import InputError, Recommender
from pulink.evaluation.ndcg import best_of_each
from pulink.graph.kinds import without
from pulink.recommender import ridge
from pulink.recommender.features import matrix
from pulink.recommender.histories import ratings_graph
from pulink.recommender.reading import is_rating_scale
from pulink.recommender.summary import summarise

RATED = ["predicted_rating", "rating_low", "rating_high"]


def verdict(model):
    return " ".join(summarise(model.graph_, model.validate())["verdict"])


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


def test_the_test_finds_the_order_of_a_series(model, table):
    validation = model.validate()
    metrics, errors = validation.metrics, validation.ratings
    later = table[table["time"] > table["time"].max() - validation.period]
    assert validation.test == "last_period" and validation.hidden == len(later)
    assert validation.users == later["user"].nunique()
    assert metrics.loc[["chance", "popularity", "ease"], "outcome"].eq("ahead").all()
    counts = later.groupby("user").size()
    assert metrics.at["chance", "precision_at_10"] == pytest.approx(
        (counts / (135 + counts)).mean()
    )
    assert errors["rmse"] == pytest.approx(np.sqrt(2 / 3), abs=0.15)
    assert errors["interval_coverage"] > 0.85


def test_random_choices_earn_no_claim(table):
    items = np.random.default_rng(0).integers(150, size=len(table))
    noise = table.assign(item=items).drop_duplicates(["user", "item"]).drop(columns="rating")
    assert "Do not rely on these lists" in verdict(Recommender().fit(noise))


@pytest.mark.parametrize("same", [{}, {"time": 5, "rating": 1}], ids=["absent", "constant"])
def test_times_and_ratings_are_optional(table, same):
    model = Recommender().fit(table[["user", "item"]].assign(**same))
    assert list(model.recommend()) == ["user", "rank", "item", "score"]
    words = verdict(model)
    assert "a random fifth" in words and "not a forecast" in words
    assert "Do not rely" not in words


def test_items_beyond_the_regressions_are_recommended_as_well(table, monkeypatch):
    monkeypatch.setattr(ridge, "MOST_ITEMS", 20)
    monkeypatch.setattr(matrix, "SHORTEST", 1)
    gains = Recommender().fit(table.drop(columns="rating")).validate().metrics["ndcg_at_10"]
    assert gains["pulink"] > 0.85 * gains["similar_items"] > 2 * gains["recent_ease"]


def test_a_few_users_get_lists_that_cannot_be_checked(table, tmp_path):
    few = table[table["user"].astype(int) < 15].assign(item=lambda t: t["item"].astype(int) % 50)
    pd.concat([few, few[:2]]).to_csv(tmp_path / "few.csv", index=False)
    model = Recommender().fit(tmp_path / "few.csv")
    assert (
        model.graph_.notes[0].startswith("few.csv: comma") and "item: 2." in model.graph_.notes[1]
    )
    assert len(model.recommend(3)) == 45
    assert "cannot be checked" in verdict(model)


def test_an_item_bought_again_is_no_hit():
    random, rows = np.random.default_rng(0), []
    for user in range(100):
        staples = 200 + random.permutation(8)[:2]
        bought = [*staples, *random.permutation(200)[:8], *staples]
        rows += [(user, item, day) for day, item in enumerate(bought)]
    found = Recommender().fit(pd.DataFrame(rows, columns=["user", "item", "time"])).validate()
    assert found.outcome == "chance" and found.hidden <= 100


@pytest.mark.parametrize(
    ("draw", "is_scale"),
    [
        (lambda r: r.choice([1, 2, 3, 4, 5], 500, p=[0.06, 0.11, 0.27, 0.34, 0.22]), True),
        (lambda r: r.choice([1, 2, 3, 4, 5], 500, p=[0.5, 0.25, 0.12, 0.08, 0.05]), True),
        (lambda r: r.random(500) < 0.1, True),
        (lambda r: r.uniform(-10, 10, 500), True),
        (lambda r: r.normal(60, 9, 500).round(), True),
        (lambda r: r.lognormal(5, 1.5, 500).round(), False),
        (lambda r: r.integers(1, 5000, 500), False),
        (lambda r: r.geometric(0.6, 500), False),
        (lambda r: 1 + r.poisson(2, 500), False),
        (lambda r: r.exponential(3, 500), False),
    ],
)
def test_counts_and_amounts_are_no_rating_scale(draw, is_scale):
    assert is_rating_scale(draw(np.random.default_rng(0)).astype(float)) == is_scale


def test_play_counts_get_no_predicted_rating(table):
    plays = np.random.default_rng(0).lognormal(5, 1.5, len(table)).round()
    model = Recommender().fit(table[["user", "item"]].assign(plays=plays))
    assert list(model.recommend(1)) == ["user", "rank", "item", "score"]
    assert "look like counts" in model.graph_.notes[-1]


def test_node_tables_are_used_unless_computed_from_the_ratings():
    random = np.random.default_rng(0)
    shares = 1 / np.arange(5, 205)
    items = 5 * random.choice(200, (150, 5), p=shares / shares.sum()) + np.arange(150)[:, None] % 5
    table = pd.DataFrame(
        {"user": np.arange(150).repeat(5), "item": [f"i{i}" for i in items.ravel()]}
    )
    about = table.drop_duplicates()["item"].value_counts().reset_index(name="sales")
    about["genre"] = [f"genre {int(item[1:]) % 5}" for item in about["item"]]
    model = Recommender().fit(table, nodes=about)
    assert [attribute.name for attribute in model.graph_.attributes] == ["genre"]
    assert "Set aside the column 'sales'" in model.graph_.notes[-1]
    lists = model.recommend(30)
    assert (lists["item"].str[1:].astype(int) % 5 == lists["user"].astype(int) % 5).mean() > 0.9


def test_users_are_found_whatever_the_columns_are_called(graph):
    model = Recommender().fit(replace(without(graph, "weights", "time"), end_names=("who", "what")))
    assert model.recommend(1, users=[9, "3"])["user"].tolist() == ["9", "3"]


def test_mistakes_are_named(model, table):
    full = pd.DataFrame({"user": [1, 1, 2, 2], "item": [1, 2, 1, 2]})
    one_sided = replace(ratings_graph(full), n_left=None)
    for call, message in [
        (lambda: model.recommend(0), "at least 1"),
        (lambda: model.recommend(rank_by="luck"), "ease, recent_popularity or recent_ease"),
        (lambda: model.score_pairs(np.array([[0, 1]])), "a user and an item"),
        (lambda: Recommender().fit(table.drop_duplicates("user")), "too little to learn"),
        (lambda: Recommender().fit(full), "every user has rated every item"),
        (lambda: Recommender().fit(one_sided), "bipartite"),
    ]:
        with pytest.raises(InputError, match=message):
            call()
