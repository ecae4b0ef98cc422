"""Networks given as matrices: in memory, in Matrix Market files, or as a grid of cells."""

import io

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from pulink.errors import InputError
from pulink.io.networks.listing import Listing, as_ids, numbered_ids
from pulink.io.networks.vocabulary import is_column_name
from pulink.io.separators import is_number
from pulink.io.table import Table, to_numbers


def list_matrix(matrix: sparse.sparray | np.ndarray, rows: pa.Array, columns: pa.Array) -> Listing:
    """A matrix's entries. It is bipartite if its rows and columns are not the same nodes."""
    entries = sparse.coo_array(matrix)
    return Listing(
        rows.take(entries.row),
        columns.take(entries.col),
        bipartite=not rows.sort().equals(columns.sort()),
        nodes=(rows, columns),
        weights=np.abs(entries.data) if np.iscomplexobj(entries.data) else entries.data,
    )


def list_sparse(matrix: sparse.sparray, name: str, first_id: int = 0) -> Listing:
    if matrix.ndim != 2:
        raise InputError(f"{name} must have two dimensions")
    return list_matrix(matrix, *(numbered_ids(first_id, size, name) for size in matrix.shape))


def list_matrix_market(text: str, name: str) -> Listing:
    from scipy.io import mminfo, mmread

    data = "".join(line + "\n" for line in text.split("\n") if line.strip()).encode()
    try:
        _, _, entries, layout, _, symmetry = mminfo(io.BytesIO(data))
        if entries > len(data):  # before the reader sets memory aside for them
            raise ValueError(f"it announces {entries:,} entries and holds fewer")
        matrix = sparse.coo_array(mmread(io.BytesIO(data)))
    except (ValueError, OverflowError) as error:
        raise InputError(f"{name} is not a whole Matrix Market file: {error}") from None
    if symmetry != "general" and layout == "coordinate":
        matrix = sparse.tril(matrix)  # the file lists one half, and the reader mirrored it
    return list_sparse(matrix, name, first_id=1)


def list_grid(table: Table) -> Listing | None:
    """The links of a table that is a matrix, with or without names; None for any other table."""
    if table.width < 3 or (table.widths[1:] != table.width).any():
        return None
    top, body = table.row(0), table.select(slice(1, None))
    if len(top) == table.width - 1:  # no cell in the corner
        top = ["", *top]
    elif len(top) != table.width:
        return None
    rows = body.column(0)
    mirrored = len(body) == len(set(top[1:])) and sorted(rows.to_pylist()) == sorted(top[1:])
    if mirrored and (len(body) > 3 or not is_number(top[0])):
        return _list_cells(body, rows, as_ids(top[1:]), skip=1)
    if top[0] and len(top) in (len(table), len(body)) and (grid := _list_square(table, top, body)):
        return grid
    named = len(top) > 3 and not all(map(is_column_name, top[1:3])) and not is_number(top[0])
    if named and len(rows.unique()) == len(body) > 1:
        values = _values(body.select(slice(100)), skip=1)
        if np.isin(values, (0, 1)).all() or (not top[0] and (values == 0).mean() > 0.3):
            return _list_cells(body, rows, as_ids(top[1:]), skip=1)
    return None


def _list_square(table: Table, top: list[str], body: Table) -> Listing | None:
    """A square of numbers without row names. A small edge list is square too, by chance."""
    square = table if len(table) == len(top) else body
    values = _values(square, skip=0)
    binary = np.isin(values, (0, 1)).all()
    if np.isnan(values).any() or not (binary or len(top) > 5 or (values == values.T).all()):
        return None
    if square is body and all(map(is_column_name, top[:2])) and not binary:
        return None
    ids = as_ids(top) if square is body else numbered_ids(1, len(top), table.name)
    return _list_cells(square, ids, ids, skip=0)


def _values(table: Table, skip: int) -> np.ndarray:
    """The cells right of the first `skip` columns. An empty cell is 0; text is NaN."""
    cells = table.cells.take((table.starts[:, None] + np.arange(skip, table.width)).ravel())
    values = to_numbers(cells)
    values[np.asarray(pc.binary_length(cells)) == 0] = 0
    return values.reshape(len(table), -1)


def _list_cells(table: Table, rows: pa.Array, columns: pa.Array, skip: int) -> Listing:
    values = _values(table, skip)
    for row, column in np.argwhere(np.isnan(values)):
        if (cell := table.row(row)[column + skip]).lower() not in ("na", "nan", "-"):
            raise table.fault(row, f"this looks like a matrix, but {cell!r} is not a number")
    listing = list_matrix(np.nan_to_num(values), rows, columns)
    listing.notes.append(f"Read the table as a matrix of {len(rows):,} by {len(columns):,}.")
    return listing
