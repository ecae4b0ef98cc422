"""Reading a node table: a row for each node, which starts with its id."""

import os
import re
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pulink.errors import InputError
from pulink.graph.graph import Graph
from pulink.io.ids import without_point
from pulink.io.node_data.matching import Origin
from pulink.io.node_header import read_parted_at_ids, split_node_header, stands_apart
from pulink.io.sides import are_nodes
from pulink.io.sources import frame_table
from pulink.io.table import Column, Table, to_numbers
from pulink.io.vocabulary import words

_SEARCHED = 20  # leading columns that may hold the ids or tell the sides apart
_TOTAL = r"(?i)(grand )?(totals?|sum|mean|average):?"
_ABSENT = pa.array(["", "\\N", "NULL", "#N/A"])


class NodeTable(NamedTuple):
    table: Table
    key: int  # the column of ids
    columns: list[int]  # those that describe the nodes
    origin: Origin
    notes: list[str]

    @property
    def ids(self) -> pa.Array:
        return self.table.column(self.key)

    def has(self, column: Column) -> bool:
        try:
            return self.table.find(column) >= 0
        except InputError:
            return False

    def labels(self, column: Column) -> np.ndarray:
        cells = self.table.column(self.table.find(column))
        return np.asarray(pc.if_else(pc.is_in(cells, value_set=_ABSENT), "", cells))

    def describe_columns(self) -> str:
        names = self.table.names[:_SEARCHED]
        return ", ".join(names) if names else f"no header, and columns 1 to {self.table.width}"


def read_node_table(source: Any, graph: Graph) -> NodeTable:
    """From a delimited file, a DataFrame, or the node attributes of a network file or object."""
    import pandas as pd

    from pulink.io.networks.read import node_attributes  # which imports this module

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
    return _node_table(read_parted_at_ids(source, graph), graph)


def network_node_table(frame: Any, name: str, graph: Graph) -> NodeTable:
    """From a network's node attributes, indexed by id. Those that only draw it are left out."""
    frame = frame.drop(columns=["bipartite", "viz", "graphics"], errors="ignore")
    if frame.empty:
        raise InputError(f"{name} has no node attributes")
    return _node_table(_frame_table(frame.rename_axis("node id"), name), graph)


def _node_table(table: Table, graph: Graph) -> NodeTable:
    notes = []
    if not table.names:
        table = _split_header(table, graph)
        notes += [] if table.names else [f"Found no header: line {table.lines[0]} is a node."]
    if not len(table):
        raise InputError(f"{table.name} has a header but no rows of nodes")
    width = _checked_width(table)
    key = _key_column(table, width, graph)
    if key:
        notes.append(f"Took the ids from {table.label(key)}.")
    nameless = np.asarray(pc.is_in(table.column(key), value_set=_ABSENT))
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
    kinds = tuple(map(table.column, columns[:_SEARCHED]))
    origin = Origin(Path(table.name).name, "".join(table.names[key : key + 1]), kinds)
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


def _split_header(table: Table, graph: Graph) -> Table:
    """Beyond the usual signs, a first row of words that recur nowhere is a header, not a node."""
    named = split_node_header(table, graph, (0,))
    top, below = table.row(0)[:_SEARCHED], table.select(slice(1, None))
    if (
        named.names
        or len(top) < 2
        or re.search(r"\d", top[0])
        or not stands_apart(top, below, graph)
    ):
        return named
    return replace(below, names=tuple(table.row(0)))


def _checked_width(table: Table) -> int:
    """A row with cells to spare has a text cut in two, so that its later cells are misplaced."""
    width = max(len(table.names), table.width)
    if table.widths.max() > width:
        spare = np.asarray(pc.binary_length(table.column(width))) > 0
        if spare.any():
            raise table.fault(
                int(spare.argmax()),
                f"this row has {table.widths[spare.argmax()]} cells, and others have {width}. Put "
                'text in "quotes" if it holds the separator',
            )
    return width


def _key_column(table: Table, width: int, graph: Graph) -> int:
    """The first column, unless it only numbers the rows or names no node and another one does."""
    if width == 1 or (are_nodes(table.column(0), graph).any() and not _numbers_rows(table)):
        return 0
    matched = [
        are_nodes(table.column(index).unique(), graph).sum()
        for index in range(min(width, _SEARCHED))
    ]
    for index in np.argsort(np.negative(matched), kind="stable").tolist():
        cells = table.column(index)
        distinct = len(cells.unique()) > len(table) / 2
        # Any column of small numbers would match numbered nodes.
        numeric = np.isfinite(to_numbers(cells)).mean() > 0.5
        named = {"id", "node"} & set(words("".join(table.names[index : index + 1])))
        follows = index == 1 and (
            table.is_blank(0) or (_numbers_rows(table) and named and distinct)
        )
        if index and matched[index] and (follows or (distinct and not numeric)):
            return index
    return 0


def _numbers_rows(table: Table) -> bool:
    """Whether the first column is a margin, or the row numbers that pandas and R write."""
    unnamed = table.names[:1] in [("",), ("Unnamed: 0",), ("index",)]
    return table.is_blank(0) or (unnamed and bool(np.isfinite(to_numbers(table.column(0))).all()))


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
