"""What the paper's methods may know of a network."""

from pulink.graph.graph import Graph


def links_only(graph: Graph) -> Graph:
    """`graph` without direction, known non-links, or data on its edges and nodes."""
    return Graph(graph.ids, graph.edges[:0], graph.n_left).with_edges(graph.edges)
