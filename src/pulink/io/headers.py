"""The header of a table about a graph's nodes, any row of which may name unknown ones."""

import re
from collections.abc import Sequence
from itertools import combinations

import pyarrow as pa

from pulink.config.reading import Column
from pulink.graph.graph import Graph
from pulink.io.cells import MISSING, is_value
from pulink.io.ids import as_ids
from pulink.io.sides import are_nodes, named_side, side_ids
from pulink.io.tables.header import split_header
from pulink.io.tables.table import SAMPLE, Table
from pulink.io.tables.times import YEAR
from pulink.io.tables.vocabulary import are_pair, is_usual, series

SEARCHED = 20  # leading columns that may hold the ids


def split_node_header(table: Table, graph: Graph, asked: Sequence[Column] = ()) -> Table:
    """Beyond the usual signs, a first row of words that recur nowhere is a header, not a node."""
    unique = _starts_with_unique_words(table, graph, 1) and not re.search(r"\d", table.row(0)[0])
    return split_header(
        table, unique or None, asked=asked, ids=pa.concat_arrays(side_ids(graph)), id_columns=[0]
    )


def split_pair_header(table: Table, graph: Graph, asked: Sequence[Column] = ()) -> Table:
    """Two unknown ids are a pair like any other, so a header must show itself by its names."""
    if table.names:
        return table
    shown = _starts_with_unique_words(table, graph, 2) or _names_ends(table.row(0), graph)
    shown = shown or _heads_numbers(table)
    named = split_header(table, shown or None, asked=asked, ids=pa.concat_arrays(side_ids(graph)))
    usual = any(is_usual(name) or name in asked for name in named.names)
    usual = usual or named.names[:1] in [("",), ("0",)]  # as pandas writes
    return named if shown or usual or _names_ends(list(named.names), graph) else table


def _starts_with_unique_words(table: Table, graph: Graph, n_ids: int) -> bool:
    """Whether the first row has more cells than ids, and all are words that occur nowhere else."""
    top = table.row(0)[:SEARCHED]
    years = {c for i, c in enumerate(top) if re.fullmatch(YEAR, c) and not table.mostly(i, YEAR)}
    cells = set(top) - years if len(years) > 1 else top  # as in `country,2001,2002`
    if len(top) <= n_ids or any(map(is_value, cells)) or are_nodes(as_ids(cells), graph).any():
        return False
    return all(table.column(i).index(cell, 1).as_py() < 0 for i, cell in enumerate(top))


def _heads_numbers(table: Table) -> bool:
    """Whether the first row is like `drug1,drug2,score`, even if drug1 is a node."""
    top = table.row(0)[:SEARCHED]
    worded = (i for i, cell in enumerate(top) if cell not in MISSING and not is_value(cell))
    paired = any(are_pair(*two) for two in combinations(top, 2))
    return paired and any(table.select(slice(1, None)).is_numeric(i) for i in worded)


def _names_ends(row: list[str], graph: Graph) -> bool:
    """Like the network's names, or like `gene1,gene2` unless its ids are of that series."""
    if len(row) < 2 or are_nodes(as_ids(row[:2]), graph).any():
        return False
    if {named_side(graph, name) for name in row[:SEARCHED]} >= {0, 1}:
        return True
    ids = graph.ids[:: 1 + graph.n_nodes // SAMPLE]
    return are_pair(*row[:2], either=True) and series(row[0]) not in map(series, ids)
