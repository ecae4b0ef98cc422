"""Reading a list of pairs of a graph's nodes, which may come with other columns."""

import os
from collections.abc import Iterable
from itertools import permutations, zip_longest
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pulink.errors import InputError
from pulink.graph.graph import Graph
from pulink.io.headers import SEARCHED, split_pair_header
from pulink.io.sides import are_nodes, named_side, side_names
from pulink.io.tables.cells import has_text
from pulink.io.tables.read import frame_table, read_table
from pulink.io.tables.table import SAMPLE, Table
from pulink.io.tables.vocabulary import DESCRIPTIONS, are_pair, words

_MANY = 10  # rows from which a pattern is no chance
_NO_IDS = DESCRIPTIONS | {"rank", "result", "index", "unnamed", "row"}


class PairList(NamedTuple):
    """Where columns say which end is the source or on the left side, `sources` has that end."""

    sources: pa.Array
    targets: pa.Array
    table: Table
    ends: tuple[int, int]

    @property
    def others(self) -> list[int]:
        """The table's columns that hold no end."""
        return [index for index in range(self.table.n_columns) if index not in self.ends]


def read_pairs(source: Any, graph: Graph) -> PairList:
    """From a file, a DataFrame, or a sequence of rows that start with two ids."""
    if isinstance(source, str | os.PathLike):
        return split_pairs(read_table(source), graph)

    import pandas as pd

    if not isinstance(source, pd.DataFrame):
        rows = list(source) if isinstance(source, Iterable) else []
        if not rows or not all(isinstance(row, tuple | list | np.ndarray) for row in rows):
            raise InputError("give a file, a DataFrame or a list of pairs, such as [('a', 'b')]")
        source = pd.DataFrame(dict(enumerate(zip_longest(*rows))), dtype=object)
        source = source.rename(columns={0: "source", 1: "target"})
    return split_pairs(frame_table(source, "the pairs"), graph)


def split_pairs(table: Table, graph: Graph) -> PairList:
    table = table if table.names else split_pair_header(table, graph)
    if not len(table):
        raise InputError(f"{table.name} has a header but no pairs")
    ends = _named_ends(table, graph) or _ends_by_content(table, graph)
    sources, targets = (table.column(end) for end in ends)
    if (short := ~(has_text(sources) & has_text(targets))).any():
        raise table.fault(int(short.argmax()), "a pair needs two ids")
    if "source_side" in table.names and graph.n_left is not None:
        turned = _start_on_right(table, graph)
        sources, targets = (
            pc.if_else(turned, targets, sources),
            pc.if_else(turned, sources, targets),
        )
    return PairList(sources, targets, table, ends)


def _named_ends(table: Table, graph: Graph) -> tuple[int, int] | None:
    """Columns called source and target, or as in the network, or like `from` and `to`."""
    names = [name.lower() for name in table.names]
    if {"source", "target"} <= set(names):
        source, target = names.index("source"), names.index("target")
        # In `drug,target,source` the source is a database.
        if source < max(target, 2) or _known_shares(table, graph, [source]).any():
            return source, target
    sides = [named_side(graph, name) for name in table.names[:SEARCHED]]
    if 0 in sides and 1 in sides and _known_shares(table, graph, [sides.index(0)]).any():
        return sides.index(0), sides.index(1)
    pairs = permutations(range(len(sides)), 2)
    paired = ((i, j) for i, j in pairs if are_pair(table.names[i], table.names[j]))
    shares = {(i, j): _known_shares(table, graph, (i, j)).min() for i, j in paired}
    return max(filter(shares.get, shares), key=shares.__getitem__, default=None)


def _ends_by_content(table: Table, graph: Graph) -> tuple[int, int]:
    """The first two columns that name nodes about as often as any does."""
    columns = list(range(min(max(table.width, 2), SEARCHED)))
    if len(columns) > 2 and table.names:
        described = [i for i, name in enumerate(table.names) if set(words(name)) <= _NO_IDS]
        columns = [index for index in columns if index not in described]
    if len(columns) > 2:
        shares = _known_shares(table, graph, columns)
        likely = [c for c, share in zip(columns, shares, strict=True) if share > shares.max() / 4]
        columns = likely if len(likely) > 1 else [c for c in columns if not table.is_blank(c)]
        if len(likely) > 2 and _may_number_rows(table, likely):
            raise InputError(
                f"{table.name}: {table.label(0)} may hold ids or number the rows. Call the columns "
                "of a pair's two ends source and target"
            )
    first, second = columns[:2] if len(columns) > 1 else (0, 1)
    # One name is enough to tell the order, as `user` is in `film,user`.
    sides = [named_side(graph, table.label(end)) for end in (first, second)]
    return (second, first) if sides in ([1, None], [None, 0]) else (first, second)


def _may_number_rows(table: Table, columns: list[int]) -> bool:
    counting = columns[0] == 0 and len(table) >= _MANY and table.counts_rows(0)
    return counting and len(table.distinct(columns[2])) > 3  # more than a result has


def _known_shares(table: Table, graph: Graph, columns: Iterable[int]) -> np.ndarray:
    sample = table.select(slice(None, None, 1 + len(table) // SAMPLE))
    return are_nodes(sample.block(list(columns)), graph).reshape(len(sample), -1).mean(axis=0)


def _start_on_right(table: Table, graph: Graph) -> np.ndarray:
    """Which rows do, going by the `source_side` of a links.csv."""
    said = table.column(table.names.index("source_side")).dictionary_encode()
    names = said.dictionary.to_pylist()
    sides = [named_side(graph, name) if name else 0 for name in names]
    if None in sides:
        row = said.indices.index(sides.index(None)).as_py()
        raise table.fault(row, f"source_side must be {' or '.join(side_names(graph))}")
    return np.array(sides, bool)[np.asarray(said.indices)]
