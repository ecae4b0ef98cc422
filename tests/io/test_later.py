import networkx as nx
import numpy as np
import pandas as pd
import pytest

from pulink.errors import InputError
from pulink.graph.graph import Graph
from pulink.io.later import later_links
from pulink.io.networks.read import read_graph

PATH = read_graph(nx.path_graph(40))
LATER = [(0, 5), (5, 0), (9, 2), (1, 0), (0, 1), (3, 77)]


@pytest.fixture
def write(tmp_path):
    def write(rows, header=""):
        lines = [header, *(",".join(map(str, row)) for row in rows)]
        (tmp_path / "found.csv").write_text("\n".join(lines), encoding="utf-8")
        return tmp_path / "found.csv"

    return write


def test_later_links_from_any_source(write, tmp_path):
    nx.write_graphml(nx.Graph(LATER), tmp_path / "later.graphml")
    nx.write_pajek(nx.Graph(LATER), tmp_path / "later.net")
    nx.to_pandas_adjacency(nx.Graph(LATER)).to_csv(tmp_path / "matrix.csv")
    files = [tmp_path / name for name in ("later.graphml", "later.net", "matrix.csv")]
    objects = [LATER, pd.DataFrame(LATER), nx.Graph(LATER), read_graph(nx.Graph(LATER))]
    for source in [write(LATER), *files, *objects]:
        assert later_links(source, PATH)[0].tolist() == [[0, 5], [2, 9]]
        assert later_links(source, PATH)[1:3] == (1, 1)


@pytest.mark.parametrize(
    ("header", "yes", "no"), [("a,b,weight", 3, 0), ("a,b,label", "true", "false"), ("", 4, -10)]
)
def test_a_later_row_marked_as_no_link_is_none(write, header, yes, no):
    later = later_links(write([(0, 5, yes), (0, 6, no), (0, 7, yes)], header), PATH)
    assert later.pairs.tolist() == [[0, 5], [0, 7]]


def test_later_links_keep_direction_and_sides(write):
    ids, edges = np.array(["1", "2", "1", "2"], object), np.array([[0, 2]])
    shop = Graph(ids, edges, n_left=2, end_names=("user", "item"))
    assert later_links(write([(1, 2)], "item,user"), shop).pairs.tolist() == [[1, 2]]
    directed = Graph(PATH.ids, PATH.edges, directed=True)
    assert later_links([(1, 0), (0, 1)], directed)[0].tolist() == [[1, 0]]
    with pytest.raises(InputError, match=r"no new link.* 1 already a link"):
        later_links([(1, 0)], PATH)


@pytest.mark.parametrize("header", ["a,b,p_value", "a,b,mismatch_count"])
def test_a_zero_in_another_column_denies_no_link(write, header):
    later = later_links(write([(0, 5, 1), (0, 6, 0)], header), PATH)
    assert later.pairs.tolist() == [[0, 5], [0, 6]]


def test_a_later_graph_with_a_flag_is_asked_about():
    later = nx.Graph([(0, 5, {"seen": True}), (0, 6, {"seen": False})])
    with pytest.raises(InputError, match="save just the links"):
        later_links(later, PATH)
    graph = read_graph(pd.DataFrame(PATH.edges, columns=["from", "to"]), weight="none")
    assert len(later_links(later, graph).pairs) == 2


def test_a_source_may_be_a_database(write):
    later = later_links(write([(0, 5, "KEGG")], "drug,target,source"), PATH)
    assert later.pairs.tolist() == [[0, 5]]


def test_a_later_export_is_read_by_its_own_rules(tmp_path):
    rows = [("db:a", "db:c", "false"), ("db:b", "db:d", "true")]
    text = "".join("\t".join([a, b, *"-" * 33, no, *"-" * 6]) + "\n" for a, b, no in rows)
    (tmp_path / "later.txt").write_text(text)
    graph = read_graph(nx.path_graph([f"db:{node}" for node in "abcd"]))
    assert later_links(tmp_path / "later.txt", graph).pairs.tolist() == [[0, 2]]


@pytest.mark.parametrize(
    ("header", "row", "options"),
    [
        ("", "{v},{u}", {"columns": [2, 1]}),
        ("source,target", "{v},{u}", {"columns": [2, 1]}),
        ("source,target", "{v},{u}", {"columns": ["target", "source"]}),
        ("cited,citing", "{v},{u}", {"columns": [2, 1]}),
        ("", "{v},7,{u}", {"columns": [3, 1]}),
        ("", "3,8,{u},{v}", {"columns": [3, 4]}),
        ("", "{v}!{u}", {"columns": [2, 1], "separator": "!"}),
        ("a,b,ok", "{u},{v},1\n{v},{u},0", {"weight": "ok"}),
        ("a,b,label", "{u},{v},0", {"weight": "none"}),
        ("a,b,kind", "{u},{v},binds\n{v},{u},blocks", {"where": "kind=binds"}),
        ("a,b", "{u},{v}\n{v},", {"skip_missing": True}),
        ("paper,authors", "p{u},{u};{v}", {"columns": "authors", "split": ";", "directed": None}),
        ("", "{u};{v}", {"split": ";", "directed": None}),
        ("a,b", "{u},{v}|{v}", {"split": "|"}),
    ],
)
def test_later_links_are_read_as_the_network_was(tmp_path, header, row, options):
    def save(name, pairs):
        rows = (row.format(u=u, v=v) for u, v in pairs)
        (tmp_path / name).write_text("\n".join([header, *rows]))
        return tmp_path / name

    graph = read_graph(save("old.csv", PATH.edges), **{"directed": True} | options)
    assert graph.edges.tolist() == PATH.edges.tolist()
    later = later_links(save("new.csv", [(0, 5), (9, 2)]), graph)
    assert later.pairs.tolist() == [[0, 5], [9, 2] if graph.directed else [2, 9]]


@pytest.mark.parametrize("header", ["", "source,target", "from,to"])
def test_a_plain_later_file_needs_none_of_the_network_s_columns(write, header):
    rows = [("binds", v, 2, u) for u, v in PATH.edges]
    options = {"columns": ["y", "x"], "weight": "w", "where": "kind=binds", "directed": True}
    graph = read_graph(write(rows, "kind,x,w,y"), **options)
    assert later_links(write([(0, 5), (9, 2)], header), graph).pairs.tolist() == [[0, 5], [9, 2]]


def test_a_later_matrix_without_names(tmp_path):
    cells = np.random.default_rng(0).random((12, 7))
    for name, share in (("old.txt", 0.3), ("new.txt", 0.4)):
        np.savetxt(tmp_path / name, cells < share, "%d")
    later = later_links(tmp_path / "new.txt", read_graph(tmp_path / "old.txt"))
    assert (later.pairs - [0, 12]).tolist() == np.argwhere((cells >= 0.3) & (cells < 0.4)).tolist()


def test_later_triples_are_cut_to_the_network_s_relation(tmp_path):
    (tmp_path / "old.sif").write_text("a treats b\nb treats c\nc treats d\na causes c\n")
    (tmp_path / "new.sif").write_text("a treats d\nb causes d\n")
    graph = read_graph(tmp_path / "old.sif", where="2=treats")
    later = later_links(tmp_path / "new.sif", graph)
    assert graph.ids[later.pairs].tolist() == [["a", "d"]]
    assert "column 2 = condition" in later.notes[0]


def test_a_node_may_have_the_name_of_a_column(write):
    graph = read_graph(pd.DataFrame({"a": ["a", "x", "y"], "b": ["x", "y", "z"]}))
    assert len(later_links(write([("a", "z"), ("x", "z")]), graph).pairs) == 2
