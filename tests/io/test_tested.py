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
    found = tested.tested_pairs(write(rows, "source,target,freq,first,second"), PATH)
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
        ([(*row, row[1] % 2) for row in results(1, 0)], "each of column 3, column 4"),
    ],
)
def test_results_that_cannot_be_used(write, rows, message):
    with pytest.raises(InputError, match=message):
        tested.tested_pairs(write(rows), PATH)
