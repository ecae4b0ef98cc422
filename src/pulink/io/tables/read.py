"""The one reader of tables: from text files, workbooks, Parquet files and DataFrames."""

import csv
import io
import os
from dataclasses import replace
from typing import TYPE_CHECKING

from pulink.config.reading import TableOptions
from pulink.errors import InputError
from pulink.files import StrPath
from pulink.io.tables.delimited import parse_table, without_title
from pulink.io.tables.separators import separator_word
from pulink.io.tables.table import Table
from pulink.io.tables.text import PARQUET, WORKBOOKS, File, read_file, within_memory
from pulink.io.tables.typed import frame_table, parquet_table, read_sheet

if TYPE_CHECKING:
    import pandas as pd

_WORKBOOK_OPENINGS = (b"PK", b"\xd0\xcf")


def read_table(
    source: "StrPath | File | pd.DataFrame",
    options: TableOptions | None = None,
    split: str | None = None,
) -> Table:
    """A source's rows. Pass them to `split_header`, and then keep those that `Table.where` wants.

    `split` is a mark that parts ids within a cell, and so is unlikely to part the columns.
    """
    options = options or TableOptions()
    if isinstance(source, str | os.PathLike):
        source = read_file(source, options.encoding)
    if not isinstance(source, File):
        refuse_sheet("a DataFrame", options)
        return frame_table(source, "the DataFrame")
    if options.encoding != source.given_encoding:
        source = replace(source, given_encoding=options.encoding or source.given_encoding)
    with within_memory(source.name):
        if source.suffix in WORKBOOKS and source.data.startswith(_WORKBOOK_OPENINGS):
            return _sheet_table(source, options, split)
        if source.suffix in WORKBOOKS and options.separator is None:
            raise InputError(f"{source.name} is not a workbook, but {_under_a_false_name(source)}")
        refuse_sheet(source.name, options)
        if source.suffix in PARQUET:
            return parquet_table(source)
        return text_table(source, options.separator, split)


def text_table(file: File, separator: str | None, split: str | None = None) -> Table:
    table = without_title(parse_table(file.text, file.name, separator=separator, split=split))
    return replace(table, form=f"{table.form}, {file.encoding}")


def refuse_sheet(name: str, options: TableOptions) -> None:
    if options.sheet is not None:
        raise InputError(f"{name} is not a workbook, so --sheet does not apply")


def _sheet_table(file: File, options: TableOptions, split: str | None) -> Table:
    name, rows = read_sheet(file, options.sheet)
    pasted = len(rows[0]) == 1  # a sheet with one column holds text that was pasted in whole
    csv.writer(text := io.StringIO(), delimiter="\t", lineterminator="\n").writerows(rows)
    content = "\n".join(row[0] for row in rows) if pasted else text.getvalue()
    sheet = File(file.name, ".tsv", content.encode())
    table = text_table(sheet, options.separator if pasted else "\t", split)
    return replace(table, form=f"sheet {name!r}" + f", {table.form}" * pasted)


def _under_a_false_name(file: File) -> str:
    if file.text.lstrip().startswith("<"):
        return "a web page or XML under a workbook's name. Open it in a spreadsheet, and save it"
    separator = separator_word(text_table(file, None).separator)
    return (
        f"text under a workbook's name. Rename it to end in .txt, or pass --separator {separator}"
    )
