"""CSV files that a spreadsheet can open without running anything."""

import pandas as pd

from pulink.files import StrPath, atomic

# A cell that starts like a formula, unless it is a plain signed number.
FORMULA = r"^(?![+-]\d+(?:\.\d+)?\Z)(?=\s*[=+\-@]|[\t\r])"


def write_csv(table: pd.DataFrame, path: StrPath) -> None:
    """Write `table` atomically, with an apostrophe before any text that would run as a formula."""
    text = table.select_dtypes(["object", "string", "category"]).astype(object)
    safe = table.assign(**text.replace(FORMULA, "'", regex=True))
    with atomic(path) as scratch:
        safe.to_csv(scratch, index=False, lineterminator="\n")
