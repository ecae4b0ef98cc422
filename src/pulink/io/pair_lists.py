"""Reading a list of pairs of a graph's nodes, which may come with other columns."""

import os
from collections.abc import Iterable
from dataclasses import replace
from itertools import permutations, zip_longest
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pulink.errors import InputError
from pulink.graph.graph import Graph
from pulink.io.ids import as_ids
from pulink.io.node_header import split_node_header, stands_apart
from pulink.io.sides import are_nodes, named_side, side_names
from pulink.io.sources import frame_table, read_table
from pulink.io.table import SAMPLE, Table
from pulink.io.vocabulary import DESCRIPTIONS, are_pair, is_usual, series, words

_SEARCHED = 20  # leading columns that may hold the ids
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
        width = max(int(self.table.widths.max()), len(self.table.names))
        return [index for index in range(width) if index not in self.ends]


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
    table = table if table.names else _split_header(table, graph)
    if not len(table):
        raise InputError(f"{table.name} has a header but no pairs")
    ends = _named_ends(table, graph) or _ends_by_content(table, graph)
    sources, targets = (table.column(end) for end in ends)
    if (short := np.minimum(pc.binary_length(sources), pc.binary_length(targets)) == 0).any():
        raise table.fault(int(short.argmax()), "a pair needs two ids")
    if "source_side" in table.names and graph.n_left is not None:
        turned = _start_on_right(table, graph)
        sources, targets = (
            pc.if_else(turned, targets, sources),
            pc.if_else(turned, sources, targets),
        )
    return PairList(sources, targets, table, ends)


def _split_header(table: Table, graph: Graph) -> Table:
    """Two unknown ids are a pair like any other, so a header must show itself by its names."""
    named = split_node_header(table, graph, (0, 1))
    if not named.names:
        named = replace(table.select(slice(1, None)), names=tuple(table.row(0)))
        if are_nodes(as_ids(named.names[:2]), graph).any():
            return table
    elif "" in named.names or any(map(is_usual, named.names)):
        return named
    top = list(named.names[:_SEARCHED])
    plain = {named_side(graph, name) for name in top} >= {0, 1} or _are_ends(top[:2], graph)
    return named if plain or (len(top) > 2 and stands_apart(top, named, graph)) else table


def _are_ends(names: list[str], graph: Graph) -> bool:
    """Like `to,from` or `gene1,gene2`, unless the graph's own ids are of that series."""
    paired = len(names) == 2 and (are_pair(*names) or are_pair(*names[::-1]))
    return paired and series(names[0]) not in map(series, graph.ids[:: 1 + graph.n_nodes // SAMPLE])


def _named_ends(table: Table, graph: Graph) -> tuple[int, int] | None:
    """Columns called source and target, or as in the network, or like `from` and `to`."""
    names = [name.lower() for name in table.names]
    if {"source", "target"} <= set(names):
        return names.index("source"), names.index("target")
    sides = [named_side(graph, name) for name in table.names[:_SEARCHED]]
    if 0 in sides and 1 in sides:
        return sides.index(0), sides.index(1)
    pairs = list(permutations(range(min(len(names), _SEARCHED)), 2))
    paired = (ends for ends in pairs if are_pair(*(table.names[end] for end in ends)))
    return next((ends for ends in paired if _known_shares(table, graph, ends).any()), None)


def _ends_by_content(table: Table, graph: Graph) -> tuple[int, int]:
    """The first two columns that name nodes about as often as any does."""
    columns = list(range(min(max(table.width, 2), _SEARCHED)))
    if len(columns) > 2 and table.names:
        described = [i for i, name in enumerate(table.names) if set(words(name)) <= _NO_IDS]
        columns = [index for index in columns if index not in described]
    if len(columns) > 2:
        shares = _known_shares(table, graph, columns)
        likely = [c for c, share in zip(columns, shares, strict=True) if share > shares.max() / 4]
        columns = likely if len(likely) > 1 else [c for c in columns if not table.is_blank(c)]
    first, second = columns[:2] if len(columns) > 1 else (0, 1)
    # One name is enough to tell the order, as `user` is in `film,user`.
    sides = [named_side(graph, table.label(end)) for end in (first, second)]
    return (second, first) if sides in ([1, None], [None, 0]) else (first, second)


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
