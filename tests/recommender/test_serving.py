"""Lists for newer rows, exclusions, simple methods and saved models."""

import numpy as np
import pandas as pd
import pytest

from pulink import InputError, LinkPredictor, Recommender, RefitWarning
from pulink.recommender import persistence
from pulink.recommender.baselines import RecentEASE


def of(lists, user):
    return lists[lists["user"] == user].reset_index(drop=True)


def test_a_new_user_gets_the_list_of_a_known_one_with_the_same_rows(model, lists, table):
    found = model.recommend(history=of(table, "7").assign(user="twin"))
    assert found["user"].tolist() == ["twin"] * 10
    assert found["item"].tolist() == of(lists, "7")["item"].tolist()
    assert found["score"].tolist() == pytest.approx(of(lists, "7")["score"].tolist(), abs=1e-4)


def test_a_new_users_ratings_move_the_predicted_ones(table):
    generous = table.assign(rating=table["rating"] + 3 * (table["user"].astype(int) % 2))
    model, rows = (
        Recommender().fit(generous[generous["user"] > "11"]),
        generous[generous["user"] <= "11"],
    )
    rows = rows.sort_values("time")
    given = rows.groupby("user").head(10)
    found = model.recommend(150, history=given).merge(rows)
    assert np.std(found["predicted_rating"] - found["rating"]) < 1.15  # the noise alone is 0.82
    assert found["rating"].between(found["rating_low"], found["rating_high"]).mean() > 0.8


def test_newer_rows_move_a_known_user_on_and_change_nothing_else(model, lists):
    chosen = of(lists, "7")["item"][:4].tolist()
    with pytest.warns(UserWarning, match="unknown items in the history: 'unheard of'"):
        found = model.recommend(users=["7", "8"], history={7: [*chosen, "unheard of"]})
    assert not found["item"][:10].isin(chosen).any()
    pd.testing.assert_frame_equal(of(found, "8"), of(lists, "8"))
    pd.testing.assert_frame_equal(model.recommend(users="7"), of(lists, "7"))


def test_a_history_is_laid_out_like_the_ratings_or_names_its_columns(table, tmp_path):
    turned = table[["time", "item", "user"]]
    for name, rows in ("all", turned), ("new", of(turned, "7").assign(user=999)):
        rows.to_csv(tmp_path / f"{name}.csv", header=False, index=False)
    columns = {"user": 3, "item": 2, "time": 1, "rating": None}
    model = Recommender().fit(tmp_path / "all.csv", columns=columns)
    expected = model.recommend(users=[7])["item"]
    assert model.recommend(history=tmp_path / "new.csv")["item"].equals(expected)
    assert len(model.recommend(history=pd.DataFrame({"item": [3], "user": ["a"]}))) == 10


@pytest.fixture(scope="module")
def shop(table):
    """Its log has names and an order of its own, Unix times, and rows that `where` drops."""
    log = pd.DataFrame({"ware": table["item"], "who": table["user"], "stars": table["rating"]})
    log = log.assign(when=table["time"] + 1_700_000_000, action="buy")
    log.loc[:1, "action"] = "rent", "view"
    columns = {"user": "who", "item": "ware", "time": "when"}
    return Recommender().fit(log, columns=columns, where={"action": ["buy", "rent"]})


def written(folder, text):
    (folder / "rows.csv").write_text(text)
    return folder / "rows.csv"


@pytest.mark.parametrize(
    "text",
    [
        "who,ware\n999,30\n",
        "note\titem\tuser\nfine\t30\t999\n",
        "30,999\n",
        "action,who,ware\nbuy,999,30\nview,999,90\n",
        "user,item,action\n999,30,buy\n999,90,view\n",
    ],
)
def test_a_history_needs_only_the_users_and_the_items(shop, tmp_path, text):
    expected = shop.recommend(history=[(999, 30)])
    pd.testing.assert_frame_equal(shop.recommend(history=written(tmp_path, text)), expected)
    assert expected["item"].astype(int).between(20, 50).all()


def test_a_history_without_a_header_has_the_columns_of_the_ratings(shop, tmp_path):
    rows = "30,999,5,1700000900,buy\n90,999,1,1700000901,view\n"
    named = shop.recommend(history=written(tmp_path, "ware,who,stars,when,action\n" + rows))
    pd.testing.assert_frame_equal(shop.recommend(history=written(tmp_path, rows)), named)
    assert not named.equals(shop.recommend(history=[(999, 30)]))  # the rating counts


@pytest.mark.parametrize("text", ["", "\n", "who,ware\n", "user,item,action\n7,30,view\n"])
def test_a_history_without_choices_changes_nothing(shop, tmp_path, text):
    found = shop.recommend(users=7, history=written(tmp_path, text))
    pd.testing.assert_frame_equal(found, shop.recommend(users=7))


def test_a_history_on_another_clock_or_scale_does_not_pass_in_silence(shop, tmp_path):
    assert shop.graph_.events.dated
    with pytest.raises(InputError, match="plain numbers, but the model learned from dates"):
        shop.recommend(history=written(tmp_path, "who,ware,when\n999,30,17\n"))
    with pytest.warns(UserWarning, match="values of 1 to 5"):
        shop.recommend(history=written(tmp_path, "who,ware,stars\n999,30,9\n"))


@pytest.mark.parametrize(
    "text",
    ["{}", "ware\n{}\n", "ware,why\n{},sold out\n", "{},7\n", "ware,who,action\n{},7,view\n"],
)
def test_exclusions_are_read_in_any_layout_and_without_the_conditions(shop, tmp_path, text):
    first, second = shop.recommend(2, 7)["item"]
    for exclude in written(tmp_path, text.format(first)), [(7, first)]:
        assert shop.recommend(1, 7, exclude=exclude)["item"].tolist() == [second]


def test_exclusions_that_cannot_apply_are_named(model, tmp_path):
    with pytest.warns(UserWarning, match="unknown items in the exclusions: '999'"):
        model.recommend(1, 7, exclude=written(tmp_path, "999\n30\n"))
    with pytest.warns(UserWarning, match="unknown users in the exclusions: '140'"):
        model.recommend(1, 7, exclude=written(tmp_path, "140,141\n"))


@pytest.mark.parametrize("rank_by", [None, "popularity", "ease"])
def test_excluded_items_give_way_to_the_next_best(model, tmp_path, rank_by):
    def items(top, user="7", **options):
        return of(model.recommend(top, ["7", "8"], rank_by=rank_by, **options), user)[
            "item"
        ].tolist()

    best = items(5)
    (tmp_path / "items.csv").write_text(f"item\r\n{best[0]}\r\n{best[1]}\r\n")
    (tmp_path / "pairs.csv").write_text(f"user,item\n7,{best[0]}\n7,{best[1]}\n")
    (tmp_path / "empty.csv").write_text("")
    for exclude in best[:2], {7: best[:2]}, tmp_path / "items.csv", tmp_path / "pairs.csv":
        assert items(3, exclude=exclude) == best[2:]
    assert items(5, "8", exclude=tmp_path / "pairs.csv") == items(5, "8")
    assert items(5, exclude=tmp_path / "empty.csv") == best
    assert items(5, exclude=range(150)) == []


def test_a_simple_method_lists_as_the_baseline_scores(model, graph):
    found = model.recommend(users=["0"], rank_by="recent_ease")
    pairs = graph.pairs.all_open()
    scores = RecentEASE(by_date=True).fit(graph).score_pairs(pairs[pairs[:, 0] == 0])
    assert found["score"].tolist() == pytest.approx(np.sort(scores)[::-1][:10], abs=1e-6)


def test_nobody_asked_for_gives_no_rows(model, lists):
    assert list(model.recommend(users=[])) == list(lists) and model.recommend(users=[]).empty


def test_a_saved_model_gives_the_same_lists(model, lists, tmp_path, monkeypatch):
    model.save(path := tmp_path / "model.pulink")
    with monkeypatch.context() as patch:
        for name in "train", "fit_estimates":
            patch.setattr(f"pulink.recommender.model.{name}", None)
        pd.testing.assert_frame_equal(Recommender.load(path).recommend(), lists, check_exact=True)
    with pytest.raises(InputError, match=r"Recommender\.load"):
        LinkPredictor.load(path)
    monkeypatch.setattr(persistence, "same_logic", lambda *_: False)
    with pytest.warns(RefitWarning):
        pd.testing.assert_frame_equal(Recommender.load(path).recommend(), lists, check_exact=True)
