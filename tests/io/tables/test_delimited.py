import numpy as np
import pytest

from pulink.errors import InputError
from pulink.io.cells import to_numbers
from pulink.io.tables.read import read_table


def test_rows_keep_their_line_numbers(tmp_path):
    path = tmp_path / "t.csv"
    path.write_text('A title\n\n# a remark\nx;y;z\n;;\n"a;\nb"; 1 ;2,5\nc;2\nd;3;-1e2\n')
    table = read_table(path)
    assert table.lines.tolist() == [4, 6, 8, 9]
    assert table.row(1) == ["a;\nb", "1", "2,5"]
    assert (table.titles, table.comments) == (((1, "A title"),), ((3, "# a remark"),))
    np.testing.assert_array_equal(to_numbers(table.column(2)), [np.nan, 2.5, np.nan, -100])


@pytest.mark.parametrize("separator", ["::", " ", ";"])
def test_a_decimal_comma_is_no_separator(tmp_path, separator):
    path = tmp_path / "t.dat"
    path.write_text("1 2 3,5\n2 3 4,5\n".replace(" ", separator))
    assert read_table(path).row(1) == ["2", "3", "4,5"]


def test_a_file_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("pulink.io.tables.text.MAX_BYTES", 7)
    (path := tmp_path / "t.csv").write_text("a,b\nc,d\n")
    with pytest.raises(InputError, match="limit of 7 bytes"):
        read_table(path)


def test_an_empty_cell_among_numbers_keeps_its_place(tmp_path):
    (path := tmp_path / "t.tsv").write_text("1\t2\t5\n\t4\t3\n4\t\t2\n2\t3\t4\n")
    table = read_table(path)
    assert [table.row(1), table.row(2)] == [["", "4", "3"], ["4", "", "2"]]
