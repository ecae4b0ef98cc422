"""Reading a network from a file or an object, whatever its form."""

import os
import re
from collections.abc import Sequence
from typing import Any

from scipy import sparse

from pulink.errors import InputError
from pulink.files import StrPath
from pulink.graph.graph import Graph
from pulink.io.networks.edge_list import list_delimited
from pulink.io.networks.formats import list_adjacency_list, list_gml, list_pajek, list_sif, list_xml
from pulink.io.networks.listing import Column, Listing, Options, build_graph
from pulink.io.networks.matrices import list_matrix_market, list_sparse
from pulink.io.networks.objects import list_frame, list_networkx
from pulink.io.text import read_file

_EXPORT = "Export its links as CSV, one a row"
_UNREAD = {
    **dict.fromkeys((".xlsx", ".xlsm", ".xls", ".ods"), "a workbook. Save the sheet as CSV"),
    **dict.fromkeys((".zip", ".tar", ".tgz", ".7z", ".rar"), "an archive. Unpack it first"),
    **dict.fromkeys(
        (".json", ".jsonl", ".cyjs", ".cx", ".dot", ".gv", ".gdf", ".xgmml", ".tgf", ".parquet"),
        f"in a format that pulink does not read. {_EXPORT}",
    ),
}
# How a file starts says more than its name: .net and .txt are used for anything.
_OPENINGS = {
    ".mtx": r"%+MatrixMarket",
    "pajek": r"(%.*\n\s*)*\*(network|vertices)\b",
    ".gml": r"((#|creator\b|version\b).*\n\s*)*graph\s*\[",
    ".graphml": r"<(?s:.*)<graphml|<graphml",
    ".gexf": r"<(?s:.*)<gexf|<gexf",
    "other": r"<[?!]|<html|\{\s*\"|\[\s*[\[{]|(strict )?(di)?graph\b.*\{",
}


def read_graph(
    source: Any,
    *,
    columns: Sequence[Column] | None = None,
    bipartite: bool | None = None,
    header: bool | None = None,
    separator: str | None = None,
    weight: Column | None = None,
    time: Column | None = None,
    directed: bool | None = None,
    skip_missing: bool | None = None,
    nodes: Any = None,
    similarity: Any = None,
    label: Column | None = None,
) -> Graph:
    """A simple undirected graph from a path, a networkx graph, a DataFrame or a sparse matrix.

    Ids become text, and nodes are numbered in the order of their ids, so the order of the rows
    does not matter. The graph's `notes` say what was merged, dropped or ignored. Where a source
    can be read in two ways, `InputError` names the option that settles it.

    Args:
        columns: The two columns with a link's ends, by name or by number from 1.
        bipartite: Whether the two ends are different kinds of node, each with ids of its own.
        header: Whether the first row names the columns.
        separator: What parts the columns: "tab", "space" or a character.
        weight: A column or link attribute that is above 0 for links, or "none" to take all rows.
    """
    if columns is not None and (isinstance(columns, str) or len(columns) != 2):
        raise InputError(f"columns must be two names or numbers, not {columns!r}")
    ends = None if columns is None else (columns[0], columns[1])
    options = Options(ends, bipartite, header, separator, weight)
    if isinstance(source, Graph):
        if options not in (Options(), Options(bipartite=source.n_left is not None)):
            raise InputError("a Graph has been read already: give the options when reading it")
        return source
    if isinstance(source, str | os.PathLike):
        return build_graph(_list_file(source, options), options, str(source))
    name = f"the {type(source).__name__}"
    return build_graph(_list_object(source, name, options), options, name)


def _list_file(path: StrPath, options: Options) -> Listing:
    name, kind, data = file = read_file(path)
    if kind in _UNREAD:
        raise InputError(f"{name} is {_UNREAD[kind]}")
    text = file.text()
    opening = text[:10_000].lstrip()
    kind = next((k for k, start in _OPENINGS.items() if re.match(start, opening, re.I)), kind)
    if kind == "other":
        raise InputError(f"{name} is a web page, XML, JSON or DOT, not a table. {_EXPORT}")
    if kind == ".adjlist":
        return list_adjacency_list(text, name, options)
    if kind not in (*_OPENINGS, ".sif"):
        return list_delimited(text, name, options)

    _refuse_table_options(name, options)
    match kind:
        case ".mtx":
            return list_matrix_market(text, name)
        case ".sif":
            return list_sif(text, name)
        case ".gml":
            return list_gml(text, name, options)
        case "pajek":
            return list_pajek(text, name)
    return list_xml(data, name, options, gexf=kind == ".gexf")


def _list_object(source: Any, name: str, options: Options) -> Listing:
    if sparse.issparse(source):
        _refuse_table_options(name, options)
        return list_sparse(source, name)

    import networkx as nx

    if isinstance(source, nx.Graph):
        _refuse_table_options(name, options)
        return list_networkx(source, name, options)

    import pandas as pd

    if isinstance(source, pd.DataFrame):
        return list_frame(source, name, options)
    raise InputError(
        f"cannot read a network from {name}. Give a path, a networkx graph, a DataFrame of links "
        "or a scipy sparse matrix"
    )


def _refuse_table_options(name: str, options: Options) -> None:
    for option in ("columns", "header", "separator"):
        if getattr(options, option) is not None:
            raise InputError(f"{name} is not a table of links, so --{option} does not apply")
