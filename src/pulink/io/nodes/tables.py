"""Reading a node table: a row for each node."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pulink.config.reading import Column, TableOptions
from pulink.errors import InputError
from pulink.files import StrPath
from pulink.graph.graph import Graph
from pulink.io.cells import is_missing
from pulink.io.formats.detect import node_attributes
from pulink.io.headers import SEARCHED, split_node_header
from pulink.io.ids import plain_numbers
from pulink.io.nodes.matching import Origin, ids_in_order
from pulink.io.nodes.roles import id_column, is_row_number, lacks_ids
from pulink.io.sides import are_nodes
from pulink.io.tables.read import read_table
from pulink.io.tables.separators import SPACE
from pulink.io.tables.table import Table
from pulink.io.tables.typed import frame_table

_TOTAL = r"(?i)(grand )?(totals?|sum|mean|average):?"
_UNIT = r"\(.*\)|\[.*\]"


class NodeTable(NamedTuple):
    table: Table
    ids: pa.Array
    key: int | None  # the column of ids, unless the rows are numbered nodes in order
    columns: list[int]  # those that describe the nodes
    origin: Origin
    notes: list[str]

    def labels(self, index: int) -> np.ndarray:
        cells = self.table.column(index)
        return np.asarray(pc.if_else(is_missing(cells), "", cells))


def read_node_table(
    source: Any, graph: Graph, options: TableOptions, asked: Sequence[Column]
) -> NodeTable:
    """From a file, a DataFrame or a network's node attributes. A header has the `asked` names."""
    import pandas as pd

    if isinstance(source, pd.Series):
        source = source.to_frame().rename_axis(source.index.name or "id")
    if isinstance(source, pd.DataFrame):
        return _node_table(_frame_table(source, "the node table"), graph)
    if isinstance(source, np.ndarray) and source.ndim == 2:
        table = frame_table(pd.DataFrame(source), "the node table", "an array")
        return _in_order(replace(table, names=()), graph)
    is_path = isinstance(source, str | os.PathLike)
    if (frame := node_attributes(source)) is not None:
        return network_node_table(frame, str(source) if is_path else "the network", graph)
    if not is_path:
        kind = type(source).__name__
        raise InputError(f"nodes takes paths, DataFrames, arrays or networkx graphs, not a {kind}")
    return _node_table(_read_split_after_ids(source, graph, options), graph, asked)


def network_node_table(frame: Any, name: str, graph: Graph) -> NodeTable:
    """From a network's node attributes, indexed by id. Those that only draw it are left out."""
    frame = frame.drop(columns=["bipartite", "viz", "graphics"], errors="ignore")
    if frame.empty:
        raise InputError(f"{name} has no node attributes")
    table = _frame_table(frame.rename_axis("node id"), name)
    return _node_table(replace(table, form="node attributes"), graph)


def _node_table(table: Table, graph: Graph, asked: Sequence[Column] = ()) -> NodeTable:
    if not table.names:
        if table.width > 2 and table.row(0) == [str(len(table) - 1), str(table.width - 1)]:
            table = table.below_title(1)  # word2vec's count of vectors, and their length
        table = split_node_header(table, graph, asked)
    if not len(table):
        raise InputError(f"{table.name} has a header but no rows of nodes")
    table.refuse_spare_cells(width := max(len(table.names), table.width))
    if lacks_ids(table, graph):
        return _in_order(table, graph)
    key, notes = id_column(table, graph), []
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
    columns = [i for i in range(width) if i != key and (i or not is_row_number(table))]
    kinds = tuple(map(table.column, columns[:SEARCHED]))
    origin = Origin(Path(table.name).name, table.heading(key), kinds)
    return NodeTable(table, table.column(key), key, columns, origin, notes)


def _in_order(table: Table, graph: Graph) -> NodeTable:
    if (ids := ids_in_order(len(table), graph)) is None:
        raise InputError(
            f"{table.name} has {len(table):,} rows and no column with a different id in each. That "
            "fits only as many nodes numbered from 0 or 1. Give one row for each node, with its id"
        )
    notes = ["It has no ids, so its rows are the numbered nodes in order."]
    return NodeTable(table, ids, None, [*range(table.width)], Origin(Path(table.name).name), notes)


def _frame_table(frame: Any, name: str) -> Table:
    """An unnamed index holds the ids if it is text, or if the first column cannot hold them."""
    if frame.size and frame.index.nlevels == 1 and frame.index.name is None:
        first = frame.iloc[:, 0]
        fractions = first.dtype.kind == "f" and (first % 1 > 0).any()
        if fractions or np.ndim(first.iloc[0]) or frame.index.dtype.kind not in "iu":
            frame = frame.rename_axis("index")
    frame = frame.copy(deep=False)
    for index, dtype in enumerate(frame.dtypes):
        if index and dtype == "category" and dtype.categories.dtype.kind in "iuf":
            frame.isetitem(index, frame.iloc[:, index].cat.rename_categories("no. {}".format))
    return frame_table(frame, name)


def _read_split_after_ids(path: StrPath, graph: Graph, options: TableOptions) -> Table:
    """In `7,a;b` either mark may be the separator. Take the one after a known id."""
    table = read_table(path, options)
    if not are_nodes(table.column(0), graph).any():
        for rival in (*table.rivals, ","):  # a quoted vector may span lines
            heads = pc.list_element(pc.split_pattern(table.column(0), rival, max_splits=1), 0)
            if rival != SPACE and are_nodes(heads, graph).any():
                return read_table(path, replace(options, separator=rival))
    return table


def _without_repeats(table: Table, key: int, width: int) -> Table:
    codes = np.asarray(plain_numbers(table.column(key)).dictionary_encode().indices)
    firsts = np.unique(codes, return_index=True)[1][codes]
    (repeats,) = np.nonzero(firsts != np.arange(len(table)))
    columns = [i for i in range(key if is_row_number(table) else 0, width) if i != key]
    blocks = (table.select(rows).block(columns) for rows in (repeats, firsts[repeats]))
    differs = np.asarray(pc.not_equal(*blocks)).reshape(len(repeats), len(columns)).any(axis=1)
    for lists in filter(None, map(table.lists, columns)):
        differs |= np.array([lists[row] != lists[firsts[row]] for row in repeats], bool)
    if differs.any():
        row = repeats[differs.argmax()]
        raise table.fault(
            row,
            f"{table.row(row)[key]!r} has other values on line {table.lines[firsts[row]]}. "
            "Give one row for each node, and write several values in a cell as a|b. "
            "A list of links to other things goes with --related",
        )
    return table.select(firsts == np.arange(len(table)))
