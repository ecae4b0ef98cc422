"""Sources whose cells have types: DataFrames, Parquet files and workbooks."""

import io
import shlex
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pulink.config.reading import Column
from pulink.errors import InputError
from pulink.io.ids import as_ids
from pulink.io.tables.questions import question
from pulink.io.tables.table import ATTRIBUTES, FRAME, LIST, Table
from pulink.io.tables.text import File

if TYPE_CHECKING:
    import pandas as pd

_LISTS = (pa.ListArray, pa.LargeListArray, pa.FixedSizeListArray)
_SPARK_VECTOR = {"type", "size", "indices", "values"}


def frame_table(frame: "pd.DataFrame", name: str, form: str = FRAME) -> Table:
    """The frame's columns under their names. Of its index, only named levels are columns."""
    import pandas as pd

    if not isinstance(frame, pd.DataFrame):
        raise InputError(f"give a path or a DataFrame, not a {type(frame).__name__}")
    if levels := [level for level in frame.index.names if level and level not in frame.columns]:
        frame = frame.reset_index(levels)
    if frame.empty:
        raise InputError(f"{name} is empty: it has no rows of data")
    texts, lists = zip(*(_cells(column) for _, column in frame.items()), strict=True)
    names = as_ids(frame.columns).to_pylist()
    table = Table.from_columns(name, list(texts), names, lines=np.arange(1, len(frame) + 1))
    return replace(table, form=form, nested={i: a for i, a in enumerate(lists) if a is not None})


def attribute_table(rows: list[dict[Any, Any]], keys: list[Any], name: str) -> Table:
    """A column for each key of the links' attributes. Gephi leaves out a weight of 1."""

    def cell(row: dict[Any, Any], key: Any) -> Any:
        value = row.get(key, 1 if key == "weight" else None)
        return "" if value is None else LIST if isinstance(value, list | np.ndarray) else value

    columns = [as_ids(cell(row, key) for row in rows) for key in keys]
    table = Table.from_columns(name, columns, list(map(str, keys)), np.arange(len(rows)) + 1)
    return replace(table, form=ATTRIBUTES)


def parquet_table(file: File) -> Table:
    import pandas as pd
    import pyarrow.parquet as pq

    try:
        data = pq.read_table(file.name if file.is_folder else io.BytesIO(file.data))
        return frame_table(data.to_pandas(types_mapper=pd.ArrowDtype), file.name, "Parquet")
    except MemoryError:
        raise
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"{file.name} is not a whole Parquet file: {error}") from None


def read_sheet(file: File, chosen: Column | None) -> tuple[str, list[list[str]]]:
    """A sheet's name and its rows. A cell that is merged downwards fills each of its rows."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    merges = b"opendocument" not in file.data[:100]  # calamine cannot tell them in ODS
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(file.data))
        listed = [s for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        names = [s.name for s in listed if chosen or s.visible == SheetVisibleEnum.Visible]
        names = names if chosen is None else [_find_sheet(file, names, str(chosen))]
        loaded = (book.get_sheet_by_name(name, load_merged_cells=merges) for name in names)
        sheets = [sheet for sheet in loaded if sheet.height]
    except CalamineError as error:
        raise InputError(f"{file.name} is not a whole workbook: {error}") from None
    if not sheets:
        raise InputError(f"{file.name} is empty: it has no rows of data")
    if len(sheets) > 1:
        readings = {
            f"--sheet {shlex.quote(sheet.name)}": f"you mean the {sheet.height:,} rows that start "
            + repr(", ".join(as_ids(sheet.to_python(nrows=1)[0]).to_pylist())[:60])
            for sheet in sheets
        }
        doubt = f"it has {len(sheets)} sheets with data (a table beside the main one needs a file"
        raise question(file.name, f"{doubt} of its own)", readings)
    rows = sheets[0].to_python(skip_empty_area=False)
    for (top, left), (bottom, _) in sheets[0].merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1]:
            row[left : left + 1] = rows[top][left : left + 1]
    return sheets[0].name, [as_ids(row).to_pylist() for row in rows]


def _find_sheet(file: File, names: list[str], chosen: str) -> str:
    known = {str(number): name for number, name in enumerate(names, 1)}
    known |= {name.strip().lower(): name for name in names}
    if (name := known.get(chosen.strip().lower())) is None:
        raise InputError(f"{file.name} has no sheet {chosen!r}: its sheets are {', '.join(names)}")
    return name


def _cells(column: "pd.Series") -> tuple[pa.Array, pa.Array | None]:
    """A column's text and, if it holds lists or vectors, those as they are."""
    if column.dtype == object:
        kinds = set(map(type, column))
        nested = any(kind.__hash__ is None or kind is frozenset for kind in kinds)
    else:
        kinds, arrow = set(), getattr(column.dtype, "pyarrow_dtype", None)
        nested = arrow is not None and pa.types.is_nested(arrow)
    lists = _as_lists(column) if nested or tuple in kinds else None
    if nested:  # a record, such as a dict, is no cell
        filled = np.zeros(len(column), bool) if lists is None else lists.is_valid()
        return pc.if_else(filled, LIST, "").cast(pa.large_string()), lists
    codes, values = column.factorize()
    fractions = values.dtype.kind == "f" and (values.to_numpy(float) % 1).any()
    numbers = fractions or values.dtype.kind in "iu"
    texts = pa.array(values).cast(pa.large_string()) if numbers else as_ids(values)
    return pc.take(texts, pa.array(codes, mask=codes < 0)).fill_null(""), lists


def _as_lists(column: "pd.Series") -> pa.Array | None:
    if column.dtype != object:
        array = pa.array(column)
        array = array.combine_chunks() if isinstance(array, pa.ChunkedArray) else array
        if not isinstance(array, pa.StructArray):
            return array if isinstance(array, _LISTS) and not pa.types.is_map(array.type) else None
        cells = array.to_pylist()
    else:
        cells = column.where(column.notna(), None).tolist()
    lists = [_items(cell) for cell in cells]
    if all(items is None for items in lists):
        return None
    with suppress(pa.ArrowInvalid, pa.ArrowTypeError, OverflowError):
        return pa.array(lists)
    return pa.array([None if items is None else as_ids(items).to_pylist() for items in lists])


def _items(cell: Any) -> Any:
    if isinstance(cell, set | frozenset):
        return sorted(cell, key=str)
    if isinstance(cell, dict) and set(cell) == _SPARK_VECTOR:
        if cell["indices"] is None:
            return cell["values"]
        vector = np.zeros(cell["size"])
        vector[cell["indices"]] = cell["values"]
        return vector
    if cell is None or isinstance(cell, dict):
        return None
    return cell if isinstance(cell, list | tuple | np.ndarray) else [cell]
