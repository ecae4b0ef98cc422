from dataclasses import replace

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from pulink.errors import InputError
from pulink.graph.data import Events
from pulink.graph.graph import Graph
from pulink.io.networks.read import read_graph
from pulink.io.nodes.join import with_node_data

N = 40
RING = read_graph(pd.DataFrame([(f"n{i:02}", f"n{(i + 1) % N:02}") for i in range(N)]))
SMALL = read_graph(pd.DataFrame([("a", "b"), ("b", "d"), ("d", "f")]))


def two_sided(left, right, names=None):
    ids = np.array([*map(str, left), *map(str, right)], object)
    edges = [(i % len(left), len(left) + i % len(right)) for i in range(max(len(left), len(right)))]
    return Graph(ids, np.array(sorted(edges)), len(left), end_names=names)


@pytest.fixture
def write(tmp_path):
    def write(text, name="data.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def dense(data):
    return data.values if isinstance(data.values, np.ndarray) else data.values.toarray()


def column(cells, name="x"):
    frame = pd.DataFrame({"id": RING.ids, name: [cells[i % len(cells)] for i in range(N)]})
    return with_node_data(RING, nodes=frame)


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
def test_a_table_as_people_save_it(write, text):
    graph = with_node_data(SMALL, nodes=write(text))
    assert graph.ids.tolist() == ["a", "b", "d", "f"]
    age, colour = graph.attributes
    assert (age.kind, colour.kind) == ("numbers", "category")
    np.testing.assert_array_equal(age.values[:, 0], [1.5, np.nan, 3, 4])
    assert dense(colour).tolist() == [[0, 1], [1, 0], [0, 0], [0, 1]]


@pytest.mark.parametrize(
    ("cells", "name", "kind", "rows"),
    [
        (["$1,200.50", "$3"], "price", "numbers", [[1200.5], [3]]),
        (["1,200,000", "3,000"], "size", "numbers", [[1.2e6], [3000]]),
        ([7, 3], "class", "category", [[0, 1], [1, 0]]),
        ([True, False], "old", "numbers", [[1], [0]]),
        (["Red.", "blue", "RED"], "colour", "category", [[0, 1], [1, 0]]),
        (["Aa", "AA"], "genotype", "category", [[0, 1], [1, 0]]),
        (["x", ""], "flag", "category", [[1], [0]]),
        (["b|a", "c", "c|a"], "genres", "category", [[1, 1, 0], [0, 0, 1]]),
        ([["b", "a"], ["c"]], "tags", "category", [[1, 1, 0], [0, 0, 1]]),
        (["1970-01-02", "1970-01-03"], "born", "numbers", [[86400], [172800]]),
        ([np.array([0.5, -1]), None], "v", "vector", [[0.5, -1], [np.nan, np.nan]]),
        (["[0.5, -1]", "[2, 3]"], "v", "vector", [[0.5, -1], [2, 3]]),
        (
            [f"The {'Cat, the cat' if i % 2 else 'dog'} w{i}" for i in range(N)],
            "title",
            "words",
            [[0, 1], [2, 0]],
        ),
    ],
)
def test_kinds_of_column(cells, name, kind, rows):
    (attribute,) = column(cells, name).attributes
    assert (attribute.name, attribute.kind) == (name, kind)
    np.testing.assert_array_equal(dense(attribute)[:2], rows)


@pytest.mark.parametrize(
    ("cells", "name"),
    [
        ([f"DB-{i * 7}" for i in range(N)], "accession"),
        ([i**5 for i in range(N)], "facebook_id"),
        (list(range(N, 0, -1)), "row"),
        (["same"], "origin"),
        ([None], "blank"),
        (["01/02/2024", "03/04/2024"], "since"),
    ],
)
def test_columns_that_carry_nothing(cells, name):
    graph = column(cells, name)
    assert not graph.attributes and f"Ignored {name}" in graph.notes[-1]


def test_many_columns_form_groups():
    rng = np.random.default_rng(0)
    counts, vectors = rng.poisson(0.2, (N, 50)), rng.normal(size=(N, 12))
    frame = pd.concat(
        [
            pd.DataFrame({"people": rng.integers(1e6, size=N)}),
            pd.DataFrame(
                counts, columns=[f"w{chr(97 + i // 9)}{chr(97 + i % 9)}" for i in range(50)]
            ),
            pd.DataFrame(vectors).add_prefix("dim"),
        ],
        axis=1,
    )
    graph = with_node_data(RING, nodes=frame.set_axis(RING.ids).sample(frac=1, random_state=0))
    assert [a.kind for a in graph.attributes] == ["numbers", "words", "vector"]
    np.testing.assert_allclose(np.hstack([dense(a) for a in graph.attributes]), frame, rtol=1e-6)


def test_new_nodes_join_in_order_and_edge_data_stays_put(write):
    events = Events(np.array([2, 0, 1]), np.arange(3.0), np.array([3.0, 1, 2]))
    graph = Graph(
        SMALL.ids,
        np.array([[0, 1], [2, 1], [3, 2]]),
        directed=True,
        non_links=np.array([[3, 0]]),
        weights=np.array([1.0, 2, 3]),
        events=events,
    )
    first = with_node_data(graph, nodes=write("id,x,name\nb,1,Bee\ne,2,Ewe\n"), label="name")
    grown = with_node_data(first, similarity=write("a,c,0.5\nc,f,0.25\n"))
    assert grown.ids.tolist() == list("abcdef") and grown.degrees.tolist() == [1, 2, 0, 2, 0, 1]
    assert grown.ids[grown.edges].tolist() == graph.ids[graph.edges].tolist()
    assert grown.ids[grown.non_links].tolist() == [["f", "a"]]
    assert grown.weights.tolist() == [1, 2, 3] and grown.events is events
    assert grown.labels.tolist() == ["", "Bee", "", "", "Ewe", ""]
    assert np.nan_to_num(grown.attributes[0].values[:, 0]).tolist() == [0, 1, 0, 0, 2, 0]
    assert dense(grown.similarities[0])[2].tolist() == [0.5, 0, 0, 0, 0, 0.25]
    assert "Added 1 more, without a link: 'e'" in " ".join(grown.notes)


def test_a_header_of_any_words(write):
    graph = with_node_data(SMALL, nodes=write("who,hue\na,red\nb,red\nd,blue\n"))
    assert graph.n_nodes == 4 and graph.attributes[0].name == "hue"
    assert with_node_data(SMALL, nodes=write("who,red\na,red\nd,blue\n")).ids[-1] == "who"


def test_a_new_node_under_the_header_is_kept(write):
    rows = "".join(f"{node},old\n" for node in RING.ids)
    assert "mine" in with_node_data(RING, nodes=write(f"id,type\nmine,new\n{rows}")).ids


def test_the_attributes_of_a_network_are_used_on_request(tmp_path):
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


def test_ids_saved_as_floats_match(write):
    graph = with_node_data(read_graph(nx.path_graph(3)), nodes=write("id,x\n1.0,5\n10.0,6\n"))
    assert graph.ids.tolist() == ["0", "1", "2", "10"]


@pytest.mark.parametrize(
    ("ids", "id_name", "file", "side"),
    [
        (range(1, 13), "userId", "a.csv", 0),
        (range(1, 13), "id", "items.csv", 1),
        (range(1, 11), "id", "a.csv", 0),
        (range(1, 22), "id", "a.csv", 1),
        (range(11, 15), "id", "a.csv", 1),
    ],
)
def test_the_side_of_a_table_whose_ids_fit_both(write, ids, id_name, file, side):
    graph = two_sided(range(1, 11), range(1, 21), ("user", "item"))
    text = f"{id_name},x\n" + "".join(f"{i},{i / 7}\n" for i in ids)
    graph = with_node_data(graph, nodes=write(text, file))
    (described,) = np.nonzero(~np.isnan(graph.attributes[0].values[:, 0]))
    assert graph.ids[described].tolist() == list(map(str, ids))
    assert set((described >= graph.n_left).tolist()) == {side}


def test_an_unclear_side_is_asked_for(write):
    graph = two_sided(range(9), range(9), ("user", "item"))
    table = write("id,x\n1,0.5\n2,0.7\n99,1\n")
    with pytest.raises(InputError, match="'user' or 'item'"):
        with_node_data(graph, nodes=table)
    assert with_node_data(graph, nodes=table, usual_side=1).ids[-1] == "99"


def test_one_table_for_both_sides(write):
    graph = two_sided(["aspirin", "statin"], ["G1", "G2"])
    text = "id,type\naspirin,drug\nG1,gene\nG2,gene\nstatin,drug\nbeta,drug\nG7,\nodd,\n"
    graph = with_node_data(graph, nodes=write(text))
    assert graph.ids.tolist() == ["aspirin", "beta", "statin", "G1", "G2", "G7"]
    assert graph.n_left == 3 and "side is unknown: 'odd'" in " ".join(graph.notes)


@pytest.mark.parametrize("label", ["title", "TITLE", 2])
def test_a_column_of_labels_is_not_called_ignored(write, label):
    table = write("id,title,code\na,Ant,x1\nb,Bee,x2\nd,Doe,x3\nf,Fox,x4\n")
    graph = with_node_data(SMALL, nodes=table, label=label)
    assert graph.labels.tolist() == ["Ant", "Bee", "Doe", "Fox"]
    assert graph.notes[-3:-1] == (
        "data.csv: Read title as labels only.",
        "data.csv: Ignored code, which is another id.",
    )


def test_labels_change_no_attribute_and_may_come_from_the_network(write):
    table = write("a|Ant, A.|1.5\nb||2,5\nd|Doe, J.|1\n")
    graph = with_node_data(SMALL, nodes=table, label=2)
    assert graph.labels.tolist() == ["Ant, A.", "", "Doe, J.", ""]
    assert len(graph.attributes) == len(with_node_data(SMALL, nodes=table).attributes)
    own = pd.DataFrame({"title": ["Fox", "Ant"], "size": [1.5, 2]}, index=["f", "a"])
    graph = with_node_data(SMALL, label="title", own=lambda: own)
    assert graph.labels.tolist() == ["Ant", "", "", "Fox"] and not graph.attributes
    named = replace(SMALL, labels=graph.labels)
    assert with_node_data(named, nodes=table).labels.tolist() == graph.labels.tolist()


@pytest.mark.parametrize(
    ("text", "label", "message"),
    [
        ("id,x\nA,1\nB,2\n", None, "none of its ids, such as 'A', 'B', .* like 'a'"),
        ("id,x\na,1\nb,2\na,3\n", None, "line 4: 'a' has other values on line 2"),
        ("id,name,x\na,Ant,1\nb,Bee, the,2\nd,Doe,3\nf,Fox,3\n", None, "line 3: .* 4 cells"),
        ("id\tx\na\t1,200\nb\t999\n", None, "line 2: 1,200 in x may be thousands"),
        ("id;x\na;1.200\nb;999\n", None, "line 2: 1.200 in x may be thousands"),
        ("id,x\n", None, "no rows|none of its ids"),
        ("id,x\na,1\n", "name", "no node table has that column. data.csv has id, x"),
    ],
)
def test_faults_in_a_table(write, text, label, message):
    with pytest.raises(InputError, match=message):
        with_node_data(SMALL, nodes=write(text), label=label)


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
def test_similarities_in_every_layout(write, text):
    graph = with_node_data(SMALL, similarity=write(text, "alike.txt"))
    (similarity,) = graph.similarities
    assert similarity.name == "alike" and similarity.values.nnz == 6
    np.testing.assert_allclose(dense(similarity), ALIKE)


def test_distances_are_told_from_similarities_without_a_diagonal():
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
        ("q,r,0.5\nr,s,0.5\n", "none of its ids"),
    ],
)
def test_faults_in_similarities(write, text, message):
    with pytest.raises(InputError, match=message):
        with_node_data(SMALL, similarity=write(text))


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


def test_a_list_of_distances_is_refused(write):
    places = dict(zip(RING.ids, np.random.default_rng(0).random(N), strict=True))
    text = "".join(f"{u},{v},{abs(places[u] - places[v])}\n" for u in places for v in places)
    with pytest.raises(InputError, match="seems to hold distances"):
        with_node_data(RING, similarity=write(text))
