"""Finding a file's column separator, and splitting lines at it."""

import csv
import re
import shlex
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pulink.errors import InputError
from pulink.io.cells import is_number
from pulink.io.tables.vocabulary import is_usual

SPACE = " "  # any run of spaces and tabs
NAMES = {
    "\t": "tab",
    ";": "semicolon",
    ",": "comma",
    "|": "pipe",
    "::": "::",
    "->": "->",
    SPACE: "space",
}
_QUOTED = re.compile(r'"[^"]*"')


def parse_separator(name: str) -> str:
    """The separator that a user means by a word such as `tab`, or by the character itself."""
    separator = {"\\t": "\t", **{word: text for text, word in NAMES.items()}}.get(name, name)
    if separator in ('"', "\n") or (len(separator) != 1 and separator not in NAMES):
        raise InputError(f"a separator is tab, space, :: or one character, not {name!r}")
    return separator


def separator_word(separator: str) -> str:
    """What a user would type for it."""
    return shlex.quote(NAMES.get(separator, separator))


def separator_beside(lines: Sequence[str], split: str) -> str:
    """The separator of lines in whose cells `split` parts ids. A lone column gets a tab."""
    quoted = any(split in cell for line in lines for cell in _QUOTED.findall(line))
    for separator in sorted(likely_separators(lines), key=lambda s: (s == SPACE, s == split)):
        rows = [split_line(line, separator) for line in lines]
        width, count = Counter(map(len, rows)).most_common(1)[0]
        named = any(len(row) == width and all(map(is_usual, row[:2])) for row in rows[:3])
        # Names hold spaces, and the lists may all be equally long.
        doubtful = separator == SPACE or (separator == split and not quoted)
        even = count >= min(0.9 * len(rows), max(len(rows) - 2, 3))
        if width > 1 and even and (named or not doubtful or width == 2):
            return separator
    return "\t"


def likely_separators(lines: Sequence[str]) -> list[str]:
    """The separators that split at least half of `lines`, the likeliest first; never none."""
    lines = [_QUOTED.sub("q", line) for line in lines]
    ranks = {}
    for separator in (s for s in NAMES if s == SPACE or any(s in line for line in lines)):
        rows = [line.split(None if separator == SPACE else separator) for line in lines]
        filled = ([cell.strip() for cell in row if cell.strip()] for row in rows)
        parted = [row for row in filled if len(row) > 1]
        spaced = separator == "->" and all(line.split()[1:2] == ["->"] for line in lines)
        if parted and not spaced and 2 * len(parted) >= len(rows):
            # Rows are alike in their filled cells if they are padded, and else in all of them.
            widths = (Counter(len(row) for row in kind if len(row) > 1) for kind in (parted, rows))
            regular = max(max(counts.values()) for counts in widths)
            tight = sum(separator + SPACE not in line for line in lines)  # unlike `Doe, Jane`
            numeric = sum(all(map(is_number, row)) for row in parted)
            # Names often hold spaces and seldom tabs; `1 2 3,5` has a decimal comma.
            ranks[separator] = (numeric, separator == "\t", separator != SPACE, regular, tight)
    if "\t" in ranks and ranks["\t"] > ranks.get(SPACE, ()) and SPACE not in "".join(lines):
        ranks.pop(SPACE, None)  # it would split at the same tabs
    if not ranks:
        return [next((s for s in NAMES if any(s in line for line in lines)), SPACE)]
    return sorted(ranks, key=ranks.__getitem__, reverse=True)


def padding(lines: Sequence[str], separator: str) -> str:
    """The mark, if any, that ends every row but no first cell, as in a spreadsheet's `a,b;;`."""
    mark = lines[-1].rstrip()[-1:] if lines else ""
    if mark not in {";", ","} - {separator}:
        return ""
    rows = [row for line in lines if len(row := split_line(line, separator)) > 1]
    padded = all(row[-1].endswith(mark) and not row[0].endswith(mark) for row in rows)
    return mark if padded else ""


def split_line(line: str, separator: str) -> list[str]:
    """The cells of a line that stands alone, such as a title or a comment."""
    plain = [line.replace("\t", SPACE).strip()] if separator == SPACE else [line]
    try:
        cells = next(_reader(plain, separator)) if len(separator) == 1 else line.split(separator)
    except csv.Error:
        cells = plain[0].split(separator)
    return [cell.strip() for cell in cells]


def split_lines(
    lines: pa.Array, numbers: np.ndarray, separator: str, name: str
) -> tuple[pa.Array, np.ndarray, np.ndarray]:
    """All cells, trimmed; the bounds of the rows among them; and the line each row starts on."""
    if separator == SPACE:
        lines = pc.ascii_trim_whitespace(lines)
    if len(separator) > 1 or b'"' not in lines.buffers()[2].to_pybytes():
        return _split_plain(lines, numbers, separator)

    if separator == SPACE:
        lines = pc.replace_substring(lines, "\t", SPACE)
    reader = _reader(lines.to_pylist(), separator)
    cells: list[str] = []
    offsets, read = [0], [0]
    try:
        for row in reader:
            cells += row
            offsets.append(len(cells))
            read.append(reader.line_num)
    except csv.Error:
        if separator in "\t|" and pc.match_substring_regex(lines[:1], '(^|[\t|])"').false_count:
            return _split_plain(lines, numbers, separator)  # many databases know no quoting
        raise InputError(
            f"{name}, line {numbers[read[-1]]}: a quote is not closed, or text follows it. "
            'Inside a quoted cell, write a quote as ""'
        ) from None
    trimmed = pc.utf8_trim_whitespace(pa.array(cells, pa.large_string()))
    return trimmed, np.array(offsets), numbers[read[:-1]]


def _split_plain(
    lines: pa.Array, numbers: np.ndarray, separator: str
) -> tuple[pa.Array, np.ndarray, np.ndarray]:
    if separator == SPACE:
        rows = pc.ascii_split_whitespace(lines)
        return rows.values, np.asarray(rows.offsets), numbers
    rows = pc.split_pattern(lines, separator)
    data = rows.values.buffers()[2].to_pybytes()
    tight = data.isascii() and b" " not in data and b"\t" not in data
    cells = rows.values if tight else pc.utf8_trim_whitespace(rows.values)
    return cells, np.asarray(rows.offsets), numbers


def _reader(lines: list[str], separator: str) -> Any:
    ended = (line + "\n" for line in lines)
    return csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=True)
