"""The file formats that are made for networks."""

import io
import re
from typing import TYPE_CHECKING

import numpy as np
import pyarrow.compute as pc

from pulink.errors import InputError
from pulink.io.delimited import parse_table
from pulink.io.networks.listing import Listing, Options, as_ids, numbered_ids
from pulink.io.networks.objects import list_networkx
from pulink.io.separators import SPACE
from pulink.io.table import Table, to_numbers

if TYPE_CHECKING:
    import networkx as nx


def list_sif(text: str, name: str) -> Listing:
    """Rows of a node, a kind of interaction and its targets. Tabs, if there are any, part them."""
    separator = "\t" if re.search(r"\S *\t+ *\S", text) else SPACE
    table = parse_table(text, name, separator=separator)
    kinds, targets = (np.asarray(pc.binary_length(table.column(i))) > 0 for i in (1, 2))
    if (kinds & ~targets).any():
        row = int((kinds & ~targets).argmax())
        raise table.fault(row, "a SIF row is one node, or a node, an interaction and its targets")
    listing = _list_neighbours(table, first=2)
    listing.notes.append("Ignored the kinds of interaction.")
    return listing


def list_adjacency_list(text: str, name: str, options: Options) -> Listing:
    """Rows of a node and its neighbours."""
    return _list_neighbours(parse_table(text, name, separator=options.separator), first=1)


def _list_neighbours(table: Table, first: int) -> Listing:
    """Link each row's first cell to its cells from position `first` on."""
    nodes = table.column(0)
    if (nameless := nodes.index("").as_py()) >= 0:
        raise table.fault(nameless, "this row does not start with a node")
    counts = np.maximum(table.widths - first, 0)
    rows = np.repeat(np.arange(len(table)), counts)
    shift = table.starts + first - (np.cumsum(counts) - counts)
    targets = table.cells.take(np.arange(len(rows)) + shift[rows])
    filled = pc.not_equal(targets, "")
    return Listing(nodes.take(rows).filter(filled), targets.filter(filled), nodes=(nodes, as_ids()))


def list_pajek(text: str, name: str) -> Listing:
    """Pajek's .net. networkx would misread its link lists, and refuses its two-mode networks."""
    table = parse_table(text, name, separator=SPACE)
    starts = np.flatnonzero(pc.starts_with(table.column(0), "*")).tolist()
    labels, n_first = None, None
    parts = []
    for start, stop in zip(starts, [*starts[1:], len(table)], strict=True):
        keyword, *sizes = table.row(start)
        rows = table.select(slice(start + 1, stop))
        match keyword.lower():
            case "*network":
                pass
            case "*vertices" if labels is None and sizes and "".join(sizes).isdecimal():
                labels = numbered_ids(1, int(sizes[0]), name).to_pylist()
                n_first = int(sizes[1]) if sizes[1:] else None
                given = rows.column(1).to_pylist()
                for number, label in zip(_vertices(rows, 0, len(labels)), given, strict=True):
                    labels[number] = label or labels[number]
            case "*edges" | "*arcs" if labels:
                ends = [_vertices(rows, i, len(labels)) for i in (0, 1)]
                parts.append([*ends, to_numbers(rows.column(2))])
            case "*edgeslist" | "*arcslist" if labels:
                for i in range(1, rows.widths.max(initial=0)):
                    rows = rows.select(rows.widths > i)
                    ends = [_vertices(rows, column, len(labels)) for column in (0, i)]
                    parts.append([*ends, np.ones(len(rows))])
            case _:
                raise table.fault(
                    start, f"expected one *Vertices N, then *Edges or *Arcs, and found {keyword}"
                )
    if not (labels and parts):
        raise InputError(f"{name} has no *Edges or *Arcs below a *Vertices line")

    sources, targets, weights = (np.concatenate(part) for part in zip(*parts, strict=True))
    sides = [labels[:n_first], labels[n_first or len(labels) :]]
    distinct = all(len(set(side)) == len(side) for side in sides)
    ids = as_ids(labels) if distinct else numbered_ids(1, len(labels), name)
    if n_first:
        sources, targets = np.minimum(sources, targets), np.maximum(sources, targets)
        if (sources >= n_first).any() or (targets < n_first).any():
            raise InputError(f"{name} declares two modes, but links two vertices of one mode")
    return Listing(
        ids.take(sources),
        ids.take(targets),
        bipartite=bool(n_first),
        nodes=(ids[: len(sides[0])], ids[len(sides[0]) :]),
        weights=weights,
        notes=[] if distinct else ["Kept the vertices' numbers, because their labels repeat."],
    )


def _vertices(rows: Table, column: int, count: int) -> np.ndarray:
    numbers = to_numbers(rows.column(column))
    if not (valid := (numbers >= 1) & (numbers <= count) & (numbers == numbers.round())).all():
        raise rows.fault(int(valid.argmin()), f"expected a vertex number from 1 to {count}")
    return numbers.astype(np.int64) - 1


def list_gml(text: str, name: str, options: Options) -> Listing:
    import networkx as nx

    # networkx wants ASCII, and refuses a repeated link unless the file allows for it.
    text = re.sub(r"^\s*multigraph\s+\d", "", text, flags=re.MULTILINE)
    text = re.sub(r"\bgraph\s*\[", r"\g<0> multigraph 1 ", text, count=1)
    try:
        graph = nx.parse_gml(text.encode("ascii", "xmlcharrefreplace").decode(), label=None)
    except (nx.NetworkXError, ValueError, TypeError, AttributeError, IndexError) as error:
        raise InputError(f"{name} is not a whole GML file: {error}") from None
    return _list_named(graph, ("label", "name"), name, options)


def list_xml(data: bytes, name: str, options: Options, *, gexf: bool) -> Listing:
    """GraphML or GEXF. The XML names its own encoding."""
    import networkx as nx

    if len(re.findall(rb"<graph[\s>]", data)) > 1:
        raise InputError(f"{name} holds several or nested graphs. Export one flat graph")
    try:
        graph = (nx.read_gexf if gexf else nx.read_graphml)(io.BytesIO(data.lstrip()))
    except (nx.NetworkXError, SyntaxError, ValueError, TypeError, LookupError) as error:
        kind = "GEXF" if gexf else "GraphML"
        raise InputError(f"{name} is not a whole {kind} file: {error}") from None
    return _list_named(graph, ("label",) if gexf else ("name",), name, options)


def _list_named(
    graph: "nx.Graph", attributes: tuple[str, ...], name: str, options: Options
) -> Listing:
    """Call nodes by the first of `attributes` that tells them all apart, or else by their ids."""
    import networkx as nx

    for attribute in attributes:
        names = {node: str(value) for node, value in graph.nodes(data=attribute, default="")}
        if len(set(names.values()) - {""}) == len(graph):
            listing = list_networkx(nx.relabel_nodes(graph, names), name, options)
            listing.notes.append(f"Called each node by its {attribute}.")
            return listing
    return list_networkx(graph, name, options)
