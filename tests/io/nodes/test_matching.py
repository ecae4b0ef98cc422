import networkx as nx
import numpy as np
import pytest

from pulink.errors import InputError
from pulink.graph.graph import Graph
from pulink.io.networks.read import read_graph
from pulink.io.nodes.join import with_node_data


def two_sided(left, right, names=None):
    ids = np.array([*map(str, left), *map(str, right)], object)
    edges = [(i % len(left), len(left) + i % len(right)) for i in range(max(len(left), len(right)))]
    return Graph(ids, np.array(sorted(edges)), len(left), end_names=names)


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


@pytest.mark.parametrize(
    ("drugs", "cell", "node", "side"),
    [
        (["", "", "x", "x"], "", "D9", 0),
        (["NA"] * 4, "NA", "gout", None),
        (["0", "0", "5", "7"], "0", "gout", None),
        (["x"] * 4, "x", "D9", None),
        (["x"] * 4, "x", "aspirin", 1),
    ],
)
def test_only_signs_that_agree_tell_a_new_node_s_side(write, drugs, cell, node, side):
    graph = two_sided(["D0", "D1"], ["C0", "C1", "C2", "C3"])
    rows = "".join(f"C{i},{value}\n" for i, value in enumerate(drugs))
    graph = with_node_data(graph, nodes=write(f"id,sign\n{rows}D0,y\nD1,y\n{node},{cell}\n"))
    found = [int(at >= graph.n_left) for at in np.flatnonzero(graph.ids == node)]
    assert found == ([] if side is None else [side])
