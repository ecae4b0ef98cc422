"""Reading how alike nodes are: from a square matrix with names, or a list of scored pairs."""

import os
import re
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from pulink.errors import InputError
from pulink.graph.graph import Graph
from pulink.io.ids import as_ids, without_point
from pulink.io.node_data.cells import filled, read_numbers
from pulink.io.node_data.matching import Origin
from pulink.io.pair_lists import PairList, split_pairs
from pulink.io.separators import is_number, split_line
from pulink.io.sides import are_nodes
from pulink.io.sources import frame_table, read_table
from pulink.io.table import Table

_SCORES = r"(?i)sim|score|weight|value|tanimoto|jaccard|cosine|ident|corr"
_DISTANCES = r"(?i)dist|dissim|^[epq]\W?_?val"
_CONVERT = "Give similarities, which are higher for nodes that are more alike: 1 / (1 + distance)"


class Scores(NamedTuple):
    ids: pa.Array
    values: sparse.csr_array  # as in `Similarity`, with a row and a column for each of `ids`
    origin: Origin
    notes: list[str]


def read_similarity(source: Any, graph: Graph) -> Scores:
    table = read_table(source) if isinstance(source, str | os.PathLike) else _frame_table(source)
    scores = _read_matrix(table, graph) or _read_list(split_pairs(table, graph))
    values, notes = scores.values, scores.notes
    if negative := int((values.data < 0).sum()):
        notes.append(f"Took the negative scores of {negative // 2:,} of its pairs as 0.")
    values.data[values.data < 0] = 0
    values.eliminate_zeros()
    if not values.nnz:
        raise InputError(f"{table.name} gives no two nodes a similarity above 0")
    return scores


def _frame_table(frame: Any) -> Table:
    import pandas as pd

    if isinstance(frame, pd.DataFrame) and set(map(str, frame.index)) == set(map(str, frame)):
        frame = frame.reset_index(names=frame.index.name or "", allow_duplicates=True)
    return frame_table(frame, "the similarities")


def _read_matrix(table: Table, graph: Graph) -> Scores | None:
    """Names may stand above the columns, before the rows, or both."""
    height, width = len(table), int(table.widths.max())
    above = [
        text for line, text in sorted((*table.titles, *table.comments)) if line < table.lines[0]
    ]
    layouts = (
        [(list(table.names), table)]
        if table.names
        else [
            (table.row(0), table.select(slice(1, None))),
            *((split_line(text.lstrip("#% "), table.separator), table) for text in above[-1:]),
        ]
    )
    for top, rows in layouts:
        n, ids = len(rows), rows.column(0)
        if n > 1 and len(top) in (n, n + 1):
            if (order := _column_order(ids, top[-n:])) is not None:
                return _from_cells(rows, ids, order + 1, top[0] if len(top) > n else "")
            if len(top) == n == width > 3 and are_nodes(as_ids(top), graph).any():
                return _from_cells(rows, as_ids(top), np.arange(n), "")
            if n > 8 and len(top) < width + 1 and are_nodes(as_ids(top), graph).mean() > 0.5:
                raise InputError(f"{table.name}: its rows and its columns name different nodes")
    if width == height + 1 > 4 and not table.names:
        return _from_cells(table, table.column(0), np.arange(1, width), "")
    if width > 20:
        raise InputError(
            f"{table.name} has {height:,} rows and {width:,} columns. A similarity matrix is "
            "square, with the nodes' ids in its first row and column. Other tables go in --nodes"
        )
    return None


def _column_order(ids: pa.Array, top: list[str]) -> np.ndarray | None:
    """The column of each row's node, if the columns name the same nodes."""
    places = pc.index_in(without_point(ids), value_set=without_point(as_ids(top)))
    if not places.null_count and (len(ids) > 3 or len(places.unique()) == len(ids)):
        return np.asarray(places)
    mangled = [re.sub(r"^X|\W", "", name) for name in (*ids.to_pylist(), *top)]  # as R does
    return np.arange(len(top)) if mangled[: len(top)] == mangled[len(top) :] else None


def _from_cells(rows: Table, ids: pa.Array, columns: np.ndarray, corner: str) -> Scores:
    if len(without_point(ids).unique()) < len(ids):
        raise InputError(f"{rows.name} names a node twice. Give each one row and one column")
    matrix = np.array([_scores(rows, index) for index in columns], np.float32)
    empty_diagonal = (matrix.diagonal() == 0).all()
    np.fill_diagonal(matrix, 0)
    notes = [f"Read a matrix of similarities between {len(ids):,} nodes."]
    if any(not np.nan_to_num(half(matrix)).any() for half in (np.triu, np.tril)):
        matrix[matrix == 0] = np.nan  # one triangle stands for both
    matrix = np.nan_to_num(np.where(np.isnan(matrix), matrix.T, matrix), copy=False)
    if not np.allclose(matrix, matrix.T):
        notes.append("It is not exactly symmetric: took the mean of each pair's two scores.")
    matrix = (matrix + matrix.T) / 2
    if empty_diagonal and _are_distances(matrix):
        raise InputError(f"{rows.name} seems to hold distances: its diagonal is 0. {_CONVERT}")
    return Scores(ids, sparse.csr_array(matrix), Origin(Path(rows.name).name, corner), notes)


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


def _read_list(pairs: PairList) -> Scores:
    table, notes = pairs.table, []
    numeric = [i for i in pairs.others if read_numbers(table.column(i), table, i) is not None]
    upward = [i for i in numeric if not re.search(_DISTANCES, table.label(i))]
    named = [i for i in upward if re.search(_SCORES, table.label(i))]
    if numeric and not named and upward != numeric:
        raise InputError(f"{table.name} holds distances or p-values. {_CONVERT}")
    if column := (named or upward)[:1]:
        scores = _scores(table, column[0])
        notes.append(
            f"Read {len(table):,} pairs with their similarity in {table.label(column[0])}."
        )
    elif len(pairs.others) == 1 and not table.is_blank(pairs.others[0]):
        raise InputError(f"{table.name}: {table.label(pairs.others[0])} should hold numbers")
    else:
        scores = np.ones(len(table))
        notes.append(f"Read {len(table):,} pairs without a score, as equally alike.")

    encoded = pa.concat_arrays([pairs.sources, pairs.targets]).dictionary_encode()
    plain = without_point(encoded.dictionary).dictionary_encode()
    firsts = np.unique(np.asarray(plain.indices), return_index=True)[1]
    ids = encoded.dictionary.take(firsts)
    u, v = np.asarray(plain.indices)[np.asarray(encoded.indices)].reshape(2, -1)
    kept = (u != v) & ~np.isnan(scores)
    both = np.concatenate([u[kept], v[kept]]), np.concatenate([v[kept], u[kept]])
    sums, counts = (
        sparse.csr_array((np.tile(values, 2), both), (len(ids), len(ids)))
        for values in (scores[kept], np.ones(kept.sum()))
    )
    sums.data /= counts.data  # a pair that is listed twice gets the mean
    id_name = re.sub(r"[\W_]*(\d|(?<=[\W_])[aA]|(?<=[a-z])A)$", "", table.label(pairs.ends[0]))
    return Scores(ids, sums.astype(np.float32), Origin(Path(table.name).name, id_name), notes)


def _scores(table: Table, index: int) -> np.ndarray:
    cells = table.column(index)
    values = read_numbers(cells, table, index)
    values = np.full(len(cells), np.nan) if values is None else values
    if not (fine := np.abs(values) < 1e38).all() and (wrong := ~fine & filled(cells)).any():
        numbers = (row for row in np.flatnonzero(wrong) if not is_number(cells[row].as_py()))
        row = int(next(numbers, wrong.argmax()))
        raise table.fault(row, f"{cells[row].as_py()!r} is no usable number for a similarity")
    return values
