"""Where a file can be read in two ways, each header that the error offers gives its own reading."""

import re

import networkx as nx
import numpy as np
import pytest

from pulink import InputError, read_graph
from pulink.io.later import later_links
from pulink.io.pairs import read_pairs

PATH = read_graph(nx.path_graph(100))


@pytest.fixture(params=[",", "\t", ";", " "])
def follow(request, tmp_path):
    """Expect a question, and read the file again under each header that it offers."""

    def follow(read, header, rows):
        path = tmp_path / "file.txt"
        body = [request.param.join(map(str, row)) for row in rows]
        path.write_text("\n".join([request.param.join(header), *body]))
        with pytest.raises(InputError) as error:
            read(path)
        results = []
        for offered in re.findall(r"use this header:\n  (.*)", str(error.value)):
            path.write_text("\n".join([offered, *body]))
            results.append(read(path))
        return results

    return follow


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ((), [(1, 50, 60), (2, 51, 61), (3, 52, 62)]),
        ((), [(4, 50, 60), (17, 51, 60), (18, 50, 60)]),
        ((), [(k, k % 7, 39 - k) for k in range(20)]),
        ((), [(3, 50, 60), (1, 51, 61), (2, 52, 62)]),
        ((), [(50, 2, 60), (41, 3, 61), (52, 2, 62)]),
        (("nr", "this", "that"), [(1, 50, 60), (2, 51, 61), (3, 52, 62)]),
    ],
)
def test_three_columns_of_nodes(follow, header, rows):
    def first_pair(path):
        pairs = read_pairs(path, PATH)
        assert len(pairs.table) == len(rows)
        return int(pairs.sources[0].as_py()), int(pairs.targets[0].as_py())

    a, b, c = rows[0]
    assert follow(first_pair, header, rows) == [(a, b), (a, c), (b, c)]


@pytest.mark.parametrize("header", [(), ("nr", "gene", "mass"), ("id", "node_id", "mass")])
def test_row_numbers_beside_numbered_ids(follow, header):
    def mass_of_0(path):
        return read_graph(PATH, nodes=path).attributes[-1].values[0, 0]

    rows = [(k, 99 - k, k + 0.5) for k in range(100)]
    assert follow(mass_of_0, header, rows) == [0.5, 99.5]
    with_new_nodes = [(k, 2 * (59 - k), k + 0.5) for k in range(60)]
    assert follow(mass_of_0, header, with_new_nodes) == [0.5, 59.5]


def test_a_number_beside_a_name_may_be_no_id(follow):
    rows = [("Ann", 31), ("Bo", 45), ("Cy", 27)]
    (labels,) = follow(lambda p: read_graph(PATH, nodes=p, label=1).labels, ("who", "age"), rows)
    assert labels[[31, 45, 27]].tolist() == ["Ann", "Bo", "Cy"]


@pytest.mark.parametrize(
    ("header", "scale"), [(("a", "b", "km"), 300), (("a", "b", "rmsd"), 0.25), ((), 300)]
)
def test_numbers_that_may_be_distances(follow, header, scale):
    rows = [(5, 9, scale), (2, 5, 2 * scale), (9, 2, 3 * scale)]
    (found,) = follow(lambda p: read_graph(PATH, similarity=p).similarities[0], header, rows)
    np.testing.assert_allclose(found.values[[5, 2, 9], [9, 5, 2]], np.array([1, 2, 3]) * scale)


@pytest.mark.parametrize(
    ("names", "links"),
    [(["real"], [[[0, 5]]]), (["assay1", "assay2"], [[[0, 5]], [[0, 6]]])],
)
def test_later_flags_of_unclear_meaning(follow, names, links):
    rows = [row[: 2 + len(names)] for row in [(0, 5, "yes", "no"), (0, 6, "no", "yes")]]
    assert follow(lambda p: later_links(p, PATH).pairs.tolist(), ("a", "b", *names), rows) == links


@pytest.mark.parametrize(
    "text",
    [
        "50,60,1\n51,61,0\n52,62,1\n",
        "50,60,0.5\n51,61,3.5\n52,62,2.5\n",
        "50,60,4\n41,61,5\n52,62,4\n",
        "1001,50,60\n1002,51,61\n",
        ",this,that\n1,50,60\n2,51,61\n",
        "this,that,weight\n50,60,7\n51,61,8\n",
    ],
)
def test_an_ordinary_list_raises_no_question(tmp_path, text):
    (path := tmp_path / "pairs.csv").write_text(text)
    pairs = read_pairs(path, PATH)
    assert (pairs.sources[0].as_py(), pairs.targets[0].as_py()) == ("50", "60")
