"""Reading a node table: a row for each node, which starts with its id."""

import os
import re
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pulink.config.reading import Column, TableOptions
from pulink.errors import InputError
from pulink.files import StrPath
from pulink.graph.graph import Graph
from pulink.io.formats.detect import node_attributes
from pulink.io.headers import SEARCHED, split_node_header
from pulink.io.ids import without_point
from pulink.io.nodes.matching import Origin
from pulink.io.sides import are_nodes
from pulink.io.tables.cells import is_missing, to_numbers
from pulink.io.tables.read import frame_table, read_table
from pulink.io.tables.separators import SPACE
from pulink.io.tables.table import Table
from pulink.io.tables.vocabulary import words

_TOTAL = r"(?i)(grand )?(totals?|sum|mean|average):?"
_ID_WORDS = {"id", "node", "name"}
_UNIT = r"\(.*\)|\[.*\]"


class NodeTable(NamedTuple):
    table: Table
    key: int  # the column of ids
    columns: list[int]  # those that describe the nodes
    origin: Origin
    notes: list[str]

    @property
    def ids(self) -> pa.Array:
        return self.table.column(self.key)

    def labels(self, column: Column) -> np.ndarray:
        cells = self.table.column(self.table.find(column))
        return np.asarray(pc.if_else(is_missing(cells), "", cells))

    def describe_columns(self) -> str:
        names = self.table.names[:SEARCHED]
        return ", ".join(names) if names else f"no header, and columns 1 to {self.table.width}"


def read_node_table(source: Any, graph: Graph) -> NodeTable:
    """From a delimited file, a DataFrame, or the node attributes of a network file or object."""
    import pandas as pd

    if isinstance(source, pd.Series):
        source = source.to_frame().rename_axis(source.index.name or "id")
    if isinstance(source, pd.DataFrame):
        return _node_table(_frame_table(source, "the node table"), graph)
    is_path = isinstance(source, str | os.PathLike)
    if (frame := node_attributes(source)) is not None:
        return network_node_table(frame, str(source) if is_path else "the network", graph)
    if not is_path:
        kind = type(source).__name__
        raise InputError(f"nodes takes paths, DataFrames or networkx graphs, not a {kind}")
    return _node_table(_read_split_after_ids(source, graph), graph)


def network_node_table(frame: Any, name: str, graph: Graph) -> NodeTable:
    """From a network's node attributes, indexed by id. Those that only draw it are left out."""
    frame = frame.drop(columns=["bipartite", "viz", "graphics"], errors="ignore")
    if frame.empty:
        raise InputError(f"{name} has no node attributes")
    return _node_table(_frame_table(frame.rename_axis("node id"), name), graph)


def _node_table(table: Table, graph: Graph) -> NodeTable:
    notes = []
    if not table.names:
        if table.width > 2 and table.row(0) == [str(len(table) - 1), str(table.width - 1)]:
            table = table.below_title(1)  # word2vec's count of vectors, and their length
        table = split_node_header(table, graph)
        notes += [] if table.names else [f"Found no header: line {table.lines[0]} is a node."]
    if not len(table):
        raise InputError(f"{table.name} has a header but no rows of nodes")
    table.refuse_spare_cells(width := max(len(table.names), table.width))
    key = _key_column(table, width, graph)
    if key:
        notes.append(f"Took the ids from {table.label(key)}.")
    nameless = is_missing(table.column(key)) & ~are_nodes(table.column(key), graph)
    if re.fullmatch(_UNIT, table.column(key)[0].as_py()) and table.names:
        nameless = np.r_[not are_nodes(table.column(key)[:1], graph)[0], nameless[1:]]
    if nameless.all():
        raise InputError(f"{table.name}: {table.label(key)} is empty. Put the nodes' ids there")
    if nameless.any():
        notes.append(f"Skipped {nameless.sum():,} of its rows, which have no id.")
    table = table.select(~nameless)
    last = table.column(key)[-1:]
    if re.fullmatch(_TOTAL, last[0].as_py()) and len(table) > 1 and not are_nodes(last, graph)[0]:
        notes.append(f"Skipped line {table.lines[-1]}, which is a total.")
        table = table.select(slice(-1))
    table = _without_repeats(table, key, width)
    columns = [i for i in range(width) if i != key and (i or not _numbers_rows(table))]
    kinds = tuple(map(table.column, columns[:SEARCHED]))
    origin = Origin(Path(table.name).name, table.heading(key), kinds)
    return NodeTable(table, key, columns, origin, notes)


def _frame_table(frame: Any, name: str) -> Table:
    """An unnamed index holds the ids if it is text, or if the first column cannot hold them."""
    if frame.size and frame.index.nlevels == 1 and frame.index.name is None:
        first = frame.iloc[:, 0]
        fractions = first.dtype.kind == "f" and (first % 1 > 0).any()
        if fractions or frame.index.dtype.kind not in "iu":
            frame = frame.rename_axis("index")
    frame = frame.copy(deep=False)
    for index, dtype in enumerate(frame.dtypes):
        if dtype == np.dtype(object):  # `str` would abridge an array
            frame.isetitem(index, np.frompyfunc(_unpacked, 1, 1)(frame.iloc[:, index].to_numpy()))
        elif index and dtype == "category" and dtype.categories.dtype.kind in "iuf":
            frame.isetitem(index, frame.iloc[:, index].cat.rename_categories("no. {}".format))
    return frame_table(frame, name)


def _unpacked(cell: Any) -> Any:
    if isinstance(cell, set | frozenset):
        cell = sorted(map(str, cell))
    return "|".join(map(str, cell)) if isinstance(cell, list | np.ndarray) else cell


def _read_split_after_ids(path: StrPath, graph: Graph) -> Table:
    """In `7,a;b` either mark may be the separator. Take the one after a known id."""
    table = read_table(path)
    if not are_nodes(table.column(0), graph).any():
        for rival in table.rivals:
            heads = pc.list_element(pc.split_pattern(table.column(0), rival, max_splits=1), 0)
            if rival != SPACE and are_nodes(heads, graph).any():
                return read_table(path, TableOptions(separator=rival))
    return table


def _key_column(table: Table, width: int, graph: Graph) -> int:
    """The first column, unless it cannot hold the ids or another one is called just `id`."""
    names = [words(table.label(i)) for i in range(min(width, SEARCHED))]
    matched = [are_nodes(table.distinct(i), graph).sum() for i in range(len(names))]
    varied = [i for i, count in enumerate(matched) if count and _is_varied(table, i)]
    numbered = _numbers_rows(table)
    if 0 in varied and not numbered:
        called = [i for i in varied if names[i] == ["id"] and matched[i] >= matched[0]]
        return called[0] if called and not _ID_WORDS.intersection(names[0]) else 0
    for i in sorted(set(varied) - {0}, key=lambda i: (-matched[i], i)):
        # Any column of small numbers would match numbered nodes, so it needs a further sign.
        if not table.is_numeric(i) or _ID_WORDS.intersection(names[i]):
            return i
        if i == 1 and numbered and table.is_key(1) and matched[1] > matched[0]:
            return i
    return int(width > 1 and table.is_blank(0) and not table.heading(0))  # past a margin


def _is_varied(table: Table, index: int) -> bool:
    return len(table.distinct(index)) > len(table) / 2


def _numbers_rows(table: Table) -> bool:
    """Whether the first column is a margin, or the row numbers that pandas and R write."""
    numbers = table.is_row_index(0) and bool(np.isfinite(to_numbers(table.column(0))).all())
    return numbers or table.is_blank(0)


def _without_repeats(table: Table, key: int, width: int) -> Table:
    codes = np.asarray(without_point(table.column(key)).dictionary_encode().indices)
    firsts = np.unique(codes, return_index=True)[1][codes]
    (repeats,) = np.nonzero(firsts != np.arange(len(table)))
    columns = range(key + 1, width) if _numbers_rows(table) else np.delete(np.arange(width), key)
    blocks = (table.select(rows).block(columns) for rows in (repeats, firsts[repeats]))
    if (differs := np.asarray(pc.not_equal(*blocks))).any():
        row = repeats[differs.argmax() // len(columns)]
        raise table.fault(
            row,
            f"{table.row(row)[key]!r} has other values on line {table.lines[firsts[row]]}. "
            "Give one row for each node, with its id first; write several values in a cell as a|b",
        )
    return table.select(firsts == np.arange(len(table)))
