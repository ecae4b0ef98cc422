from dataclasses import replace

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from pulink.graph.graph import Graph
from pulink.predictor.report.graphml import graphml

IDS = ["a&b", "<\"c'>", "d\te", "é"]
GRAPH = Graph(np.array(IDS, object), np.array([[0, 1], [1, 2]]), weights=np.array([2.5, 1e-9]))
LINKS = pd.DataFrame(
    [
        (2, IDS[3], IDS[0], -2.0, np.nan),
        (1, IDS[0], IDS[3], -1.5, 0.25),
        (None, IDS[0], "unknown", np.nan, np.nan),
    ],
    columns=["rank", "source", "target", "score", "probability"],
).astype({"rank": "Int64"})


@pytest.mark.parametrize("directed", [False, True])
def test_networkx_reads_back_every_id_and_value(directed):
    network = nx.parse_graphml(graphml(replace(GRAPH, directed=directed), LINKS))
    assert dict(network.nodes(data=True)) == {name: {"name": name, "label": name} for name in IDS}
    assert list(network.edges(data=True)) == [
        (IDS[0], IDS[1], {"kind": "known", "weight": 2.5}),
        (IDS[0], IDS[3], {"kind": "predicted", "rank": 1, "score": -1.5, "probability": 0.25}),
        (IDS[1], IDS[2], {"kind": "known", "weight": 1e-9}),
        *[(IDS[3], IDS[0], {"kind": "predicted", "rank": 2, "score": -2.0})] * directed,
    ]


def test_characters_that_xml_forbids_are_replaced_and_no_row_is_needed():
    graph = replace(GRAPH, weights=None, labels=np.array(["x\x01", "", "", ""], object))
    network = nx.parse_graphml(graphml(graph, LINKS[:0]))
    assert network.nodes[IDS[0]]["label"] == r"x\u0001"
    assert [data for *_, data in network.edges(data=True)] == [{"kind": "known"}] * 2
