import re

import pandas as pd
import pytest

from pulink import InputError, read_ratings
from pulink.papers.ratings.swings import user_range_sums

ROWS = [["1", "007", 4.0], ["2", "007", 2.5], ["1", "7", 1.0]]


@pytest.fixture
def read(tmp_path):
    def read(text, **columns):
        path = tmp_path / "ratings.csv"
        path.write_bytes(text.encode())
        return read_ratings(path, columns=columns)

    return read


@pytest.mark.parametrize(
    "text",
    [
        "1\t007\t4\t30\n2\t007\t2.5\t20\n1\t7\t1\t10\n",
        "1::007::4::30\n2::007::2.5::20\n1::7::1::10\n",
        "userId,movieId,rating,timestamp\n1,007,4.0,30\n2,007,2.5,20\n1,7,1.0,10\n",
        "1 007 4\n2 007 2.5\n1.0 7.0 1",
        ",1,007,4,\n,2,007,2.5,\n,1,7,1,\n",
        "\ufeffMy ratings\r\n\r\nUSER;Item;Stars\r\n1;007;4\r\n;;\r\n2;007;2,5\r\n1;7;1\r\n",
        ',Rating,note,Movie ID,User ID\n0,4,"fine, really",007,1\n1,2.5,,007,2\n2,1,,7,1\n',
        "user_id:token\titem_id:token\trating:float\n1\t007\t4\n2\t007\t2.5\n1\t7\t1\n",
        "Rating (1-5),User [id],Item\n4,1,007\n2.5,2,007\n1,1,7\n",
        "Nutzer;Film;Bewertung\n1;007;4\n2;007;2,5\n1;7;1\n",
        "user,shop,item,play_count\n1,9,007,4\n2,9,007,2.5\n1,8,7,1\n",
        "user,item,rating,features\n1,007,4,.1,.2\n2,007,2.5,.3,.4\n1,7,1,.5,.6\n",
        "taster,wine,score\n1,007,4,\n2,007,2.5,\n1,7,1,\n",
    ],
)
def test_layouts_give_the_same_ratings(read, text):
    assert read(text)[["user", "item", "rating"]].to_numpy().tolist() == ROWS


@pytest.mark.parametrize(
    ("header", "columns"),
    [
        ("a,b,c,d\n", {"user": "C", "item": "b", "rating": "a"}),
        ("a,b,c,d\n", {"user": 3, "item": 2, "rating": 1}),
        ("", {"user": 3, "item": 2, "rating": 1}),
        ("liking,item,user,date\n", {"rating": "liking", "time": None}),
    ],
)
def test_columns_can_be_chosen(read, header, columns):
    assert read(header + "4,007,1,x\n2.5,007,2,x\n1,7,1,x\n", **columns).to_numpy().tolist() == ROWS


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("a,x,1\nb,x,5\na,x,2\n", [5, 2]),
        ("a,x,1,100\nb,x,5,7\na,x,2,99\n", [1, 5]),
        ("a,x,1,2024-01-02\nb,x,5,2024-01-01\na,x,2,2024-01-02T00:30+01:00\n", [1, 5]),
    ],
)
def test_the_latest_rating_of_a_cell_is_kept(read, text, kept):
    with pytest.warns(UserWarning, match="dropped 1 ratings"):
        assert read(text)["rating"].tolist() == kept


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("user,item,rating\n1,2,3\n\n1,3,good\n", "line 4: the rating 'good' is not"),
        ("user,item,rating\n1,2,3\n1,3\n", "line 3: the rating '' is not"),
        ("1,2,bad\n1,3,4\n", "line 1: the rating 'bad'"),
        ("1,2,3\n1,3,1e999\n", "line 2: the rating"),
        ("1,2,3\n1,3,1e300\n", r"line 2: the rating '1e300' is beyond ±1e\+15"),
        ("user,item,rating\n1,2,-2e15\n1,3,1e15\n", "line 2: the rating '-2e15' is beyond"),
        ("user,Up,Heat,Jaws\na,5,,3\nb,,4e38,\n", "line 3: the rating '4e38' is beyond"),
        ("\t2\t3\t99\n1\t3\t4\t98\n1\t4\t4\t97\n", "cannot tell which"),
        ("1,2,3\n,3,4\n", "line 2: the user is missing"),
        ("user,item,rating\n1,2,3\n1,3,3,5\n", "line 3: this row has 4 cells"),
        ("1;2;3\n1;3;1,250\n", "line 2: '1,250' in column 3 may be thousands"),
        ("user,item,rating,date\n1,2,3,01/02/2024\n", "line 2: .* day first"),
        ("ann,up,good\nbo,up,4\n", "line 1: the rating 'good'"),
        ("1,2,3,4,5\n1,3,3,4,5\n", "cannot tell which"),
        ("user,item,rating,note\n1,2,3,5,fine\n1,3,4,0,good\n", "line 2: this row has 5 cells"),
        ("user_id,anime_id,category_id\n1,2,3\n", "is the rating"),
        ("user,item\n1,2\n", "is the rating"),
        ("user,item,rating,score\n1,2,3,4\n", "2 columns could hold the rating"),
        ("user,item,rating\n", "no ratings"),
    ],
)
def test_faults_are_named(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"user": "who"}, "'who'"),
        ({"user": 4}, "column '4'"),
        ({"user": 1, "item": 1}, "two roles"),
    ],
)
def test_wrong_choices_are_named(read, columns, message):
    with pytest.raises(InputError, match=message):
        read("user,item,rating\n1,2,3\n", **columns)


def many(form):
    cells = [(user, item) for user in range(1, 41) for item in range(1, 31) if (user + item) % 3]
    rows = (
        form.format(u=u, i=i, r=1 + u * i % 5, fine=(u * i % 97) / 10, t=10**9 + 7 * k)
        for k, (u, i) in enumerate(cells)
    )
    return "\n".join(rows)


@pytest.mark.parametrize("form", ["{u},{i},{t},{r}", "{r},{u},{i}", "{u},{r},{i}", "{u},{i},{t}"])
def test_ids_and_times_are_not_taken_for_ratings(read, form):
    with pytest.raises(InputError, match="column 3 looks more like ids or times"):
        read(many(form))


def test_varied_whole_ratings_need_only_be_named(read):
    assert read(many("{u},{i},{t}"), user=1, item=2, rating=3).rating.min() == 10**9


@pytest.mark.parametrize("top", ["", "0 1 2\n", "%%MatrixMarket matrix coordinate\n40 30 800\n"])
def test_a_header_of_numbers_is_no_rating(read, top):
    ratings = read(top + many("{u} {i} {fine}"))
    assert (len(ratings), ratings.rating.max()) == (800, 9.6)


def test_range_sums_follow_time(read):
    table = user_range_sums(read("a,x,1,10\na,y,1,30\nb,x,2,5\na,z,4,20\n")).set_index("user")
    assert table.loc["a"].tolist() == [3, 9, 3]
    assert table.loc["b", "range_sum"] == 0


@pytest.mark.parametrize(
    "text",
    [
        "userId,007,7,8\n1,4,1,\n2,2.5,,NA\n",
        ";007;7;8\n1;4;1;\n2;2,5;;\n",
        "movie,1,2,3\n007,4,2.5,\n7,1,,\n",
    ],
)
def test_a_user_by_item_matrix(read, text):
    assert sorted(read(text).to_numpy().tolist()) == sorted(ROWS)


def test_zeros_are_unrated_only_in_a_matrix_without_empty_cells(read):
    with pytest.warns(UserWarning, match="zeros for unrated"):
        assert read("user,Up,Heat,Jaws\na,5,0,3\nb,0,4,0\n").rating.tolist() == [5, 3, 4]
    assert read("user,Up,Heat,Jaws\na,5,0,\nb,,4,\n").rating.tolist() == [5, 0, 4]


@pytest.mark.parametrize(
    ("text", "columns", "roles"),
    [
        ("a,x\nb,x\n", {}, []),
        ("user,item\na,x\nb,x\n", {}, []),
        ("user,item,timestamp\na,x,1\nb,x,2\n", {}, ["time"]),
        ("a,x,1\nb,x,2\n", {}, ["rating"]),
        ("a,x,1\nb,x,2\n", {"rating": None, "time": None}, []),
        ("a,x,1\nb,x,2\n", {"time": 3}, ["time"]),
        ("a,x,5,1\nb,x,4,2\n", {"rating": None}, ["time"]),
        ("user,item,rating\na,x,1\nb,x,2\n", {"rating": None}, []),
    ],
)
def test_ratings_may_be_absent_where_they_are_not_needed(tmp_path, text, columns, roles):
    (path := tmp_path / "r.csv").write_text(text)
    found = read_ratings(path, columns=columns, need_ratings=False)
    assert list(found) == ["user", "item", *roles]
    assert found.user.tolist() == ["a", "b"]


def test_a_frame_with_dates():
    dates = pd.to_datetime(["2024-01-02", "2024-01-01"], utc=True)
    found = read_ratings(pd.DataFrame({"item": 7.0, "user": [1, 2], "stars": 3, "date": dates}))
    assert found.to_numpy().tolist() == [["1", "7", 3, dates[0]], ["2", "7", 3, dates[1]]]


@pytest.mark.parametrize(
    ("header", "form", "readings"),
    [
        ("userid,itemid,actiontype,timestamp\n", "{u},{i},buy,{t}", ["time"]),
        ("user,item,behaviour,timestamp\n", "{u},{i},{r},{t}", ["rating time", "time"]),
        ("user,item,score\n", "{u},{i},like", [""]),
        ("", "{u},{i},buy,{t}", ["time"]),
        ("", "{u},{i},{t}", ["time"]),
        ("", "{u},{i},{t},{r}", ["rating time", "time"]),
    ],
)
def test_each_offer_gives_its_reading(tmp_path, header, form, readings):
    (path := tmp_path / "log.csv").write_text(header + many(form))
    with pytest.raises(InputError) as error:
        read_ratings(path, need_ratings=False)
    offers = re.findall(r"--rating (?!and)\w+(?: --time \w+)?", str(error.value))
    for offer, roles in zip(offers, readings, strict=True):
        columns = {k: None if v == "none" else v for k, v in re.findall(r"--(\w+) (\w+)", offer)}
        found = read_ratings(path, columns=columns, need_ratings=False)
        assert list(found) == ["user", "item", *roles.split()] and len(found) == 800
        assert "time" not in found or found.time.min() == 10**9
        assert "rating" not in found or found.rating.max() == 5


def test_rows_can_be_chosen_and_repeats_kept(tmp_path):
    (path := tmp_path / "log.csv").write_text("user,item,event\na,x,buy\na,y,view\na,x,buy\n")
    found = read_ratings(path, need_ratings=False, keep_repeats=True, where="event=buy")
    assert found.to_numpy().tolist() == [["a", "x"], ["a", "x"]]
    assert found.attrs["notes"][0].endswith("user = user, item = item, event = condition.")


def test_a_missing_mark_may_be_an_id():
    table = pd.DataFrame({"user": ["ann", "None"], "item": ["Up", "Up"], "rating": [4, 5]})
    with pytest.raises(InputError, match="--skip-missing; if 'None' is an id, --no-skip-missing"):
        read_ratings(table)
    assert read_ratings(table, skip_missing=True).user.tolist() == ["ann"]
    assert read_ratings(table, skip_missing=False).user.tolist() == ["ann", "None"]


def test_a_number_is_one_id_however_it_is_spelled(tmp_path):
    (path := tmp_path / "r.csv").write_text("user,item,rating\n100000,1,5\n1e+05,2.0,4\n7,2,3\n")
    ratings = read_ratings(path)
    assert ratings["user"].tolist() == ["100000", "100000", "7"]
    assert ratings["item"].tolist() == ["1", "2", "2"]


@pytest.mark.parametrize(("time", "dated"), [(978300000, True), ("2020-01-31", True), (7, False)])
def test_the_layout_is_kept(tmp_path, time, dated):
    (path := tmp_path / "r.csv").write_text(f"time,item,user\n{time},a,x\n{time},b,y\n")
    attrs = read_ratings(path, need_ratings=False).attrs
    roles = {"time": 0, "item": 1, "user": 2}
    assert attrs["layout"] == {"names": list(roles), "roles": roles}
    assert attrs["dated"] is dated
