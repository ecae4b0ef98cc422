"""Which format a network file is in, and reading those that are not tables."""

import codecs
import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pulink.config.reading import LinkOptions
from pulink.errors import InputError
from pulink.io.formats.attributed import from_networkx, list_attributed
from pulink.io.formats.edge_list import EdgeList
from pulink.io.formats.markup import parse_gml, parse_xml
from pulink.io.formats.matrices import list_matrix_market
from pulink.io.formats.neighbour_lists import list_adjacency_list
from pulink.io.formats.pajek import list_pajek
from pulink.io.tables.text import File, read_file

if TYPE_CHECKING:
    import pandas as pd

_EXPORT = "Export its links as CSV, one a row"
_FOREIGN = ".json .jsonl .cyjs .cx .dot .gv .gdf .xgmml .tgf .lgl .gmt .mat"
_UNREAD = {
    **dict.fromkeys((".tar", ".tgz", ".7z", ".rar", ".gz", ".zip"), "an archive. Unpack it first"),
    **dict.fromkeys(_FOREIGN.split(), f"in a format that pulink does not read. {_EXPORT}"),
}
ATTRIBUTE_OPTIONS = ("where", "relation")  # which a link's attributes can serve
_NAMES = {".adjlist": "adjacency list", ".mtx": "Matrix Market", ".paj": "Pajek", ".gml": "GML"}
_NAMES |= {".gexf": "GEXF", ".graphml": "GraphML"}
_OPENING = 50_000  # bytes
# How a file starts says more than its name: .net and .txt are used for anything.
_OPENINGS = {
    ".mtx": r"%+MatrixMarket",
    ".paj": r"(?m:(?s:.*?)^[ \t]*\*vertices[ \t]+\d)",
    ".gml": r"((#|creator\b|version\b).*\n\s*)*graph\s*\[",
    ".graphml": r"<(?s:.*)<graphml|<graphml",
    ".gexf": r"<(?s:.*)<gexf|<gexf",
    "other": r"<[?!]|<html|\{\s*\"|\[\s*[\[{]|(strict )?(di)?graph\b.*\{|nodedef>|dl\s+n\s*="
    r"|(c\b.*\n)*p (edge|sp|col) +\d+ +\d",
}


def list_formatted(file: File, options: LinkOptions) -> EdgeList:
    """The links of a file that has no columns."""
    name, kind = file.name, format_of(file)
    if file.suffix in _UNREAD:
        raise InputError(f"{name} is {_UNREAD[file.suffix]}")
    if kind == "other":
        raise InputError(
            f"{name} is a web page, XML, JSON, DOT, GDF, DL or DIMACS, not a table. {_EXPORT}"
        )
    own = {".adjlist": ["separator"], ".mtx": [], ".paj": []}.get(kind, ATTRIBUTE_OPTIONS)
    refuse_table_options(name, options, own)
    match kind:
        case ".adjlist":
            edges = list_adjacency_list(file, options)
        case ".mtx":
            edges = list_matrix_market(file.text, name, options)
        case ".paj":
            edges = list_pajek(file.text, name)
        case ".gml":
            edges = list_attributed(parse_gml(file.text, name), name, options, ("label", "name"))
        case ".gexf":
            network = parse_xml(file.data, name, "GEXF", spells=options.time is not None)
            edges = list_attributed(network, name, options, ("label",))
        case _:
            network = parse_xml(file.data, name, "GraphML")
            edges = list_attributed(network, name, options, ("name", "label", "Label"))
    edges.notes.insert(0, f"{Path(name).name}: {_NAMES[kind]}, {file.encoding}.")
    return edges


def is_table(file: File) -> bool:
    """Whether a file has rows and columns, and no format of its own."""
    return format_of(file) not in (*_OPENINGS, *_UNREAD, ".adjlist", ".sif")


def node_attributes(source: Any) -> "pd.DataFrame | None":
    """The node attributes of a networkx graph or a GraphML, GEXF or GML file, by id; else None."""
    options = LinkOptions(bipartite=False)
    if is_a(source, "networkx", "Graph"):
        return list_attributed(from_networkx(source), "the network", options).node_frame()
    if isinstance(source, str | os.PathLike):
        file = read_file(source)
        if format_of(file) in (".graphml", ".gexf", ".gml"):
            return list_formatted(file, options).node_frame()
    return None


def is_a(source: Any, module: str, kind: str) -> bool:
    """`isinstance`, without importing a library that the caller has not."""
    return module in sys.modules and isinstance(source, getattr(sys.modules[module], kind))


def format_of(file: File) -> str:
    """The usual suffix of the file's format."""
    if not file.is_text:
        return file.suffix
    encoding = (
        "utf-16" if file.data[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) else "utf-8-sig"
    )
    opening = file.data[:_OPENING].decode(encoding, "ignore").replace("\r", "\n").lstrip()
    found = (kind for kind, start in _OPENINGS.items() if re.match(start, opening, re.IGNORECASE))
    return next(found, file.suffix)


def refuse_table_options(name: str, options: LinkOptions, but: Sequence[str] = ()) -> None:
    for option in ("columns", "header", "separator", "sheet", "split", "where", "relation"):
        if option in options.given() and option not in but:
            raise InputError(f"{name} is not a table of links, so --{option} does not apply")
