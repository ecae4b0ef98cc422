"""Reading a square matrix of similarities, and telling it from one of distances."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from pulink.errors import InputError
from pulink.graph.graph import Graph
from pulink.io.cells import has_text, is_missing, to_numbers
from pulink.io.ids import as_ids, find_ids, plain_numbers
from pulink.io.nodes.matching import Origin, ids_in_order
from pulink.io.nodes.values import read_numbers
from pulink.io.sides import are_nodes
from pulink.io.tables.separators import split_line
from pulink.io.tables.table import TITLE_LINES, Table

_WIDEST_LIST = 20  # columns
_LARGEST = 1e37  # float32 holds the sum of two
CONVERT = "Give similarities, which are higher for nodes that are more alike: 1 / (1 + distance)"


class SimilarityTable(NamedTuple):
    ids: pa.Array
    values: sparse.csr_array  # as in `Similarity`, with a row and a column for each of `ids`
    origin: Origin
    roles: str  # the line that says how the file was read
    notes: list[str]


def read_matrix(table: Table, graph: Graph) -> SimilarityTable | None:
    """Names may stand above the columns, beside the rows, or both."""
    width = int(table.widths.max())
    if width == len(table) > 4 and not table.names and _starts_with_scores(table, graph):
        if (ids := ids_in_order(width, graph)) is None:
            raise InputError(
                f"{table.name} is a matrix of {width:,} rows without names, which fits only as "
                "many nodes numbered from 0 or 1. Put the nodes' ids in its first row or column"
            )
        return _from_cells(table, ids, np.arange(width))
    keys = [
        key for key in range(width) if not 1 < key < width - 2 and _may_be_ids(table, key, graph)
    ]
    for top, rows in _possible_headers(table):
        top = [""] * (len(top) == width - 1) + top  # R leaves out the corner
        rows = replace(rows, names=tuple(top))
        for key in keys:
            if scores := _named_both_ways(top, rows, key, graph):
                return scores
        if len(top) == len(rows) == width > 3 and are_nodes(as_ids(top), graph).mean() > 0.5:
            return _from_cells(rows, as_ids(top), np.arange(width))
    if width == len(table) + 1 > 4 and not table.names and table.is_key(0):
        return _from_cells(table, table.column(0), np.arange(1, width), key=0)
    if width > _WIDEST_LIST or sum(_may_be_ids(table, i, graph) for i in range(width)) < 2:
        raise InputError(
            f"{table.name} is neither a list of pairs with a score, nor a square matrix with the "
            "same ids in its first row and column. Give other tables with --nodes"
        )
    return None


def _starts_with_scores(table: Table, graph: Graph) -> bool:
    """Whether the first row is all numbers, and no list of nodes."""
    top = as_ids(table.row(0))
    named = len(top[1:].unique()) == len(top) - 1 and are_nodes(top, graph).mean() > 0.5
    return not named and not np.isnan(to_numbers(top)).any()


def _may_be_ids(table: Table, index: int, graph: Graph) -> bool:
    """Whether a column is filled, and has no fractions other than nodes' ids."""
    cells = table.column(index)
    fractions = cells.filter(np.modf(to_numbers(cells))[0] > 0)
    return not table.is_blank(index) and (not len(fractions) or any(are_nodes(fractions, graph)))


def _possible_headers(table: Table) -> Iterator[tuple[list[str], Table]]:
    if table.names:
        yield list(table.names), table
        return
    for index in range(min(3, len(table) - 2)):
        yield table.row(index), table.select(slice(index + 1, None))
    for line, text in (*table.titles, *table.comments[:TITLE_LINES]):
        if line < table.lines[0]:
            yield split_line(text.lstrip("#% "), table.separator), table


def _named_both_ways(top: list[str], rows: Table, key: int, graph: Graph) -> SimilarityTable | None:
    """The matrix, if `top` repeats the ids in column `key`. Other rows and columns are totals."""
    ids = rows.column(key)
    names = as_ids(name if index != key else "" for index, name in enumerate(top))
    columns = find_ids(ids, names)
    if (columns < 0).any():
        columns = np.where(columns < 0, find_ids(_unadorned(ids), _unadorned(names)), columns)
    named = (columns >= 0) & has_text(ids)
    if len(set(columns[named])) <= max(1, len(rows) / 2):
        return None
    odd = pa.concat_arrays([ids.filter(~named), names.take(np.setdiff1d(range(len(top)), columns))])
    if len(odd := odd.filter(are_nodes(odd, graph))):
        raise InputError(f"{rows.name}: {odd[0].as_py()!r} needs one row and one column")
    return _from_cells(
        rows.select(named), ids.filter(named), columns[named], "".join(top[key:][:1]), key
    )


def _unadorned(names: pa.Array) -> pa.Array:
    """R turns the column 7-a into X7.a."""
    return pc.replace_substring_regex(pc.utf8_lower(names), r"^x(\d)|[^\pL\pN]", r"\1")


def _from_cells(
    rows: Table, ids: pa.Array, columns: np.ndarray, corner: str = "", key: int | None = None
) -> SimilarityTable:
    if len(plain_numbers(ids).unique()) < len(ids):
        raise InputError(f"{rows.name} names a node twice. Give each one row and one column")
    matrix = np.array([read_scores(rows, index) for index in columns], np.float32)
    empty_diagonal = (matrix.diagonal() == 0).all()
    np.fill_diagonal(matrix, 0)
    notes = []
    if any(not np.nan_to_num(half(matrix)).any() for half in (np.triu, np.tril)):
        matrix[matrix == 0] = np.nan  # one triangle stands for both
    matrix = np.nan_to_num(np.where(np.isnan(matrix), matrix.T, matrix), copy=False)
    if not np.allclose(matrix, matrix.T):
        notes.append("It is not exactly symmetric: took the mean of each pair's two scores.")
    matrix = (matrix + matrix.T) / 2
    if empty_diagonal:
        refuse_distances(matrix, rows)
    roles = dict.fromkeys(columns.tolist(), "similarity") | ({} if key is None else {key: "id"})
    origin = Origin(Path(rows.name).name, corner)
    return SimilarityTable(ids, sparse.csr_array(matrix), origin, rows.describe(roles), notes)


def read_scores(table: Table, index: int) -> np.ndarray:
    """A column of similarities, with NaN where it has none."""
    cells, values = table.column(index), read_numbers(table, index)
    values = to_numbers(cells) if values is None else values
    if not (usable := np.abs(values) < _LARGEST).all():
        table.refuse(cells, ~usable & ~is_missing(cells), "{} is no usable number for a similarity")
    return values


def refuse_distances(matrix: np.ndarray, table: Table) -> None:
    if _are_distances(matrix):
        cause = "seems to hold distances: each node has 0 with itself"
        raise InputError(f"{table.name} {cause}. {CONVERT}")


def _are_distances(matrix: np.ndarray) -> bool:
    """No detour beats a distance, even a squared one by much. With similarities many do."""
    a, b, c = np.random.default_rng(0).integers(len(matrix), size=(3, 100_000))
    lengths = np.sqrt(np.abs([matrix[a, c], matrix[a, b], matrix[b, c]]))
    if (lengths[0] > 1.01 * (lengths[1] + lengths[2])).any():
        return False
    # Both may pass that. But alike nodes have alike rows, so similarities fall as rows differ.
    a, b = a[a != b][:1000], b[a != b][:1000]
    differences = (matrix[a] - matrix[b]) ** 2
    others = differences.sum(axis=1) - 2 * matrix[a, b] ** 2
    return bool(np.cov(matrix[a, b], others)[0, 1] >= 0)
