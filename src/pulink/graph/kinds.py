"""The kinds of data that a graph may hold besides its links."""

from dataclasses import replace

import numpy as np

from pulink.graph.graph import Graph
from pulink.graph.pairs import find


def kinds_of_data(graph: Graph) -> list[str]:
    held = {
        "time": graph.events is not None,
        "weights": graph.weights is not None,
        "direction": graph.directed,
        "attributes": bool(graph.attributes),
        "similarities": bool(graph.similarities),
    }
    return [kind for kind in held if held[kind]]


def without(graph: Graph, kind: str) -> Graph:
    """The graph as it would be if the user had not given that kind of data."""
    events = graph.events
    match kind:
        case "time":
            return replace(graph, events=None)
        case "weights":
            events = events and events._replace(weight=np.ones(len(events.edge)))
            return replace(graph, weights=None, events=events)
        case "attributes":
            return replace(graph, attributes=())
        case "similarities":
            return replace(graph, similarities=())
    none = graph.edges[:0]
    bare = replace(graph, directed=False, edges=none, non_links=none, weights=None, events=None)
    edges = bare.pairs.distinct(graph.edges)
    rows = find(bare.pairs.keys(graph.edges), bare.pairs.keys(edges))
    weights = None if graph.weights is None else np.bincount(rows, graph.weights)
    events = events and events._replace(edge=rows[events.edge])
    return replace(bare, edges=edges, weights=weights, events=events)


def described(graph: Graph) -> np.ndarray:
    """Whether an attribute or a similarity says anything of each node."""
    known = np.zeros(graph.n_nodes, bool)
    for values in [a.values for a in graph.attributes] + [s.values for s in graph.similarities]:
        if isinstance(values, np.ndarray):
            known |= ~np.isnan(values).reshape(len(known), -1).all(axis=1)
        else:
            known |= np.diff(values.indptr) > 0
    return known
