"""Reading similarities: from a square matrix with names, or a list of scored pairs."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from pulink.config.reading import TableOptions
from pulink.errors import InputError
from pulink.graph.graph import Graph
from pulink.io.headers import offer_headers, split_pair_header
from pulink.io.ids import as_ids, find_ids, without_point
from pulink.io.nodes.cells import read_numbers
from pulink.io.nodes.matching import Origin
from pulink.io.pairs import PairList, split_pairs
from pulink.io.sides import are_nodes, find_on_sides, named_side, side_ids
from pulink.io.tables.cells import has_text, is_missing, to_numbers
from pulink.io.tables.read import read_table
from pulink.io.tables.separators import split_line
from pulink.io.tables.table import TITLE_LINES, Table
from pulink.io.tables.typed import frame_table

_WIDEST_LIST = 20  # columns
_MOST_CHECKED = 3000  # nodes of a list that is put into a matrix, to tell distances
_CHANCE = 0.1  # the share of ids that two kinds of node may have in common
_LARGEST = 1e37  # float32 holds the sum of two
_SIMILARITIES = r"(?i)sim|tanimoto|jaccard|cosine|dice|ident|corr|pearson|spearman|overlap"
_SCORES = r"(?i)score|weight|value"
_DISTANCES = r"(?i)dist|dissim|^[epq]\W?_?val"
_ONE_KIND = (
    "A similarity compares nodes of one kind; give links to another kind with --related. If one "
    "column holds new nodes of the other's kind, also list a known node with itself"
)
_CONVERT = "Give similarities, which are higher for nodes that are more alike: 1 / (1 + distance)"


class SimilarityTable(NamedTuple):
    ids: pa.Array
    values: sparse.csr_array  # as in `Similarity`, with a row and a column for each of `ids`
    origin: Origin
    roles: str  # the line that says how the file was read
    notes: list[str]


def read_similarity(source: Any, graph: Graph, options: TableOptions) -> SimilarityTable:
    is_path = isinstance(source, str | os.PathLike)
    table = read_table(source, options) if is_path else _frame_table(source)
    scores = _read_matrix(table, graph) or _read_list(table, graph)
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

    if isinstance(frame, np.ndarray) and frame.ndim == 2:
        return replace(frame_table(pd.DataFrame(frame), "the similarities"), names=())
    if isinstance(frame, pd.DataFrame) and set(map(str, frame.index)) == set(map(str, frame)):
        frame = frame.reset_index(names=frame.index.name or "", allow_duplicates=True)
    return frame_table(frame, "the similarities")


def _read_matrix(table: Table, graph: Graph) -> SimilarityTable | None:
    """Names may stand above the columns, beside the rows, or both."""
    width = int(table.widths.max())
    if width == len(table) > 4 and not table.names and _starts_with_scores(table, graph):
        return _from_cells(table, _ids_in_order(table, graph), np.arange(width))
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


def _ids_in_order(table: Table, graph: Graph) -> pa.Array:
    """A matrix without names describes numbered nodes, if a side has as many as it has rows."""
    for ids in side_ids(graph):
        numbers = to_numbers(ids)
        first = numbers.min()
        if first in (0, 1) and numbers.max() == first + len(table) - 1:
            return as_ids(int(first) + np.arange(len(table)))
    raise InputError(
        f"{table.name} is a matrix of {len(table):,} rows without names, which fits only as many "
        "nodes numbered from 0 or 1. Put the nodes' ids in its first row or column"
    )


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
    if len(without_point(ids).unique()) < len(ids):
        raise InputError(f"{rows.name} names a node twice. Give each one row and one column")
    matrix = np.array([_scores(rows, index) for index in columns], np.float32)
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
        _refuse_distances(matrix, rows)
    roles = dict.fromkeys(columns.tolist(), "similarity") | ({} if key is None else {key: "id"})
    origin = Origin(Path(rows.name).name, corner)
    return SimilarityTable(ids, sparse.csr_array(matrix), origin, rows.describe(roles), notes)


def _score_column(pairs: PairList) -> int | None:
    """The column that is called a similarity, or else one whose numbers show that they are."""
    table = pairs.table
    numeric = [i for i in pairs.others if read_numbers(table, i) is not None]
    if not numeric:
        if len(pairs.others) == 1 and not table.is_blank(pairs.others[0]):
            raise InputError(f"{table.name}: {table.label(pairs.others[0])} should hold numbers")
        return None
    upward = [i for i in numeric if not re.search(_DISTANCES, table.heading(i))]
    for names in (_SIMILARITIES, _SCORES):
        if named := [i for i in upward if re.search(names, table.heading(i))]:
            return named[0]
    if upward != numeric:
        raise InputError(f"{table.name} holds distances or p-values. {_CONVERT}")
    scores, own = _scores(table, numeric[0]), np.asarray(pc.equal(pairs.sources, pairs.targets))
    highest = own.any() and scores[own].min() >= np.nanmax(scores)
    if highest or (not table.heading(numeric[0]) and np.nanmax(np.abs(scores)) <= 1):
        return numeric[0]
    question = (
        "cannot tell which numbers are higher for nodes that are more alike. Convert a distance "
        "first, as 1 / (1 + distance)"
    )
    raise offer_headers(table, question, [{i: "similarity"} for i in numeric[:3]], pairs.end_names)


def _refuse_two_kinds(pairs: PairList, graph: Graph, called_similarity: bool) -> None:
    """Links between two kinds of node, such as drugs and genes, are no similarities."""
    table, ends = pairs.table, (pairs.sources.unique(), pairs.targets.unique())
    if {named_side(graph, table.heading(end)) for end in pairs.ends} == {0, 1} and graph.n_left:
        raise InputError(f"{table.name}: its two columns are named for the two sides. {_ONE_KIND}")
    first, second = ((find_on_sides(ids, graph) >= 0).mean(axis=1) for ids in ends)
    shared = (find_ids(*ends) >= 0).sum() / min(map(len, ends))
    one_kind = max(shared, *np.minimum(first, second)) > _CHANCE
    newcomers = called_similarity and first.any() != second.any()
    if not (one_kind or newcomers or pc.equal(pairs.sources, pairs.targets).true_count):
        few = "hardly any" if shared else "no"
        raise InputError(f"{table.name}: its two columns share {few} id. {_ONE_KIND}")


def _read_list(table: Table, graph: Graph) -> SimilarityTable:
    pairs = split_pairs(table := split_pair_header(table, graph), graph)
    called = any(re.search(_SIMILARITIES, table.heading(i)) for i in pairs.others)
    _refuse_two_kinds(pairs, graph, called)
    roles = dict.fromkeys(pairs.ends, "id")
    if (column := _score_column(pairs)) is None:
        scores, notes = np.ones(len(table)), ["It has no scores, so its pairs are equally alike."]
    else:
        scores, notes = _scores(table, column), []
        roles[column] = "similarity"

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
    selves = scores[u == v]
    if 2 < len(selves) == len(ids) < _MOST_CHECKED and not selves.any():
        _refuse_distances(sums.toarray(), table)
    id_name = re.sub(r"[\W_]*(\d|(?<=[\W_])[aA]|(?<=[a-z])A)$", "", table.label(pairs.ends[0]))
    origin = Origin(Path(table.name).name, id_name)
    return SimilarityTable(ids, sums.astype(np.float32), origin, table.describe(roles), notes)


def _scores(table: Table, index: int) -> np.ndarray:
    cells = table.column(index)
    values = read_numbers(table, index)
    values = np.full(len(cells), np.nan) if values is None else values
    if (
        not (fine := np.abs(values) < _LARGEST).all()
        and (wrong := ~fine & ~is_missing(cells)).any()
    ):
        row = int((wrong & ~(np.abs(to_numbers(cells)) < _LARGEST)).argmax())
        raise table.fault(row, f"{cells[row].as_py()!r} is no usable number for a similarity")
    return values


def _refuse_distances(matrix: np.ndarray, table: Table) -> None:
    if _are_distances(matrix):
        cause = "seems to hold distances: each node has 0 with itself"
        raise InputError(f"{table.name} {cause}. {_CONVERT}")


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
