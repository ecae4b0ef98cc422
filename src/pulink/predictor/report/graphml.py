"""The known and the predicted links as one network, for Cytoscape and Gephi."""

import re
from xml.sax.saxutils import escape, quoteattr

import numpy as np
import pandas as pd

from pulink.graph.graph import Graph
from pulink.graph.pairs import find
from pulink.io.sides import side_names
from pulink.predictor.ranking.evidence import listed_pairs, shown_names

KEYS = {
    "node": {"name": "string", "label": "string", "side": "string"},
    "edge": {
        "kind": "string",
        "weight": "double",
        "rank": "long",
        "score": "double",
        "probability": "double",
    },
}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def graphml(graph: Graph, links: pd.DataFrame) -> str:
    """An edge's `kind` is "known", or "predicted" for a row of `links` that has a score.

    A known link that is listed has its rank and score too.
    It is written a column at a time, as networkx takes 25 s for each million edges.
    """
    nodes = _nodes(graph)
    ids = pd.array([quoteattr(name) for name in nodes.index], str)
    known = pd.DataFrame({"kind": "known", "weight": graph.weights}, range(len(graph.edges)))
    links = links.dropna(subset="score").sort_values("rank", kind="stable")
    pairs = listed_pairs(graph, links)
    first = np.sort(np.unique(graph.pairs.keys(pairs), return_index=True)[1])  # its best rank
    listed, pairs = links[["rank", "score", "probability"]].iloc[first], pairs[first]
    edges = find(graph.pairs.keys(pairs), graph.pairs.keys(graph.edges))
    known = known.join(listed.astype({"rank": "Int64"})[edges >= 0].set_axis(edges[edges >= 0]))
    predicted = listed[edges < 0].assign(kind="predicted")
    lines = [
        '<?xml version="1.0" encoding="utf-8"?>',
        '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">',
        *(
            f'<key id="{name}" for="{owner}" attr.name="{name}" attr.type="{kind}"/>'
            for owner, kinds in KEYS.items()
            for name, kind in kinds.items()
            if any(
                name in table and table[name].notna().any() for table in (nodes, known, predicted)
            )
        ),
        f'<graph edgedefault="{"directed" if graph.directed else "undirected"}">',
        *_elements("node", "id=" + ids, nodes.map(escape)),
    ]
    for ends, table in ((graph.edges, known), (pairs[edges < 0], predicted)):
        lines += _elements(
            "edge", "source=" + ids[ends[:, 0]] + " target=" + ids[ends[:, 1]], table
        )
    text = "\n".join([*lines, "</graph>", "</graphml>", ""])
    return _NOT_IN_XML.sub(lambda found: f"\\u{ord(found[0]):04x}", text)  # ids stay distinct


def _elements(
    tag: str, attributes: pd.api.extensions.ExtensionArray, data: pd.DataFrame
) -> list[str]:
    """A line for each row of `data`, with the cells that are not empty."""
    lines = f"<{tag} " + attributes + ">"
    for name, values in data.dropna(axis=1, how="all").items():
        lines += (f'<data key="{name}">' + values.astype(str).array + "</data>").fillna("")
    return (lines + f"</{tag}>").tolist()


def _nodes(graph: Graph) -> pd.DataFrame:
    """Cytoscape shows `name` and Gephi `label`. If the sides share ids, keys name the side."""
    nodes = pd.DataFrame({"name": graph.ids, "label": shown_names(graph)}, graph.ids)
    if graph.n_left is not None:
        nodes["side"] = np.repeat(side_names(graph), [graph.n_left, graph.n_nodes - graph.n_left])
        if nodes.index.has_duplicates:
            nodes.index = pd.Index(nodes["side"] + ":" + nodes["name"])
    return nodes
