import gzip
import io

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.io import mmwrite

from pulink.config.network import Network
from pulink.errors import InputError
from pulink.graph.store import load_graph, save_graph
from pulink.io.networks.read import read_graph
from pulink.io.networks.sources import load_network

WRITERS = {
    "graphml": nx.write_graphml,
    "gexf": nx.write_gexf,
    "gml": nx.write_gml,
    "net": nx.write_pajek,
}
BANNER = "%%MatrixMarket matrix coordinate real general\n"


def written(kind):
    graph = nx.MultiDiGraph([("Zürich", "New York"), ("New York", "Zürich"), ("007", "Zürich")] * 2)
    graph.add_edge("007", "alone", weight=0.0)
    file = io.BytesIO()
    WRITERS[kind](graph, file)
    return file.getvalue()


@pytest.mark.parametrize("kind", WRITERS)
def test_what_networkx_writes(read, links, kind):
    data = written(kind)
    for graph in (
        read(data, f"g.{kind}"),
        read(gzip.compress(data), f"G.{kind}.gz".upper()),
        read(data),
    ):
        assert links(graph) == {"New York-Zürich", "007-Zürich"}
        assert graph.n_nodes == 4


@pytest.mark.parametrize("kind", ["graphml", "gexf", "gml"])
def test_a_file_cut_short_is_refused(read, kind):
    with pytest.raises(InputError, match="not a whole"):
        read(written(kind)[:-30], f"g.{kind}")


def test_gml_with_repeated_links_and_labels(read, links):
    nodes = 'node [ id 1 label "é" ] node [ id 2 label "é" ]'
    assert links(read(f"graph [ {nodes} {'edge [ source 1 target 2 ] ' * 2} ]", "g.gml")) == {"1-2"}


def test_pajek_lists_and_two_modes(read, links):
    assert links(read("% x\n*Vertices 4\n*Arcs\n*Edgeslist\n1 2 3\n3 4\n")) == {"1-2", "1-3", "3-4"}
    graph = read('*Vertices 3 1\n1 "a b"\n2 "x"\n3 "y"\n*Edges\n1 2\n3 1\n', "g.net")
    assert (links(graph), graph.n_left) == ({"a b-x", "a b-y"}, 1)
    assert links(read("1 2\n", "plain.net")) == {"1-2"}


def test_sif(read, links):
    graph = read("a pp b c\nd\nb pd c\n", "g.sif")
    assert (links(graph), graph.n_nodes) == ({"a-b", "a-c", "b-c"}, 4)
    assert links(read("a b\tbinds to\tc d\t\n", "g.SIF")) == {"a b-c d"}


def test_adjacency_list(read, links):
    assert links(read("1 2 3 4\n2 3\n5\n", "g.adjlist")) == {"1-2", "1-3", "1-4", "2-3"}


@pytest.mark.parametrize("dense", [False, True])
def test_matrix_market(read, dense):
    matrix = nx.to_scipy_sparse_array(nx.karate_club_graph())
    file = io.BytesIO()
    mmwrite(file, matrix.toarray() if dense else matrix, symmetry="symmetric")
    for data in (file.getvalue(), file.getvalue()[1:]):  # some collections drop one %
        graph = read(data, "g.mtx")
        assert np.array_equal(graph.adjacency.toarray(), matrix.toarray() > 0)
        assert graph.ids[0] == "1"


def test_an_oblong_matrix_is_bipartite_and_a_stored_zero_is_no_link(read):
    graph = read(BANNER + "2 3 3\n1 1 1\n2 3 0.5\n1 2 0\n", "g.mtx")
    assert (graph.edges.tolist(), graph.n_left) == ([[0, 2], [1, 4]], 2)


@pytest.mark.parametrize("make", [nx.karate_club_graph, nx.les_miserables_graph])
def test_adjacency_matrices_as_tables(read, links, make):
    frame = nx.to_pandas_adjacency(make())
    expected = links(read_graph(make()))
    assert links(read_graph(frame)) == expected
    for text in (
        frame.to_csv(),
        frame.to_csv(index=False),
        frame.to_csv(sep=";", decimal=",", index_label="name"),
        frame.to_csv(sep=" ", index_label=False),
        frame.replace(0, np.nan).to_csv(),
    ):
        assert links(read(text)) == expected, text[:80]
    assert len(read(frame.to_csv(index=False, header=False)).edges) == len(expected)


def test_a_table_of_two_kinds_of_node(read, links):
    graph = read("plant,bee,fly,moth\nrose,1,0,1\nlily,0,1,1\n")
    assert (links(graph), graph.n_left) == ({"bee-rose", "moth-rose", "fly-lily", "lily-moth"}, 2)


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        (BANNER + "3 3 2\n1 2 1\n", "g.mtx", "not a whole Matrix Market"),
        (BANNER + "3 3 99999999999\n1 2 1\n", "g.mtx", "announces"),
        (BANNER + "999999999 999999999 1\n1 2 1\n", "g.mtx", "the limit is"),
        ("3 3 1\n1 2\n", "g.mtx", "not a whole Matrix Market"),
        ("a pp b\nb c\n", "g.sif", "line 2: a SIF row"),
        ("*Vertices 2\n*Edges\n1 2\n1 3\n", "g.net", "line 4: expected a vertex"),
        ("*Vertices 2\n*Matrix\n0 1\n1\n", "g.net", "line 3: .*2 by 2"),
        ("<graphml><graph></graph><graph></graph></graphml>", "g.graphml", "several"),
    ],
)
def test_refusals_name_the_cause(read, content, name, message):
    with pytest.raises(InputError, match=message):
        read(content, name)


def test_data_frames(links):
    frame = pd.DataFrame({"label": [1, 1, 0], "source": [1, 2, 3], "target": [2.0, 3.0, 1.0]})
    assert links(read_graph(frame)) == {"1-2", "2-3"}
    assert links(read_graph(pd.DataFrame([("a", "b"), ("b", "NA")]))) == {"a-b", "NA-b"}
    numbered = pd.DataFrame([("a", "b", "x"), ("b", "c", "y"), ("c", "d", "x")])
    assert links(read_graph(numbered, columns=(0, 1))) == {"a-b", "b-c", "c-d"}
    with pytest.raises(InputError, match="2: a link needs two ends"):
        read_graph(pd.DataFrame({"source": ["a", None], "target": ["b", "c"]}))


def test_sparse_matrices_keep_their_numbering():
    matrix = sparse.csr_matrix(nx.to_scipy_sparse_array(nx.path_graph(12), weight=None))
    assert np.array_equal(read_graph(matrix).adjacency.toarray(), matrix.toarray())
    assert read_graph(matrix, bipartite=True).n_nodes == 24


def test_networkx_sides():
    graph = read_graph(nx.davis_southern_women_graph())
    assert graph.n_left == 18
    assert (graph.edges[:, 0] < 18).all() and (graph.edges[:, 1] >= 18).all()
    assert read_graph(nx.path_graph(5), bipartite=True).ids.tolist() == ["0", "2", "4", "1", "3"]
    with pytest.raises(InputError, match="two sides"):
        read_graph(nx.cycle_graph(3), bipartite=True)
    with pytest.raises(InputError, match="differ only in type"):
        read_graph(nx.Graph([(1, "1")]))


def test_networks_of_the_config(tmp_path, links):
    karate = load_network([], Network(bundled="karate_club").model_dump())
    assert (karate.n_nodes, len(karate.edges)) == (34, 78)
    (path := tmp_path / "e.csv").write_text("x,a,b\n")
    network = Network(path=str(path), columns=(2, 3)).model_dump()
    assert links(load_network([str(path)], network)) == {"a-b"}


def test_a_stored_graph_comes_back(read, tmp_path):
    graph = read("001,Zürich\n001,Zürich\n1,NA\n", bipartite=True, skip_missing=False)
    save_graph(graph, tmp_path / "g.npz")
    loaded = load_graph(tmp_path / "g.npz")
    assert loaded.ids.tolist() == graph.ids.tolist()
    assert np.array_equal(loaded.edges, graph.edges)
    assert (loaded.n_left, loaded.notes) == (2, graph.notes)
