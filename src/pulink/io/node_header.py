"""The layout of a table about a graph's nodes, any row of which may name unknown ones."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pulink.files import StrPath
from pulink.graph.graph import Graph
from pulink.io.header import split_header
from pulink.io.ids import as_ids
from pulink.io.separators import SPACE, is_value
from pulink.io.sides import are_nodes, side_ids
from pulink.io.sources import read_table
from pulink.io.table import Table


def read_parted_at_ids(path: StrPath, graph: Graph) -> Table:
    """In `7|Doe, Jane` either mark may part the cells. Take the one after a known id."""
    table = read_table(path)
    if not are_nodes(table.column(0), graph).any():
        for rival in table.rivals:
            heads = pc.list_element(pc.split_pattern(table.column(0), rival, max_splits=1), 0)
            if rival != SPACE and are_nodes(heads, graph).any():
                return read_table(path, separator=rival)
    return table


def split_node_header(table: Table, graph: Graph, id_columns: tuple[int, ...]) -> Table:
    """As `split_header`, but of the rows under the header only those without an id are units."""
    named = split_header(table, ids=pa.concat_arrays(side_ids(graph)), id_columns=id_columns)
    names, skipped = list(named.names), len(table) - len(named)
    for index, row in enumerate(map(table.row, range(skipped))):
        if row in (names, names[1:]):
            below = table.select(slice(index + 1, None)).without(row)
            has_id = pc.match_substring_regex(below.column(id_columns[0]), r"^[^(\[]")
            kept = np.asarray(has_id) | np.isin(below.lines, named.lines)
            return replace(below.select(kept), names=named.names)
    return named


def stands_apart(top: list[str], below: Table, graph: Graph) -> bool:
    """Whether a row holds only words that are no nodes and do not recur in their columns."""
    if any(map(is_value, top)) or are_nodes(as_ids(top), graph).any():
        return False
    return all(below.column(i).index(cell).as_py() < 0 for i, cell in enumerate(top))
