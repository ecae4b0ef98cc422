import pandas as pd
import pytest

from pulink.io.ids import as_ids, find_ids
from pulink.io.tables.header import split_header
from pulink.io.tables.read import read_table


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("ann,red\nbob,blue\n", ()),
        ("zoe,red\nbob,blue\n", ()),
        ("id,colour\nann,red\nbob,blue\n", ("id", "colour")),
        ("wer,Alter\nann,3\nbob,4\n", ("wer", "Alter")),
        ("wer,seit\nann,2020-01-02\nbob,2021-03-04\n", ("wer", "seit")),
        (",ann,bob\nann,1,0.5\nbob,0.5,1\n", ("", "ann", "bob")),
        ("My friends\n\nid,age\nann,3\nbob,4\n", ("id", "age")),
        ("# name,colour\nann,red\nbob,blue\n", ("name", "colour")),
    ],
)
def test_the_header_of_a_table_with_known_ids(tmp_path, text, names):
    (path := tmp_path / "t.csv").write_text(text)
    table = split_header(read_table(path), ids=as_ids(["ann", "bob"]), id_columns=[0])
    assert (table.names, len(table)) == (names, 2)


def test_a_frame_becomes_text():
    frame = pd.DataFrame({"a": [1.0, None], "b": [" x", "y"], "c": [[1], [2]], 4: [7, 8]})
    table = split_header(read_table(frame))
    assert table.names == ("a", "b", "c", "4")
    assert [table.row(0), table.row(1)] == [["1", "x", "[...]", "7"], ["", "y", "[...]", "8"]]


def test_numbers_find_their_other_spellings():
    assert find_ids(as_ids(["1e+05", "3e3", "7"]), as_ids([7, 3000, 100000])).tolist() == [2, 1, 0]
    assert find_ids(as_ids([3000]), as_ids(["3e3", "1abc"])).tolist() == [-1]


def test_whole_floats_find_their_ids():
    asked, among = as_ids([1.0, "2.0", 3, "3.0", 4.5, "x"]), as_ids(["1.0", "2", "3.0", "3", "4.5"])
    assert find_ids(asked, among).tolist() == [0, 1, 3, 2, 4, -1]
