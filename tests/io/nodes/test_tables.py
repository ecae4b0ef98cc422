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


@pytest.mark.parametrize(
    "text",
    [
        "id,age,colour\nf,4,red\na,1.5,red\nb,,blue\nd,3,NA\n",
        "f,4,red\na,1.5,red\nb,\\N,blue\nd,3,\n",
        "My nodes\n\nid;age;colour\nf;4;red\na;1,5;red\nb;;blue\nd;3;\n;;\n",
        ",id,age,colour\n0,f,4,red\n1,a,1.5,red\n2,b,,blue\n3,d,3,\n",
        '"age" "colour"\n"f" 4 "red"\n"a" 1.5 "red"\n"b" NA "blue"\n"d" 3 NA\n',
        "id,age,colour\nf,4,red\na,1.5,red\nf,4,red\nb,,blue\nd,3\n,9,green\nTotal,8.5,\n",
    ],
)
def test_a_table_as_people_save_it(dense, write, text):
    graph = with_node_data(SMALL, nodes=write(text))
    assert graph.ids.tolist() == ["a", "b", "d", "f"]
    age, colour = graph.attributes
    assert (age.kind, colour.kind) == ("numbers", "category")
    np.testing.assert_array_equal(age.values[:, 0], [1.5, np.nan, 3, 4])
    assert dense(colour).tolist() == [[0, 1], [1, 0], [0, 0], [0, 1]]


def test_a_header_of_any_words(write):
    graph = with_node_data(SMALL, nodes=write("who,hue\na,red\nb,red\nd,blue\n"))
    assert graph.n_nodes == 4 and graph.attributes[0].name == "hue"
    assert with_node_data(SMALL, nodes=write("who,red\na,red\nd,blue\n")).ids[-1] == "who"


def test_a_new_node_under_the_header_is_kept(write):
    rows = "".join(f"{node},old\n" for node in RING.ids)
    assert "mine" in with_node_data(RING, nodes=write(f"id,type\nmine,new\n{rows}")).ids


def test_the_attributes_of_a_network_are_used_on_request(dense, tmp_path):
    network = nx.karate_club_graph()
    nx.write_graphml(network, path := tmp_path / "karate.graphml")
    clubs = [club for _, club in network.nodes(data="club")]
    for source in (network, path):
        assert not read_graph(source).attributes
        assert read_graph(source, label="club").labels.tolist() == clubs
        (club,) = read_graph(source, nodes=source).attributes
        assert dense(club)[:, 1].tolist() == [name == "Officer" for name in clubs]
    with pytest.raises(InputError, match="no node attributes"):
        read_graph(network, nodes=nx.path_graph(3))


@pytest.mark.parametrize(
    ("text", "label", "message"),
    [
        ("id,x\nA,1\nB,2\n", None, "none of its ids, such as 'A', 'B', .* like 'a'"),
        ("id,x\na,1\nb,2\na,3\n", None, "line 4: 'a' has other values on line 2"),
        ("id,name,x\na,Ant,1\nb,Bee, the,2\nd,Doe,3\nf,Fox,3\n", None, "line 3: .* 4 cells"),
        ("id\tx\na\t1,200\nb\t999\n", None, "line 2: '1,200' in x may be thousands"),
        ("id;x\na;1.200\nb;999\n", None, "line 2: '1.200' in x may be thousands"),
        ("id,x\n", None, "no rows|none of its ids"),
        ("id,x\na,1\n", "name", "no node table has that column. data.csv has id, x"),
    ],
)
def test_faults_in_a_table(write, text, label, message):
    with pytest.raises(InputError, match=message):
        with_node_data(SMALL, nodes=write(text), label=label)


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("", "{id}|Film {id}, The (1995)||{x}"),
        ("#tax_id,GeneID,x", "9606,{id},{x}"),
        ("rank,id,x", "{k},{id},{x}"),
        ("SUID,name,x", "{k},{id},{x}"),
        (",gene,x", "{k}1,{id},{x}"),
        ("id|title|x", '{id}|"It" {id}, The|{x}'),
        ("id,x\n(text),(kg)", "{id},{x}"),
        (f"{N} 2", "{id} 0.5 {x}"),
        ("country,2001,2002", "{id},0.5,{x}"),
    ],
)
def test_each_node_gets_its_own_row(write, header, row):
    rows = (row.format(k=k, id=N - 1 - k, x=N - 0.5 - k) for k in range(N))
    graph = with_node_data(read_graph(nx.path_graph(N)), nodes=write("\n".join([header, *rows])))
    assert graph.attributes[-1].values[:, 0].tolist() == [node + 0.5 for node in range(N)]


def test_a_repeated_id_needs_the_same_vector():
    table = pd.DataFrame({"id": ["a", "b", "a"], "v": [[0.5, 1], [2, 3], [0.5, 1]]})
    assert with_node_data(SMALL, nodes=table).attributes[0].values[0].tolist() == [0.5, 1]
    table.at[2, "v"] = [0.5, 2]
    with pytest.raises(InputError, match="line 3: 'a' has other values on line 1"):
        with_node_data(SMALL, nodes=table)


@pytest.mark.parametrize("decimals", [0, 3])
def test_bare_numbers_are_the_numbered_nodes_in_order(dense, tmp_path, decimals):
    values = np.random.default_rng(0).random((N, 9)).round(decimals)
    np.savetxt(path := tmp_path / "features.txt", values, "%g")
    for source in (path, values):
        (found,) = read_graph(nx.path_graph(N), nodes=source).attributes
        np.testing.assert_allclose(dense(found), values, rtol=1e-6)
    with pytest.raises(InputError, match="40 rows and no column with a different id"):
        read_graph(nx.path_graph(N + 1), nodes=path)


def test_arrays_as_pandas_prints_them(tmp_path):
    vectors, path = np.random.default_rng(0).normal(size=(4, 2000)), tmp_path / "nodes.csv"
    pd.DataFrame({"id": SMALL.ids, "v": list(vectors[:, :30])}).to_csv(path, index=False)
    (found,) = with_node_data(SMALL, nodes=path).attributes
    np.testing.assert_allclose(found.values, vectors[:, :30], atol=1e-6)
    pd.DataFrame({"id": SMALL.ids, "v": list(vectors)}).to_csv(path, index=False)
    assert "cut short" in " ".join(with_node_data(SMALL, nodes=path).notes)
