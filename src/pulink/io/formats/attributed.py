"""Networks whose nodes and links have named attributes: networkx graphs, GraphML, GEXF and GML."""

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from pulink.config.reading import LinkOptions
from pulink.errors import InputError
from pulink.io.flags import to_flags
from pulink.io.formats.edge_list import EdgeList
from pulink.io.ids import as_ids

if TYPE_CHECKING:
    import networkx as nx


class Attributed(NamedTuple):
    nodes: dict[Any, dict[str, Any]]
    edges: list[tuple[Any, Any, dict[str, Any]]]
    mutual: list[bool]  # whether each edge is undirected
    notes: tuple[str, ...] = ()


def from_networkx(graph: "nx.Graph") -> Attributed:
    edges = list(graph.edges(data=True))
    return Attributed(dict(graph.nodes(data=True)), edges, [not graph.is_directed()] * len(edges))


def list_attributed(
    network: Attributed, name: str, options: LinkOptions, naming: tuple[str, ...] = ()
) -> EdgeList:
    """All links, with the nodes called by the first attribute in `naming` that tells all apart."""
    nodes: dict[Any, dict[str, Any]] = {node: {} for edge in network.edges for node in edge[:2]}
    nodes |= network.nodes
    ids, labels, notes = _node_ids(nodes, naming, name)
    right = None if options.bipartite is False else _second_side(nodes, network, name, options)
    second = right or set()
    ends = [(v, u) if u in second else (u, v) for u, v, _ in network.edges]
    return EdgeList(
        name,
        as_ids(ids[u] for u, _ in ends),
        as_ids(ids[v] for _, v in ends),
        bipartite=right is not None,
        directed=not all(network.mutual),
        mutual=np.array(network.mutual, bool),
        nodes=(as_ids(ids[n] for n in nodes if n not in second), as_ids(map(ids.get, second))),
        labels=labels,
        attributes={ids[node]: data for node, data in nodes.items()},
        link_attributes=[data for _, _, data in network.edges],
        notes=[*notes, *network.notes],
    )


def _node_ids(
    nodes: dict[Any, dict[str, Any]], naming: tuple[str, ...], name: str
) -> tuple[dict[Any, str], dict[str, str], list[str]]:
    """Each node's id, labels if its names cannot be the ids, and a note on which was done."""
    ids = dict(zip(nodes, as_ids(nodes).to_pylist(), strict=True))
    if len(set(ids.values())) < len(ids):
        raise InputError(f"{name} has nodes that differ only in type or spacing, as 1 and '1' do")
    names = {
        key: as_ids(data.get(key, "") for data in nodes.values()).to_pylist() for key in naming
    }
    for key, given in names.items():
        if len(set(given) - {""}) == len(nodes) > 0:
            return dict(zip(nodes, given, strict=True)), {}, [f"Called each node by its {key}."]
    for key, given in names.items():
        if any(given):
            note = f"Kept the nodes' ids, with each {key} beside them: some repeat or are missing."
            return ids, dict(zip(ids.values(), given, strict=True)), [note]
    return ids, {}, []


def _second_side(
    nodes: dict[Any, dict[str, Any]], network: Attributed, name: str, options: LinkOptions
) -> set[Any] | None:
    """The nodes of the second side: by the `bipartite` attribute or, if asked, by the links."""
    sides = to_flags(as_ids(data.get("bipartite") for data in nodes.values()))
    if set(sides) == {0, 1}:
        right = {node for node, side in zip(nodes, sides, strict=True) if side}
    elif not options.bipartite:
        return None
    elif not any(network.mutual):
        right = {v for _, v, _ in network.edges}
    else:
        right = _side_by_links(network, name)
    for u, v, _ in network.edges:
        if (u in right) == (v in right):
            raise InputError(
                f"{name} is not bipartite: {u!r} and {v!r} are linked, and on one side. "
                "Pass --no-bipartite"
            )
    return right


def _side_by_links(network: Attributed, name: str) -> set[Any]:
    import networkx as nx

    graph = nx.Graph(edge[:2] for edge in network.edges)
    graph.add_nodes_from(network.nodes)
    if not (nx.is_bipartite(graph) and nx.is_connected(graph)):
        raise InputError(
            f"the links of {name} do not settle two sides. Give each node a `bipartite` "
            "attribute of 0 or 1"
        )
    return next(side for side in nx.bipartite.sets(graph) if min(graph, key=str) not in side)
