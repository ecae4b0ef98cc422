import networkx as nx
import numpy as np
import pandas as pd
import pytest

from pulink.errors import InputError
from pulink.io.networks.read import read_graph
from pulink.io.nodes.join import with_node_data

N = 40
RING = read_graph(pd.DataFrame([(f"n{i:02}", f"n{(i + 1) % N:02}") for i in range(N)]))
SMALL = read_graph(pd.DataFrame([("a", "b"), ("b", "d"), ("d", "f")]))


ALIKE = [[0, 0.5, 0.25, 0], [0.5, 0, 0, 0.75], [0.25, 0, 0, 0], [0, 0.75, 0, 0]]


@pytest.mark.parametrize(
    "text",
    [
        ",a,b,d,f\na,1,.5,.25,0\nb,.5,1,0,.75\nd,.25,0,1,0\nf,0,.75,0,1\n",
        "id,f,b,d,a\nb,.75,1,0,.4\na,0,.6,.25,1\nd,-.3,0,1,.25\nf,1,.75,-.3,0\n",
        "a b d f\na 1 .5 .25 0\nb .5 1 0 .75\nd .25 0 1 0\nf 0 .75 0 1\n",
        "a,b,d,f\n1,.5,.25,0\n.5,1,0,.75\n.25,0,1,0\n0,.75,0,1\n",
        "a,1,.5,.25,0\nb,.5,1,0,.75\nd,.25,0,1,0\nf,0,.75,0,1\n",
        ",a,b,d,f\na,1,,,\nb,.5,1,,\nd,.25,0,1,\nf,NA,.75,0,1\n",
        ",a,b,d,f\na,0,.5,.25,0\nb,0,0,0,.75\nd,0,0,0,0\nf,0,0,0,0\n",
        "F,D,B,A,id,\n0,.25,.5,1,a,\n.75,0,1,.5,b,\n0,1,0,.25,d,\n1,0,.75,0,f,\n1,1,2,1,Total,\n",
        "a\tb\t0.5\nd\ta\t0.25\nb\tf\t0.75\na\ta\t1\n",
        "x,y,p_value,similarity\na,b,.1,.4\nb,a,.1,.6\na,d,.2,.25\nf,b,.3,.75\nf,d,.3,\n",
    ],
)
def test_similarities_in_every_layout(dense, write, text):
    graph = with_node_data(SMALL, similarity=write(text, "alike.txt"))
    (similarity,) = graph.similarities
    assert similarity.name == "alike" and similarity.values.nnz == 6
    np.testing.assert_allclose(dense(similarity), ALIKE)


def test_distances_are_told_from_similarities_without_a_diagonal(dense):
    points = np.random.default_rng(0).normal(size=(N, 3))
    distances = np.linalg.norm(points[:, None] - points, axis=2)
    with pytest.raises(InputError, match="seems to hold distances"):
        with_node_data(RING, similarity=pd.DataFrame(distances, RING.ids, RING.ids))
    alike = np.exp(-distances / 9) - np.eye(N)
    graph = with_node_data(RING, similarity=pd.DataFrame(alike, RING.ids, RING.ids))
    np.testing.assert_allclose(dense(graph.similarities[0]), alike, rtol=1e-6)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x,y,distance\na,b,3\nb,d,4\n", "holds distances"),
        (",a,b\na,1,high\nb,.5,1\n", "line 2: 'high'"),
        (",a,b,d\na,1,.5,.2\nb,.5,1,.1\n", "'d' needs one row and one column"),
        ("id,x,y\na,.5,.2\nb,.1,.3\nd,.7,.1\n", "neither a list"),
        ("a,b,0\nb,d,-1\n", "no two nodes"),
        ("1,0,0,0,0\n0,1,.5,0,0\n0,.5,1,0,0\n0,0,0,1,0\n0,0,0,0,1\n", "5 rows without names"),
        ("q,r,0.5\nr,s,0.5\n", "none of its ids"),
    ],
)
def test_faults_in_similarities(write, text, message):
    with pytest.raises(InputError, match=message):
        with_node_data(SMALL, similarity=write(text))


def test_a_list_of_distances_is_refused(write):
    places = dict(zip(RING.ids, np.random.default_rng(0).random(N), strict=True))
    text = "".join(f"{u},{v},{abs(places[u] - places[v])}\n" for u in places for v in places)
    with pytest.raises(InputError, match="seems to hold distances"):
        with_node_data(RING, similarity=write(text))


DRUGS = read_graph(pd.DataFrame({"disease": ["D1", "D2"], "drug": ["C1", "C2"]}), bipartite=True)


@pytest.mark.parametrize(
    "text",
    [
        "drug,gene,score\nC1,G1,5\nC2,G1,900\n",
        "G1,C1\nG2,C2\n",
        "a,b,similarity\nC1,D2,.5\nC2,D1,.1\n",
        "drug,disease,similarity\nC1,D8,.5\nC2,D9,.1\n",
    ],
)
def test_links_to_another_kind_of_node_are_no_similarities(write, text):
    with pytest.raises(InputError, match="compares nodes of one kind"):
        with_node_data(DRUGS, similarity=write(text))


@pytest.mark.parametrize(
    "text", ["a,b,tanimoto\nN1,C1,.5\n", "N1,C1,.5\nC1,C1,1\n", "N1,C1,50\nN1,N1,100\n"]
)
def test_new_nodes_may_be_compared_with_known_ones(write, text):
    graph = with_node_data(DRUGS, similarity=write(text))
    assert graph.ids[graph.similarities[0].values.indices].tolist() == ["N1", "C1"]


@pytest.mark.parametrize("size", [12, 7])
def test_a_matrix_without_names_follows_a_network_without_names(dense, tmp_path, size):
    rng = np.random.default_rng(0)
    np.savetxt(tmp_path / "links.txt", rng.random((12, 7)) < 0.3, "%d")
    alike = np.corrcoef(rng.random((size, 9))) ** 2
    np.savetxt(tmp_path / "alike.txt", alike)
    side = slice(12) if size == 12 else slice(12, None)
    for source in (tmp_path / "alike.txt", alike):
        (found,) = read_graph(tmp_path / "links.txt", similarity=source).similarities
        np.testing.assert_allclose(dense(found)[side, side], alike - np.eye(size), atol=1e-6)


def test_a_header_may_have_the_names_of_nodes(write):
    graph = read_graph(pd.DataFrame([("drug1", "drug2"), ("drug2", "drug3"), ("drug3", "drug4")]))
    table = write("drug1,drug2,similarity\ndrug1,drug3,0.5\ndrug1,drug4,0.25\n")
    (found,) = with_node_data(graph, similarity=table).similarities
    assert found.values.toarray()[0].tolist() == [0, 0, 0.5, 0.25]


def test_two_columns_of_numbers_may_be_two_kinds_of_node(write):
    graph, rows = read_graph(nx.path_graph(9)), "5,2,0.5\n2,3,0.25\n"
    with pytest.raises(InputError, match="film and genre may number two kinds"):
        with_node_data(graph, similarity=write("film,genre,weight\n" + rows))
    for header in ("film,other,similarity\n", "film,other_film,weight\n"):
        (found,) = with_node_data(graph, similarity=write(header + rows)).similarities
        assert found.values[[5, 2], [2, 3]].tolist() == [0.5, 0.25]
