"""A table as rows of text, each with its line number."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pulink.errors import InputError
from pulink.io.separators import NUMBER

Column = str | int  # as users give it: a name, or a number from 1
SAMPLE = 200  # rows that decide a table's layout
TITLE_LINES = 20
MISSING = {"", "na", "n/a", "nan", "null", "none", "inf", "-", "?", ".", "\\n"}  # in lower case
SHEET_ERROR = r"^#(N/A|REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!)"  # a failed formula, not a comment


@dataclass(frozen=True)
class Table:
    """Rows of trimmed text, which may differ in width. Rows and columns count from 0."""

    name: str
    cells: pa.Array  # row after row
    starts: np.ndarray  # of each row in `cells`
    widths: np.ndarray
    lines: np.ndarray  # the number of each row's line, from 1
    separator: str
    rivals: tuple[str, ...] = ()  # less likely separators that also part most lines
    titles: tuple[tuple[int, str], ...] = ()  # numbered lines above the rows
    comments: tuple[tuple[int, str], ...] = ()
    names: tuple[str, ...] = ()  # of the columns. Until `split_header`, a file's header is a row

    def __len__(self) -> int:
        return len(self.lines)

    @cached_property
    def width(self) -> int:
        """The commonest number of cells in a row; in a tie, that of the later row."""
        return Counter(self.widths[:SAMPLE][::-1].tolist() or [0]).most_common(1)[0][0]

    def row(self, index: int) -> list[str]:
        return self.cells.slice(self.starts[index], self.widths[index]).to_pylist()

    def sample(self, count: int = 50) -> list[list[str]]:
        """Rows from all through the table."""
        picks = np.linspace(0, len(self) - 1, min(count, len(self)))
        return [self.row(pick) for pick in picks.astype(int)]

    def column(self, index: int) -> pa.Array:
        """Column `index`; rows that are too short give empty text."""
        return self.block([index])

    def block(self, columns: list[int] | range | np.ndarray) -> pa.Array:
        """The cells of several columns, row after row, ready to reshape to `(len(self), -1)`."""
        wanted = np.asarray(columns, np.int64)
        positions, short = self.starts[:, None] + wanted, self.widths[:, None] <= wanted
        return self.cells.take(pa.array(positions.ravel(), mask=short.ravel())).fill_null("")

    def select(self, rows: slice | np.ndarray) -> "Table":
        return replace(
            self, starts=self.starts[rows], widths=self.widths[rows], lines=self.lines[rows]
        )

    def shifted(self, count: int) -> "Table":
        """The table without its first `count` columns; a negative count brings them back."""
        return replace(self, starts=self.starts + count, widths=self.widths - count)

    def below_title(self, count: int) -> "Table":
        """The table without its first `count` rows, which become titles."""
        titles = [(int(self.lines[i]), self.separator.join(self.row(i))) for i in range(count)]
        return replace(self.select(slice(count, None)), titles=(*self.titles, *titles))

    def starts_with(self, cells: list[str]) -> np.ndarray:
        """Which rows begin with these cells."""
        rows = np.arange(len(self))
        for index, cell in enumerate(cells):
            rows = rows[np.asarray(pc.equal(self.select(rows).column(index), cell))]
        return np.bincount(rows, minlength=len(self)) > 0

    def is_blank(self, index: int) -> bool:
        """Whether a column is empty, going by the first rows."""
        return not any(self.select(slice(SAMPLE)).column(index).to_pylist())

    def is_key(self, index: int) -> bool:
        """Whether a column differs in every row."""
        return len(self.column(index).unique()) == len(self)

    def counts_rows(self, index: int) -> bool:
        """Whether a column runs 0, 1, 2... or 1, 2, 3..."""
        top = self.select(slice(SAMPLE)).column(index).to_pylist()
        return any(top == [str(first + i) for i in range(len(top))] for first in (0, 1))

    def label(self, index: int) -> str:
        """What to call a column in a message."""
        return "".join(self.names[index : index + 1]) or f"column {index + 1}"

    def find(self, column: Column) -> int:
        """The position of a column that the user gave by name, or by its number from 1."""
        text, width = str(column), max(int(self.widths.max(initial=0)), len(self.names))
        number = text.lower().removeprefix("column ")
        if number.isdecimal() and 1 <= int(number) <= width:
            return int(number) - 1
        for spell in (str, lambda name: name.lower().lstrip("#")):
            if (names := list(map(spell, self.names))).count(spell(text)) == 1:
                return names.index(spell(text))
        named = f"named {', '.join(self.names[:20])}" if self.names else "with no header"
        raise InputError(
            f"{self.name} has no single column {text!r}: its columns are 1 to {width}, {named}"
        )

    def fault(self, row: int, message: str) -> InputError:
        return InputError(f"{self.name}, line {self.lines[row]}: {message}")


def to_numbers(cells: pa.Array) -> np.ndarray:
    """Text as floats, with NaN for what is not a number. A comma is a decimal point."""
    encoded = cells.dictionary_encode()
    texts = encoded.dictionary
    numeric = pc.if_else(pc.match_substring_regex(texts, f"^{NUMBER}$"), texts, "nan")
    values = pc.replace_substring(numeric, ",", ".").cast(pa.float64())
    return np.asarray(values)[np.asarray(encoded.indices)]
