"""From delimited text to a table, less its comments, empty rows and title."""

import re
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pulink.errors import InputError
from pulink.io.cells import SHEET_ERROR, has_text, is_number, matches
from pulink.io.tables.separators import (
    NAMES,
    SPACE,
    likely_separators,
    padding,
    parse_separator,
    separator_beside,
    split_line,
    split_lines,
)
from pulink.io.tables.table import SAMPLE, TITLE_LINES, Table

_COMMENT_MARKS = ("#", "%", "```", "|--", "|:-", "| --")  # the last four are Markdown's


def parse_table(
    text: str, name: str, *, separator: str | None = None, split: str | None = None
) -> Table:
    """The rows of `text`, without comments and empty rows. Messages call the text `name`."""
    lines = pc.split_pattern(pa.array([text], pa.large_string()), "\n").values
    lines = lines[:-1] if text.endswith("\n") else lines
    trimmed = pc.ascii_ltrim_whitespace(lines)
    kept = has_text(trimmed)
    if declared := re.match(r'"?sep=(.)', text, re.IGNORECASE):  # a hint for spreadsheets
        kept[0] = False
        separator = separator or declared[1]
    remarks = _find_comments(trimmed, kept, [mark for mark in _COMMENT_MARKS if mark[0] in text])
    comments = tuple(zip((remarks + 1).tolist(), trimmed.take(remarks).to_pylist(), strict=True))
    kept[remarks] = False
    lines, numbers = lines if kept.all() else lines.filter(kept), np.flatnonzero(kept) + 1

    sample = _sample(lines)
    if split and sample and not separator:
        separator = separator_beside(sample, split)
    separator, *rivals = [parse_separator(separator)] if separator else likely_separators(sample)
    if mark := padding(sample, separator):
        lines = pc.ascii_rtrim(lines, mark + SPACE)
        kept = has_text(lines)
        lines, numbers = lines.filter(kept), numbers[kept]
    if separator == SPACE and text.count("#") > sum(line.count("#") for _, line in comments):
        # `a b # remark`. With another separator, the remark could be part of a cell.
        lines = pc.replace_substring_regex(lines, r'^([^"]*?)\s#\s.*$', r"\1")
    cells, offsets, numbers = split_lines(lines, numbers, separator, name)
    table = Table(
        name, cells, offsets[:-1], np.diff(offsets), numbers, separator, tuple(rivals), (), comments
    )
    if not (filled := has_text(cells)).all():
        places = np.arange(len(cells)) - np.repeat(table.starts, table.widths)
        used = places.max(initial=0, where=filled) + 1  # less any columns of trailing separators
        table = replace(table, widths=table.widths.clip(max=used))
        table = table.select(np.logical_or.reduceat(filled, table.starts))
    if not len(table):
        raise InputError(f"{name} is empty: it has no rows of data")
    parted = f"{NAMES.get(separator, repr(separator))}-separated"
    return replace(table, form=parted if table.widths.max() > 1 else "one column")


def without_title(table: Table) -> Table:
    """Set aside leading rows of prose: of the wrong width, and with no id that rows below have."""
    rows = [table.row(index) for index in range(min(len(table), TITLE_LINES))]
    for index, row in enumerate(rows):
        filled = [cell for cell in row if cell]
        # A heading that spans merged cells leaves the second one empty.
        spanning = row[1:2] == [""] != rows[-1][1:2] and not any(map(is_number, filled))
        if (spanning or len(filled) == 1 < table.width) and index + 1 < len(rows):
            continue
        if len(row) == table.width or all(map(is_number, filled)):
            return table.below_title(index)
        below = table.select(slice(index + 1, None))
        ends = pa.concat_arrays([below.column(0), below.column(1)])
        if any(cell and not is_number(cell) and ends.index(cell).as_py() >= 0 for cell in row[:2]):
            return table.below_title(index)
    return table


def refuse_totals(table: Table) -> None:
    """A spreadsheet's last row of sums would pass for data."""
    first = next(filter(None, table.row(-1)), "")
    if (
        re.fullmatch(r"(?i)(grand )?totals?:?", first)
        and pc.equal(table.cells, first).true_count < 3
    ):
        raise table.fault(-1, f"{first!r} may start a row of sums. Remove it, or move it up if not")


def _sample(lines: pa.Array) -> list[str]:
    """Lines from all through the file, less those that hold only separators."""
    picks = np.linspace(0, len(lines) - 1, min(SAMPLE, len(lines))).astype(np.int64)
    return [line for line in lines.take(picks).to_pylist() if line.strip('\t;,| "')]


def _find_comments(lines: pa.Array, filled: np.ndarray, marks: list[str]) -> np.ndarray:
    """The positions of comment lines. A # marks none where ids start with it, as hashtags do."""
    marked = np.flatnonzero(np.any([pc.starts_with(lines, mark) for mark in marks], axis=0))
    marked = marked[~matches(lines.take(marked), SHEET_ERROR)]
    tagged = matches(lines.take(marked), r"^#[\pL\pN_]")
    if not tagged.any():
        return marked
    rows = filled.copy()
    rows[marked[~tagged]] = False
    sample = _sample(lines.filter(rows))
    separator = likely_separators(sample)[0]
    split = [split_line(line, separator) for line in sample]
    second = any(re.match(r"#\w", cell) for row in split for cell in row[1:2])
    most = 2 * sum(line.startswith("#") for line in sample[1:]) > len(sample[1:])
    return marked[~tagged] if second or most else marked
