from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from pulink.errors import InputError
from pulink.graph.graph import Graph
from pulink.io.lookup import asked_pairs, find_nodes, locate
from pulink.reporting.spreadsheets import write_csv


def graph_of(ids, edges, **fields):
    return Graph(np.array(ids.split(), object), np.array(edges), **fields)


PLAIN = graph_of("-x =1+1 7.0 8 ann bob", [[0, 1], [4, 5]], non_links=np.array([[3, 4]]))
SHOP = graph_of("1 2 3 1 2 3", [[0, 4], [1, 5]], n_left=3, end_names=("user", "item"))


def ask(source, graph):
    pairs, status = locate(asked_pairs(source, graph), graph)
    return pairs.tolist(), status.tolist()


@pytest.mark.parametrize(
    "text",
    [
        "3,1\n1,3\n",
        "user,item\n3,1\n1,3\n",
        "item,user\n1,3\n3,1\n",
        "Item ID;note;userId\n1;a;3\n3;b;1\n",
        "film,user\n1,3\n3,1\n",
        "target,source\n1,3\n3,1\n",
        ",item,user\n0,1,3\n1,3,1\n",
        "rank,source,target,source_side,score\n1,3,1,user,0.5\n2,3,1,item,0.4\n",
    ],
)
def test_a_header_settles_the_order(tmp_path, text):
    (tmp_path / "pairs.csv").write_text(text)
    assert ask(tmp_path / "pairs.csv", SHOP) == ([[2, 3], [0, 5]], ["scored"] * 2)


def test_a_frame_goes_by_its_columns_and_asking_twice_changes_nothing():
    asked = asked_pairs(pd.DataFrame({"item": [1.0], "user": [3]}), SHOP)
    assert asked.to_numpy().tolist() == [["3", "1"]]
    assert asked_pairs(asked, SHOP).equals(asked)


@pytest.mark.parametrize(
    "header", ["", "Source;Target\n", "gene1;gene2\n", "My pairs\n\nfrom;to\n"]
)
@pytest.mark.parametrize("first", ["ghost;phantom", "n1;n2", "ghost;n71"])
def test_no_row_is_lost_for_naming_unknown_nodes(tmp_path, header, first):
    (tmp_path / "pairs.csv").write_text(f"{header}{first}\nspook;wraith\n" + "n70;n72\n" * 4)
    statuses = ask(tmp_path / "pairs.csv", graph_of("n70 n71 n72", [[0, 1]]))[1]
    assert statuses == ["unknown node"] * 2 + ["scored"] * 4


def test_each_status():
    asked = [(7, 8.0), ("bob", "ann"), ("ann", 8), ("ann", "ann"), ("ann", "cy")]
    assert ask(asked, PLAIN) == (
        [[2, 3], [5, 4], [4, 3], [4, 4], [4, -1]],
        ["scored", "known edge", "known non-link", "same node", "unknown node"],
    )
    assert ask([], PLAIN) == ([], [])


def test_direction_matters(tmp_path):
    graph = replace(PLAIN, directed=True)
    assert ask([("ann", "bob"), ("bob", "ann")], graph)[1] == ["known edge", "scored"]
    (tmp_path / "pairs.csv").write_text("to,from\nann,bob\n")
    assert ask(tmp_path / "pairs.csv", graph) == ([[5, 4]], ["scored"])


def test_escaped_ids_are_found_again(tmp_path):
    links = pd.DataFrame({"rank": [1, 2], "source": ["=1+1", "ann"], "target": ["bob", "-x"]})
    write_csv(links, tmp_path / "links.csv")
    assert asked_pairs(tmp_path / "links.csv", PLAIN).equals(links[["source", "target"]])


@pytest.mark.parametrize("source", [["ann", "bob"], [("ann", None)], 7, [("ann",)]])
def test_what_is_no_list_of_pairs(source):
    with pytest.raises(InputError, match="pair"):
        asked_pairs(source, PLAIN)


def test_nodes_by_id_label_and_side():
    graph = replace(SHOP, labels=np.array(["Ann", "Bob", "Bob", "Heat", "Toy Story", ""], object))
    assert find_nodes(graph, [2, "toy story", "Heat"], side="item").tolist() == [4, 3]
    assert find_nodes(graph, "3", side=1).tolist() == [2]
    assert find_nodes(graph, "Ann").tolist() == [0]
    assert find_nodes(PLAIN, [7, "'=1+1"]).tolist() == [2, 1]
    for ids, side, message in [
        ("1", None, "--side user or --side item"),
        ("Bob", None, "2 nodes are called 'Bob'. Give an id: '2', '3'"),
        ("Toy Stroy", None, r"nearest are '2' \(Toy Story\)"),
        ("1", "film", "must be user or item"),
    ]:
        with pytest.raises(InputError, match=message):
            find_nodes(graph, ids, side)
