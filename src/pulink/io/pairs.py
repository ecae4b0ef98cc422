"""Reading a list of pairs of a graph's nodes, which may come with other columns."""

import os
from collections.abc import Iterable, Sequence
from itertools import combinations, permutations, zip_longest
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pulink.config.reading import Column, TableOptions
from pulink.errors import InputError
from pulink.graph.graph import Graph
from pulink.io.cells import has_text, to_numbers
from pulink.io.headers import SEARCHED, split_pair_header
from pulink.io.sides import are_nodes, named_side, side_names
from pulink.io.tables.questions import header_question
from pulink.io.tables.read import read_table
from pulink.io.tables.table import SAMPLE, Table
from pulink.io.tables.typed import frame_table
from pulink.io.tables.vocabulary import DESCRIPTIONS, are_pair, words

_SMALL = 10  # the top of a scale of ratings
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

    @property
    def end_names(self) -> dict[int, str]:
        """What a header would call the two ends, by position."""
        source, target = self.ends
        heading = self.table.heading
        return {source: heading(source) or "source", target: heading(target) or "target"}

    def describe(self, roles: dict[int, str] | None = None) -> str:
        """The line that says how the file was read, given the roles of any other columns."""
        return self.table.describe(
            {self.ends[0]: "source", self.ends[1]: "target", **(roles or {})}
        )


def read_pairs(source: Any, graph: Graph, asked: Sequence[Column] = ()) -> PairList:
    """From a file, a DataFrame or a sequence of rows. The `asked` columns hold no end."""
    if isinstance(source, str | os.PathLike):
        table = read_table(source, TableOptions(encoding=graph.read_with.get("encoding")))
    else:
        table = _object_table(source)
    return split_pairs(split_pair_header(table, graph, asked), graph, asked=asked)


def split_pairs(
    table: Table, graph: Graph, ends: tuple[int, int] | None = None, asked: Sequence[Column] = ()
) -> PairList:
    """The pairs of a table whose header is split off."""
    if not len(table):
        raise InputError(f"{table.name} has a header but no pairs")
    ends = ends or find_ends(table, graph, asked)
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


def find_ends(table: Table, graph: Graph, asked: Sequence[Column] = ()) -> tuple[int, int]:
    return _named_ends(table, graph) or _ends_by_content(table, graph, asked)


def _object_table(source: Any) -> Table:
    import pandas as pd

    if not isinstance(source, pd.DataFrame):
        rows = list(source) if isinstance(source, Iterable) else []
        if not rows or not all(isinstance(row, tuple | list | np.ndarray) for row in rows):
            raise InputError("give a file, a DataFrame or a list of pairs, such as [('a', 'b')]")
        source = pd.DataFrame(dict(enumerate(zip_longest(*rows))), dtype=object)
        source = source.rename(columns=lambda i: ("source", "target", f"column {i + 1}")[min(i, 2)])
    return frame_table(source, "the pairs")


def _named_ends(table: Table, graph: Graph) -> tuple[int, int] | None:
    """Columns called source and target, or as in the network, or like `from` and `to`."""
    names = [name.lower() for name in table.names]
    if {"source", "target"} <= set(names):
        source, target = names.index("source"), names.index("target")
        # In `drug,target,source` the source is a database.
        if source < max(target, 2) or known_shares(table, graph, [source]).any():
            return source, target
    sides = [named_side(graph, name) for name in table.names[:SEARCHED]]
    if 0 in sides and 1 in sides and known_shares(table, graph, [sides.index(0)]).any():
        return sides.index(0), sides.index(1)
    pairs = permutations(range(len(sides)), 2)
    paired = ((i, j) for i, j in pairs if are_pair(table.names[i], table.names[j]))
    shares = {(i, j): known_shares(table, graph, (i, j)).min() for i, j in paired}
    return max(filter(shares.get, shares), key=shares.__getitem__, default=None)


def _ends_by_content(table: Table, graph: Graph, asked: Sequence[Column]) -> tuple[int, int]:
    """The first two columns that name nodes about as often as any does, unless a third may."""
    taken = {table.find(column) for column in asked if table.has(column)}
    columns = [i for i in range(min(max(table.width, 2), SEARCHED)) if i not in taken]
    if len(columns) > 2 and table.names:
        described = [i for i, name in enumerate(table.names) if set(words(name)) <= _NO_IDS]
        columns = [index for index in columns if index not in described]
    if len(columns) > 2:
        shares = known_shares(table, graph, columns)
        likely = [c for c, share in zip(columns, shares, strict=True) if share > shares.max() / 4]
        columns = likely if len(likely) > 1 else [c for c in columns if not table.is_blank(c)]
        if len(likely) > 2:
            _refuse_third_end(table, *likely[:3])
    first, second = columns[:2] if len(columns) > 1 else (0, 1)
    # One name is enough to tell the order, as `user` is in `film,user`.
    sides = [named_side(graph, table.label(end)) for end in (first, second)]
    return (second, first) if sides in ([1, None], [None, 0]) else (first, second)


def _refuse_third_end(table: Table, first: int, second: int, third: int) -> None:
    """Numbered nodes fit any column of small numbers: row numbers, weights, kinds of link."""
    values = to_numbers(table.distinct(third))
    if (values <= 1).all() or (values < 0).any() or (values % 1 > 0).any():
        return
    sizes = [len(table.distinct(index)) for index in (first, second, third)]
    numbering = (np.diff(to_numbers(table.column(first))) > 0).all()
    amounts = values.max() <= _SMALL or 2 * sizes[2] <= min(sizes[:2])
    if numbering or sizes[2] > min(sizes[:2]) or not (amounts and table.is_numeric(third)):
        pairs = combinations((first, second, third), 2)
        choices = [{i: "source", j: "target"} for i, j in pairs]
        raise header_question(table, "cannot tell which columns hold a pair's two ends", choices)


def known_shares(table: Table, graph: Graph, columns: Iterable[int]) -> np.ndarray:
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
