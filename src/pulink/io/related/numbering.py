"""Which node each id of a related network is: one of the graph's, a new one, or an outside one."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pulink.graph.graph import Graph
from pulink.io.ids import number_ids, plain_numbers
from pulink.io.nodes.matching import Match
from pulink.io.nodes.renumbering import with_new_nodes
from pulink.io.related.columns import IdColumn, kind_names
from pulink.io.sides import find_on_sides, side_ids

SAME_KIND = 0.1  # the share of a column's ids, or of a side's, from which both are of one kind


def with_nodes_of_its_kinds(graph: Graph, columns: list[IdColumn]) -> Graph:
    """Add the ids of the columns that are of a side's kind, which may make more columns so."""
    series, waiting = (
        [_series(ids) for ids in side_ids(graph)],
        [c for c in columns if not c.foreign],
    )
    while True:
        matches = [_new_nodes(graph, column, series) for column in waiting]
        if not any(matches):
            return graph
        graph = with_new_nodes(graph, [match for match in matches if match])
        waiting = [column for column, match in zip(waiting, matches, strict=True) if not match]


def _new_nodes(graph: Graph, column: IdColumn, series: list[pa.Array | None]) -> Match | None:
    """A column's ids that a side lacks, if it is of that side's kind."""
    found = _find(graph, column) >= 0
    new = column.ids.filter(pa.array(~found.any(axis=0)))
    if column.side is not None:
        return Match(plain_numbers(new), np.full(len(new), column.side), [])
    sizes = np.array([min(len(nodes), len(column.ids)) for nodes, _ in graph.pairs.sides])
    if not len(sides := np.flatnonzero(found.sum(axis=1) >= SAME_KIND * sizes)):
        return None
    # The column may mix kinds, which only the ids' series can tell apart.
    fits = np.zeros((len(series), len(new)), bool)
    for side in sides:
        known = series[side]
        fits[side] = len(sides) == 1 if known is None else pc.is_in(_prefixes(new), known)
    return Match(plain_numbers(new), np.where(fits.sum(axis=0) == 1, fits.argmax(axis=0), -1), [])


def _series(ids: pa.Array) -> pa.Array | None:
    """The few ways in which the ids start, such as DB and Gene; or None, if they are names."""
    prefixes = _prefixes(ids).unique()
    return prefixes if len(prefixes) <= max(len(ids) / 10, 1) else None


def _prefixes(ids: pa.Array) -> pa.Array:
    return pc.replace_substring_regex(ids, r"[:\d].*", "#")


def _find(graph: Graph, column: IdColumn) -> np.ndarray:
    """A row for each side, with the node that each of the column's ids is there, or -1."""
    found = find_on_sides(column.ids, graph)
    if column.apart or column.side is not None:
        found[np.arange(len(found)) != column.side] = -1
    return found


def number_columns(graph: Graph, columns: list[IdColumn]) -> tuple[list[np.ndarray], np.ndarray]:
    """`_find` for each column, with numbers for the ids of outside nodes; and those ids."""
    nodes, outside = [_find(graph, column) for column in columns], np.empty(0, object)
    for kind in sorted({column.apart for column in columns}, key=sorted):
        alike = [(c, found) for c, found in zip(columns, nodes, strict=True) if c.apart == kind]
        unknown = [(found < 0).all(axis=0) for _, found in alike]
        mentions = [c.ids.filter(pa.array(own)) for (c, _), own in zip(alike, unknown, strict=True)]
        ids, numbers = number_ids(*map(plain_numbers, mentions))
        parts = np.split(graph.n_nodes + len(outside) + numbers, np.cumsum([*map(len, mentions)]))
        for (_, found), own, part in zip(alike, unknown, parts, strict=False):
            found[0, own] = part
        outside = np.append(outside, ids)
    return [found.astype(np.int32) for found in nodes], outside


def kind_of(graph: Graph, column: IdColumn, end: int) -> str:
    """The side that holds most of a column's ids; or else what the user calls them."""
    counts = (_find(graph, column) >= 0).sum(axis=1)
    if 2 * counts.max() > len(column.ids):
        return kind_names(graph)[counts.argmax()]
    assert column.network is not None
    headings = column.network.links.end_names
    return (column.network.kinds or (headings if column.names else None) or ("other", "other"))[end]
