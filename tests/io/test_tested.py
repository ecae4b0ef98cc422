import re

import networkx as nx
import pytest

from pulink.errors import InputError
from pulink.io import tested
from pulink.io.networks.read import read_graph

PATH = read_graph(nx.path_graph(40))


@pytest.fixture
def write(tmp_path):
    def write(rows, header=""):
        lines = [header, *(",".join(map(str, row)) for row in rows)]
        (tmp_path / "found.csv").write_text("\n".join(lines), encoding="utf-8")
        return tmp_path / "found.csv"

    return write


def results(yes, no, count=30):
    return [(0, v, no if v % 3 else yes) for v in range(2, 2 + count)]


@pytest.mark.parametrize("header", ["", "bait,prey,outcome"])
@pytest.mark.parametrize(
    ("yes", "no"),
    [(1, 0), (1.0, -1.0), ("Positive", "NEG"), ("TRUE", "False"), ("+", "-"), ("hit", "no-hit")],
)
def test_results_however_spelled(write, header, yes, no):
    found = tested.tested_pairs(write(results(yes, no)[::-1], header), PATH)
    assert found.pairs.tolist() == [[0, v] for v in range(2, 32)]
    assert found.positive.tolist() == [v % 3 == 0 for v in range(2, 32)]


def test_one_positive_test_makes_a_pair_positive(write):
    rows = [(u, v, 1, result, "Not scored") for u, v, result in results("Positive", "Negative")]
    rows += [(2, 0, 1, "Negative", "Positive"), (1, 5, 2, "Not tested", ""), (0, 1, 1, "Positive")]
    found = tested.tested_pairs(write(rows, "source,target,freq,first,second"), PATH, ["first", 5])
    assert found.positive.tolist() == [v % 3 == 0 or v == 2 for v in range(2, 32)]
    for note in ("1 already a link", "want of a result: 1", "disagree: 1"):
        assert note in " ".join(found.notes)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (results(1, 0, 10), "3 positive and 7 negative"),
        (results("yes", "yes"), "30 positive and 0 negative"),
        ([*results("yes", "no"), (1, 5, "maybe")], "line 32: 'maybe' is no result"),
        (results(0.9, 0.2), "no column of results"),
        (
            [(*row, row[1] % 2) for row in results(1, 0)],
            "--result 3 .*\n.*--result 4 ",
        ),
    ],
)
def test_results_that_cannot_be_used(write, rows, message):
    with pytest.raises(InputError, match=message):
        tested.tested_pairs(write(rows), PATH)


@pytest.mark.parametrize(
    ("names", "yes", "no"),
    [
        ("result,control", "positive", "negative"),
        ("result,assay", 1, 0),
        ("seen,guess", "yes", "no"),
    ],
)
def test_columns_that_fit_are_never_merged_unasked(write, names, yes, no):
    path = write([(*row, yes) for row in results(yes, no)], f"source,target,{names}")
    with pytest.raises(InputError) as error:
        tested.tested_pairs(path, PATH)
    offered = re.findall(r"--result (\w+)", str(error.value))
    assert offered == names.split(",")
    found = tested.tested_pairs(path, PATH, offered[0])
    assert found.positive.tolist() == [v % 3 == 0 for v in range(2, 32)]
    assert f"{offered[0]} = result, {offered[1]} = ignored" in found.notes[0]


@pytest.mark.parametrize("names", ["outcome,repeated", "ic50,predicted"])
def test_a_lone_column_of_flags_may_be_no_result(write, names):
    rows = [(u, v, v / 7, flag) for u, v, flag in results(1, 0)]
    with pytest.raises(InputError, match="cannot tell which column holds the tests' results"):
        tested.tested_pairs(write(rows, f"source,target,{names}"), PATH)
