"""Which format a network file is in."""

import re

from pulink.errors import InputError
from pulink.io.formats.attributed import list_attributed
from pulink.io.formats.markup import parse_gml, parse_xml
from pulink.io.formats.matrices import list_matrix_market
from pulink.io.formats.neighbour_lists import list_adjacency_list, list_sif
from pulink.io.formats.pajek import list_pajek
from pulink.io.networks.edge_list import list_delimited, list_table
from pulink.io.networks.listing import Listing, Options
from pulink.io.tables.read import read_table
from pulink.io.tables.text import File

_EXPORT = "Export its links as CSV, one a row"
_FOREIGN = ".json .jsonl .cyjs .cx .dot .gv .gdf .xgmml .tgf .lgl .gmt .mat"
_UNREAD = {
    **dict.fromkeys((".tar", ".tgz", ".7z", ".rar", ".gz", ".zip"), "an archive. Unpack it first"),
    **dict.fromkeys(_FOREIGN.split(), f"in a format that pulink does not read. {_EXPORT}"),
}
_OPENING = 50_000  # characters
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


def list_file(file: File, options: Options) -> Listing:
    name, kind = file.name, file.suffix
    if kind in _UNREAD:
        raise InputError(f"{name} is {_UNREAD[kind]}")
    if not file.is_text:
        return list_table(read_table(file, separator=options.separator), options)
    text = file.text()
    kind = _text_format(text, kind)
    if kind == "other":
        raise InputError(
            f"{name} is a web page, XML, JSON, DOT, GDF, DL or DIMACS, not a table. {_EXPORT}"
        )
    if kind == ".adjlist":
        return list_adjacency_list(text, name, options)
    if kind not in (*_OPENINGS, ".sif"):
        return list_delimited(text, name, options)

    refuse_table_options(name, options)
    match kind:
        case ".mtx":
            return list_matrix_market(text, name, options)
        case ".sif":
            return list_sif(text, name)
        case ".paj":
            return list_pajek(text, name)
        case ".gml":
            return list_attributed(parse_gml(text, name), name, options, ("label", "name"))
        case ".gexf":
            return list_attributed(parse_xml(file.data, name, "GEXF"), name, options, ("label",))
    network = parse_xml(file.data, name, "GraphML")
    return list_attributed(network, name, options, ("name", "label", "Label"))


def is_table(file: File) -> bool:
    """Whether `list_file` would read a file as rows and columns."""
    return _opening_format(file) not in (*_OPENINGS, *_UNREAD, ".adjlist", ".sif")


def has_attributes(file: File) -> bool:
    """Whether a file is GraphML, GEXF or GML."""
    return _opening_format(file) in (".graphml", ".gexf", ".gml")


def _opening_format(file: File) -> str:
    return _text_format(file.data[:_OPENING].decode("utf-8-sig", "ignore"), file.suffix)


def _text_format(text: str, suffix: str) -> str:
    opening = text[:_OPENING].lstrip()
    return next((k for k, start in _OPENINGS.items() if re.match(start, opening, re.I)), suffix)


def refuse_table_options(name: str, options: Options) -> None:
    for option in ("columns", "header", "separator"):
        if getattr(options, option) is not None:
            raise InputError(f"{name} is not a table of links, so --{option} does not apply")
