"""Tables as files: CSV that a spreadsheet can open without running anything, and Parquet."""

import re
from collections.abc import Iterable

import pandas as pd

from pulink.files import StrPath, write_text

# A cell that starts like a formula, unless it is a plain signed number.
FORMULA = re.compile(r"(?![+-]\d+(?:\.\d+)?\Z)(?:\s*[=+\-@]|[\t\r])")


def csv_text(table: pd.DataFrame, ids: Iterable[str] = ()) -> str:
    """`table` as CSV, with an apostrophe before any text that would run as a formula.

    Where that gives another text of the table, or one of the network's `ids`, it takes more
    apostrophes. So texts that differ stay different, and a cell that spells an id means that id.
    """
    text = table.select_dtypes(["object", "string", "category"])
    cells = {*table.columns}.union(*(text[name].unique().tolist() for name in text))
    formulas = [cell for cell in cells if isinstance(cell, str) and FORMULA.match(cell)]
    if formulas:
        taken = cells.union(ids)
        safe = {formula: _quoted(formula, taken) for formula in formulas}
        table = table.assign(**text.astype(object).map(lambda cell: safe.get(cell, cell)))
        table = table.rename(columns=safe)
    return table.to_csv(index=False, lineterminator="\n")


def parquet_bytes(table: pd.DataFrame) -> bytes:
    """The same bytes for the same table, in however many pieces it was put together."""
    from pyarrow import BufferOutputStream, Table, parquet

    buffer = BufferOutputStream()
    parquet.write_table(Table.from_pandas(table, preserve_index=False).combine_chunks(), buffer)
    return buffer.getvalue().to_pybytes()


def write_csv(table: pd.DataFrame, path: StrPath) -> None:
    write_text(path, csv_text(table))


def _quoted(formula: str, taken: set[str]) -> str:
    quoted = f"'{formula}"
    while quoted in taken:
        quoted = f"'{quoted}"
    return quoted
