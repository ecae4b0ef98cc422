"""Networks given as matrices, in memory or in Matrix Market files."""

import io

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from pulink.config.reading import LinkOptions
from pulink.errors import InputError
from pulink.io.formats.edge_list import EdgeList, numbered_ids
from pulink.io.ids import as_ids
from pulink.io.tables.questions import question


def list_named_matrix(
    values: np.ndarray, rows: pa.Array, columns: pa.Array, name: str, options: LinkOptions
) -> EdgeList:
    """Rows and columns with other names may be two kinds of node, or names that R has changed."""
    if pc.is_in(pa.concat_arrays([rows, columns]), as_ids(["", "-"])).true_count:
        raise InputError(f"{name} is a matrix, but one of its rows or columns has no name")
    same, square = rows.sort().equals(columns.sort()), len(rows) == len(columns)
    places = np.asarray(pc.index_in(columns, rows).fill_null(-1))
    if options.bipartite is None and not same and (square or (places >= 0).any()):
        readings = {"--bipartite": "they are two kinds of node", "--no-bipartite": "they are one"}
        raise question(name, "the rows and columns of this matrix differ in their names", readings)
    in_order = square and (places == np.arange(len(places)))[places >= 0].all()
    if options.bipartite is False and in_order:
        columns = rows
    return _list_entries(sparse.coo_array(values), rows, columns, name, not same)


def list_sparse(matrix: sparse.sparray | np.ndarray, name: str, first_id: int = 0) -> EdgeList:
    """A matrix without names. An oblong one is bipartite."""
    if matrix.ndim != 2:
        raise InputError(f"{name} must have two dimensions")
    entries = sparse.coo_array(matrix)
    rows, columns = (numbered_ids(first_id, size, entries.nnz, name) for size in matrix.shape)
    return _list_entries(entries, rows, columns, name, len(rows) != len(columns))


def _list_entries(
    entries: sparse.coo_array, rows: pa.Array, columns: pa.Array, name: str, bipartite: bool
) -> EdgeList:
    """A matrix has zeros wherever no link is known, so they are no evidence against one."""
    kept = entries.data != 0
    u, v, values = entries.row[kept], entries.col[kept], entries.data[kept]
    edges = EdgeList(name, rows.take(u), columns.take(v), bipartite, nodes=(rows, columns))
    edges.weights = (np.abs(values) if np.iscomplexobj(values) else values).astype(float)
    if rows.equals(columns) and (u < v).any() and (u > v).any():  # a triangle has no direction
        edges.directed = bool((entries.tocsr() != entries.T.tocsr()).nnz)
    return edges


def list_matrix_market(text: str, name: str, options: LinkOptions) -> EdgeList:
    from scipy.io import mminfo, mmread

    data = "".join(line + "\n" for line in text.split("\n") if line.strip()).encode()
    try:
        _, _, entries, layout, _, symmetry = mminfo(io.BytesIO(data))
        if entries > len(data):  # before the reader sets memory aside for them
            raise ValueError(f"it announces {entries:,} entries and holds fewer")
        matrix = sparse.coo_array(mmread(io.BytesIO(data)))
    except (ValueError, OverflowError) as error:
        raise InputError(f"{name} is not a whole Matrix Market file: {error}") from None
    halved = symmetry != "general" and layout == "coordinate" and not options.bipartite
    edges = list_sparse(sparse.tril(matrix) if halved else matrix, name, first_id=1)
    edges.mutual = halved  # the file lists one half, and the reader mirrored it
    return edges
