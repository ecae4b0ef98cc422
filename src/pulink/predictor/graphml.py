"""The known and the predicted links as one network, for Cytoscape and Gephi."""

import re

import numpy as np
import pandas as pd

from pulink.graph.graph import Graph
from pulink.io.sides import side_names
from pulink.predictor.evidence import listed_pairs, shown_names

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def graphml(graph: Graph, links: pd.DataFrame) -> str:
    """An edge's `kind` is "known", or "predicted" for a row of `links` that has a score."""
    import networkx as nx

    network, nodes = nx.DiGraph() if graph.directed else nx.Graph(), _nodes(graph)
    network.add_nodes_from(nodes.to_dict("index").items())
    known = pd.DataFrame({"kind": "known"}, range(len(graph.edges)))
    if graph.weights is not None:
        known["weight"] = graph.weights
    links = links.dropna(subset="score").sort_values("rank", ascending=False, kind="stable")
    predicted = links[["rank", "score", "probability"]].assign(kind="predicted")
    ids = nodes.index.to_numpy()
    # The best rank comes last, so a pair that is listed twice keeps that one.
    for ends, table in ((graph.edges, known), (listed_pairs(graph, links), predicted)):
        rows = ({k: v for k, v in row.items() if pd.notna(v)} for row in table.to_dict("records"))
        network.add_edges_from(zip(*ids[ends].T, rows, strict=True))
    lines = nx.generate_graphml(network, named_key_ids=True)
    return _NOT_IN_XML.sub("\ufffd", "\n".join(['<?xml version="1.0"?>', *lines, ""]))


def _nodes(graph: Graph) -> pd.DataFrame:
    """Cytoscape shows `name` and Gephi `label`. If the sides share ids, keys name the side."""
    nodes = pd.DataFrame({"name": graph.ids, "label": shown_names(graph)}, graph.ids)
    if graph.n_left is not None:
        nodes["side"] = np.repeat(side_names(graph), [graph.n_left, graph.n_nodes - graph.n_left])
        if nodes.index.has_duplicates:
            nodes.index = pd.Index(nodes["side"] + ":" + nodes["name"])
    return nodes
