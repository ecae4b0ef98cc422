"""From related networks as their sources list them to relations among numbered nodes."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress, product
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from pulink.errors import InputError
from pulink.graph.graph import Graph
from pulink.graph.related import Related, Relation
from pulink.io.formats.edge_list import counted
from pulink.io.related.columns import RelatedNetwork, kind_names, settle_kinds
from pulink.io.related.numbering import kind_of, number_columns, with_nodes_of_its_kinds

MOST_NETWORKS = 500
UNNAMED_TARGET = "links to"


def with_related(
    graph: Graph, networks: Sequence[RelatedNetwork], target: str | None = None
) -> Graph:
    """`graph` with these networks as evidence, and with the nodes of its kinds that they add."""
    if not networks:
        return graph
    if graph.related is not None:
        raise InputError("this Graph has related networks already: give them all at once")
    if len(networks) > MOST_NETWORKS:
        raise InputError(
            f"there are {len(networks):,} related networks, and the limit is {MOST_NETWORKS}. "
            "Check the column of relations, or merge some"
        )
    networks = _named_apart(networks)
    ends = [end.dictionary_encode() for n in networks for end in (n.links.sources, n.links.targets)]
    columns = settle_kinds(graph, networks, [end.dictionary for end in ends])
    n_before, graph = graph.n_nodes, with_nodes_of_its_kinds(graph, columns)
    nodes, outside = number_columns(graph, columns)
    rows = [own[:, np.asarray(end.indices)] for own, end in zip(nodes, ends, strict=True)]
    both = list(zip(rows[::2], rows[1::2], strict=True))
    n = graph.n_nodes + len(outside)
    connected = _connected(graph, networks, both, n)

    relations, notes = [], []
    for number, (network, ends_of_rows) in enumerate(zip(networks, both, strict=True)):
        own = columns[2 * number : 2 * number + 2]
        if not connected[number]:
            notes.append(f"Left out {network.name}, which connects to nothing.")
            continue
        kinds = kind_of(graph, own[0], 0), kind_of(graph, own[1], 1)
        relation, remarks = _relation(graph, network, *ends_of_rows, n)
        relations.append(replace(relation, kinds=kinds))
        remarks = [*([] if network.triples else network.links.notes), *remarks]
        notes += [f"{network.name}: {remark}" for remark in remarks]
    if added := graph.n_nodes - n_before:
        notes.append(f"Added {counted(added, 'node')} with related links only.")
    named = {node: label for network in networks for node, label in network.links.labels.items()}
    labels = np.array([named.get(node, "") for node in outside], object)
    related = Related(tuple(relations), outside, labels, target or UNNAMED_TARGET)
    return replace(graph, related=related, notes=(*graph.notes, *notes))


def connections(graph: Graph) -> list[dict[str, Any]]:
    """For each related network: its name, its number of links, and four facts of both its columns.

    Those are their kinds, an example of their ids, their numbers of nodes, and how many of these
    the graph or another related network links too.
    """
    if graph.related is None:
        return []
    relations, ids = graph.related.relations, np.append(graph.ids, graph.related.ids)
    all_edges = [graph.edges, *(one.edges for one in relations)]
    networks = np.bincount(np.concatenate([np.unique(edges) for edges in all_edges]))
    return [
        {
            "name": one.name,
            "links": len(one.edges),
            "ends": list(one.kinds),
            "examples": ids[one.edges[0]].tolist() if len(one.edges) else ["", ""],
            "nodes": [len(np.unique(end)) for end in one.edges.T],
            "shared": [int(np.sum(networks[np.unique(end)] > 1)) for end in one.edges.T],
        }
        for one in relations
    ]


def _named_apart(networks: Sequence[RelatedNetwork]) -> list[RelatedNetwork]:
    found: dict[str, RelatedNetwork] = {}
    for number, network in enumerate(networks, 1):
        name = f"{network.name} ({number})" if network.name in found else network.name
        found[name] = network._replace(name=name)
    return list(found.values())


def _edges(first: np.ndarray, second: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The pairs of nodes that rows join, and each one's row. An id may be on both sides."""
    pairs = np.concatenate([np.column_stack(ends) for ends in product(first, second)])
    (kept,) = np.nonzero((pairs[:, 0] >= 0) & (pairs[:, 1] >= 0) & (pairs[:, 0] != pairs[:, 1]))
    return pairs[kept], kept % first.shape[1]


def _connected(
    graph: Graph, networks: list[RelatedNetwork], rows: list[tuple[np.ndarray, np.ndarray]], n: int
) -> list[bool]:
    """Whether any links lead from each network to the graph's. For a file, they must."""
    edges = [_edges(*ends)[0] for ends in rows]
    every = np.concatenate([graph.edges, *edges], dtype=np.int32)
    links = sparse.csr_array((np.ones(len(every), bool), tuple(every.T)), (n, n))
    components = connected_components(links, directed=False)[1]
    reached = np.isin(components, components[graph.edges[:, 0]])
    connected = [bool(reached[own[:, 0]].any()) for own in edges]
    for network in compress(networks, np.logical_not(connected)):
        if not (network.triples and any(connected)):
            raise InputError(_why_unconnected(graph, network))
    return connected


def _why_unconnected(graph: Graph, network: RelatedNetwork) -> str:
    if not len(network.links.sources):
        return f"the related network {network.name} has no link"
    first, second = network.links.sources[0].as_py(), network.links.targets[0].as_py()
    advice = "Check its columns, and how its ids are spelled"
    if network.kinds:
        own = " or ".join(kind_names(graph))
        advice += f". In --kinds, call the network's own nodes {own}: other words are other kinds"
    return (
        f"the related network {network.name} connects to nothing: its links are like {first!r} to "
        f"{second!r}, and the network's like {' to '.join(map(repr, graph.ids[graph.edges[0]]))}. "
        + advice
    )


def _relation(
    graph: Graph, network: RelatedNetwork, first: np.ndarray, second: np.ndarray, n: int
) -> tuple[Relation, list[str]]:
    """Each link once, with its largest weight and earliest time, unless the graph has it too."""
    (pairs, rows), links = _edges(first, second), network.links
    notes, kept = [], np.ones(first.shape[1], bool)
    if links.weights is not None and (denied := links.weights <= 0).any():
        notes.append(
            f"Dropped {counted(denied.sum(), 'row')} for 0 or less in {links.weight_name}."
        )
        kept = ~denied
    (inner,) = np.nonzero(kept[rows] & (pairs < graph.n_nodes).all(axis=1))
    linked = graph.pairs.is_link(pairs[inner]) | graph.pairs.is_link(pairs[inner, ::-1])
    if len(repeats := np.unique(rows[inner[linked]])):
        notes.append(
            f"Dropped {len(repeats):,} of {counted(kept.sum(), 'row')} for repeating the "
            "network's own links, which would give away those that validation hides."
        )
        kept[repeats] = False
    pairs, rows = pairs[kept[rows]], rows[kept[rows]]
    keys, edge = np.unique(pairs[:, 0].astype(np.int64) * n + pairs[:, 1], return_inverse=True)
    edges = np.column_stack(np.divmod(keys, n)).astype(np.int32)

    def merged(values: np.ndarray, choose: np.ufunc) -> np.ndarray:
        found = np.full(len(keys), np.nan)
        choose.at(found, edge, values[rows])
        return found

    relation = Relation(network.name, n, edges, directed=network.directed)
    if links.weights is not None:
        weights = merged(links.weights, np.fmax)
        if len(np.unique(known := weights[np.isfinite(weights)])) > 1:
            weights[~np.isfinite(weights)] = np.median(known)
            relation = replace(relation, weights=weights)
            notes.append(f"Read the links' weights from {links.weight_name}.")
    if links.times and graph.events:
        if links.times.dated != graph.events.dated:
            raise InputError(f"{network.name} and the network must both have dates, or numbers")
        relation = replace(relation, times=merged(links.times.values, np.fmin))
    return relation, notes
