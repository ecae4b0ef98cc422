from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from pulink.graph.data import Events
from pulink.graph.graph import Graph
from pulink.io.networks.read import read_graph
from pulink.io.nodes.join import with_node_data

SMALL = read_graph(pd.DataFrame([("a", "b"), ("b", "d"), ("d", "f")]))


def test_new_nodes_join_in_order_and_edge_data_stays_put(dense, write):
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


def test_labels_come_from_a_table_or_the_network(write):
    table = write("a|Ant, A.|1.5\nb||2,5\nd|Doe, J.|1\n")
    graph = with_node_data(SMALL, nodes=table, label=2)
    assert graph.labels.tolist() == ["Ant, A.", "", "Doe, J.", ""]
    own = pd.DataFrame({"title": ["Fox", "Ant"], "size": [1.5, 2]}, index=["f", "a"])
    graph = with_node_data(SMALL, label="title", own=lambda: own)
    assert graph.labels.tolist() == ["Ant", "", "", "Fox"] and not graph.attributes
    named = replace(SMALL, labels=graph.labels)
    assert with_node_data(named, nodes=table).labels.tolist() == graph.labels.tolist()


@pytest.mark.parametrize("own", ["", "a,Ant\n"])
def test_a_table_names_the_nodes_of_related_networks_and_adds_none(write, own):
    genes = write("node,gene\na,G1\nb,G1\nd,G2\nf,G2\n", "binds.csv")
    names = write(f"id,name\n{own}G2,SCN1A\nG1,TP53\n")
    graph = read_graph(SMALL, related=genes, nodes=names, label="name")
    assert graph.ids.tolist() == SMALL.ids.tolist()
    assert graph.related.labels.tolist() == ["TP53", "SCN1A"]
