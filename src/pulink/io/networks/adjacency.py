"""Telling a matrix that was saved as a table from an edge list, and reading it."""

from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from pulink.config.reading import LinkOptions
from pulink.io.cells import is_missing, is_number, to_numbers
from pulink.io.formats.edge_list import EdgeList
from pulink.io.formats.matrices import list_named_matrix, list_sparse
from pulink.io.ids import as_ids
from pulink.io.tables.table import Table
from pulink.io.tables.vocabulary import are_pair, is_usual

if TYPE_CHECKING:
    import pandas as pd

_SAMPLE = slice(100)


def list_matrix(table: Table, options: LinkOptions) -> EdgeList | None:
    """The links of a table that is a matrix, with or without names; None for any other table."""
    top, body = list(table.names or table.row(0)), table.select(slice(not table.names, None))
    if table.width < 3 or not len(body) or (body.widths != table.width).any():
        return None
    top = ["", *top] if len(top) == table.width - 1 else top  # R leaves out the corner
    if len(top) != table.width or options.time is not None:
        return None
    counting = top == [str(i) for i in range(len(top))]  # as pandas calls columns without a name
    headed = counting or len(set(top)) == len(top) == len(body)
    if _has_row_names(top, body):
        values, names = _values(body, 1, strict=True), (body.column(0), as_ids(top[1:]))
        edges = list_named_matrix(values, *names, table.name, options)
    elif not (headed or table.names or options.header) and _is_matrix(table):
        edges = list_sparse(values := _values(table, 0, strict=True), table.name, first_id=1)
    elif (
        len(set(top) - {""}) == len(top)
        and _is_matrix(body)
        and (len(body) == len(top) or not _names_ends(top))
    ):
        values, columns = _values(body, 0, strict=True), as_ids(top)
        square = len(body) == len(top) and not options.bipartite
        rows = columns if square else as_ids(range(1, len(body) + 1))
        edges = list_named_matrix(values, rows, columns, table.name, options)
    else:
        return None
    shape = "a matrix of {:,} by {:,}".format(*values.shape)
    edges.notes.insert(0, f"{Path(table.name).name}: {table.form}, {shape}.")
    return edges


def list_frame_matrix(frame: "pd.DataFrame", name: str, options: LinkOptions) -> EdgeList | None:
    """The links of a frame of numbers whose index holds its columns' names, or other words."""
    if not frame.size or frame.select_dtypes(exclude=["number", "bool"]).size:
        return None
    worded = frame.index.dtype.kind not in "iuM" and frame.index.nlevels == 1
    if frame.shape[1] < 3 or not (worded or len(frame) == frame.shape[1]):
        return None
    rows, columns = as_ids(frame.index), as_ids(frame.columns)
    if rows.sort() == columns.sort() or (worded and not _names_ends(columns.to_pylist())):
        return list_named_matrix(frame.to_numpy(float, na_value=0), rows, columns, name, options)
    return None


def _has_row_names(top: list[str], body: Table) -> bool:
    """Whether the rows have the columns' names, or others above mostly 0s, or only 0s and 1s."""
    if len(body) == len(set(top[1:])) and set(body.column(0).to_pylist()) == set(top[1:]):
        return len(body) > 3 or not is_number(top[0])
    if is_number(top[0]) or (len(top) < 4 and top[0]) or _names_ends(top[1:]) or len(body) < 2:
        return False
    values = _values(body.select(_SAMPLE), 1)
    numbers = values[np.isfinite(values)]  # a stray word is reported later
    if len(numbers) < 0.9 * values.size or set(top[1:]) <= {"0", "1"} or are_pair(*top[:2]):
        return False
    sparse = (numbers == 0).mean() > 0.3 and (values[:, 0] == 0).mean() > 0.1
    numbered = is_usual(top[0]) and all(map(str.isdecimal, top[1:]))  # as in `user,1,2,3`
    return bool(np.isin(numbers, (0, 1)).all() or sparse or numbered) and body.is_key(0)


def _is_matrix(table: Table) -> bool:
    """Whether cells are all 0 or 1, or too often 0 for ids, or square. A short list can be too."""
    values = _values(table.select(_SAMPLE), 0)
    if np.isnan(values).any() or (len(table) > 2 and table.counts_rows(0)):
        return False
    square = len(table) == table.width and (len(table) > 5 or (values == values.T).all())
    sparse = table.width > 4 and len(table) > 2 and (values[:, :2] == 0).mean(axis=0).min() > 0.25
    return bool(square or sparse or np.isin(values, (0, 1)).all())


def _names_ends(names: list[str]) -> bool:
    series = len(names) > 2 and names[2][:-1] == names[1][:-1]  # as in V1, V2, V3
    return not series and (are_pair(*names[:2]) or all(map(is_usual, names[:2])))


def _values(table: Table, skip: int, strict: bool = False) -> np.ndarray:
    """The cells right of the first `skip` columns. A missing one is 0, and other text is NaN."""
    cells = table.block(range(skip, table.width))
    values = to_numbers(cells)
    unread = np.flatnonzero(np.isnan(values))
    values[unread[is_missing(cells.take(unread))]] = 0
    if strict and np.isnan(values).any():
        at = int(np.isnan(values).argmax())
        row = at // (table.width - skip)
        raise table.fault(row, f"this looks like a matrix, but {cells[at].as_py()!r} is no number")
    return values.reshape(len(table), -1)
