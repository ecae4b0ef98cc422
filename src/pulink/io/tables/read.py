"""The one reader of tables: from text files, workbooks, Parquet files and DataFrames."""

import io
import os
import warnings
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pulink.config.reading import TableOptions
from pulink.errors import InputError
from pulink.files import StrPath
from pulink.io.ids import as_ids
from pulink.io.tables.delimited import parse_table, without_title
from pulink.io.tables.table import Table
from pulink.io.tables.text import PARQUET, File, read_file

if TYPE_CHECKING:
    import pandas as pd


def read_table(
    source: "StrPath | File | pd.DataFrame",
    options: TableOptions | None = None,
) -> Table:
    """A source's cells as text. Pass the result to `split_header`, which finds a file's header."""
    separator = options.separator if options else None
    if isinstance(source, str | os.PathLike):
        source = read_file(source)
    if not isinstance(source, File):
        return frame_table(source, "the DataFrame")
    if source.suffix in PARQUET:
        return frame_table(_read_parquet(source), source.name)
    if source.is_text:
        return without_title(parse_table(source.text(), source.name, separator=separator))
    sheet = _read_sheet(source)
    # A sheet with one column holds text that was pasted in whole.
    text = sheet.to_csv(sep="\t", header=False, index=False, lineterminator="\n")
    separator = "\t" if sheet.shape[1] > 1 else separator
    text = File(source.name, ".tsv", text.encode()).text()
    return without_title(parse_table(text, source.name, separator=separator))


def frame_table(frame: "pd.DataFrame", name: str) -> Table:
    """The frame's columns under their names. Of its index, only named levels are columns."""
    import pandas as pd

    if not isinstance(frame, pd.DataFrame):
        raise InputError(f"give a path or a DataFrame, not a {type(frame).__name__}")
    if levels := [level for level in frame.index.names if level and level not in frame.columns]:
        frame = frame.reset_index(levels)
    if frame.empty:
        raise InputError(f"{name} is empty: it has no rows of data")
    columns = [_as_text(column) for _, column in frame.items()]
    names = as_ids(frame.columns).to_pylist()
    return Table.from_columns(name, columns, names, lines=np.arange(1, len(frame) + 1))


def _as_text(column: "pd.Series") -> pa.Array:
    codes, values = (
        column.astype(str).mask(column.isna()) if _nested(column) else column
    ).factorize()
    fractions = values.dtype.kind == "f" and (values.to_numpy(float) % 1).any()
    texts = (
        pa.array(values).cast(pa.large_string())
        if fractions or values.dtype.kind in "iu"
        else as_ids(values)
    )
    return pc.take(texts, pa.array(codes, mask=codes < 0)).fill_null("")


def _nested(column: "pd.Series") -> bool:
    """Whether cells hold lists or the like, which cannot be hashed."""
    return column.dtype == object and any(cell.__hash__ is None for cell in column)


def _read_parquet(file: File) -> "pd.DataFrame":
    import pandas as pd

    try:
        return pd.read_parquet(io.BytesIO(file.data), dtype_backend="numpy_nullable")
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"{file.name} is not a whole Parquet file: {error}") from None


def _read_sheet(file: File) -> "pd.DataFrame":
    import pandas as pd
    from python_calamine import CalamineError

    book = io.BytesIO(file.data)
    try:
        with warnings.catch_warnings():
            # pandas cannot pass this argument, and merged cells read alike under either default.
            warnings.filterwarnings("ignore", ".*load_merged_cells", DeprecationWarning)
            sheets = pd.read_excel(
                book, None, header=None, dtype=object, na_filter=False, engine="calamine"
            )
    except CalamineError as error:
        raise InputError(f"{file.name} is not a whole workbook: {error}") from None
    filled = [name for name, sheet in sheets.items() if sheet.size]
    if len(filled) != 1:
        raise InputError(
            f"{file.name} has {len(filled)} sheets with data {filled}. Save the one to read as a "
            "file of its own"
        )
    return sheets[filled[0]]
