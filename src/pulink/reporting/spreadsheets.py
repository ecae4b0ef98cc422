"""Tables as files: CSV that a spreadsheet can open without running anything, and Parquet."""

import pandas as pd

from pulink.files import StrPath, write_text

# A cell that starts like a formula, unless it is a plain signed number.
FORMULA = r"^(?![+-]\d+(?:\.\d+)?\Z)(?=\s*[=+\-@]|[\t\r])"


def csv_text(table: pd.DataFrame) -> str:
    """`table` as CSV, with an apostrophe before any text that would run as a formula."""
    text = table.select_dtypes(["object", "string", "category"]).astype(object)
    safe = table.assign(**text.replace(FORMULA, "'", regex=True))
    return safe.to_csv(index=False, lineterminator="\n")


def parquet_bytes(table: pd.DataFrame) -> bytes:
    """The same bytes for the same table, in however many pieces it was put together."""
    from pyarrow import BufferOutputStream, Table, parquet

    buffer = BufferOutputStream()
    parquet.write_table(Table.from_pandas(table, preserve_index=False).combine_chunks(), buffer)
    return buffer.getvalue().to_pybytes()


def write_csv(table: pd.DataFrame, path: StrPath) -> None:
    write_text(path, csv_text(table))
