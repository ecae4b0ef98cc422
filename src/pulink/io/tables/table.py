"""A table as rows of text, each with its line number."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pulink.config.reading import Column
from pulink.errors import InputError
from pulink.io.cells import (
    NUMBER,
    ambiguous_numbers,
    is_missing,
    matches,
    to_numbers,
)
from pulink.io.flags import to_flags
from pulink.io.ids import as_ids

SAMPLE = 200  # rows that decide a table's layout
TITLE_LINES = 20
MANY = 10  # rows or ids from which a pattern is no chance
_SHARED = 0.3  # the share of their ids that the two ends of most networks have in common
FRAME, ATTRIBUTES = "a DataFrame", "link attributes"  # forms that have no lines
LIST = "[...]"  # the text of a cell that holds a list
SHOWN = 40  # columns or values in a message


@dataclass(frozen=True)
class Table:
    """Rows of trimmed text, which may differ in width. Rows and columns count from 0."""

    name: str
    cells: pa.Array  # row after row
    starts: np.ndarray  # of each row in `cells`
    widths: np.ndarray
    lines: np.ndarray  # the number of each row's line, from 1
    separator: str
    rivals: tuple[str, ...] = ()  # less likely separators that also split most lines
    titles: tuple[tuple[int, str], ...] = ()  # numbered lines above the rows
    comments: tuple[tuple[int, str], ...] = ()
    names: tuple[str, ...] = ()  # of the columns. Until `split_header`, a file's header is a row
    form: str = ""  # how it is stored, such as "comma-separated, UTF-8"
    nested: Mapping[int, pa.Array] = field(default_factory=dict)  # see `lists`

    @classmethod
    def from_columns(
        cls, name: str, columns: list[pa.Array], names: Sequence[str], lines: np.ndarray
    ) -> "Table":
        height, width = len(lines), len(columns)
        by_row = np.arange(height * width).reshape(width, height).T.ravel()
        cells, starts = pa.concat_arrays(columns).take(by_row), width * np.arange(height)
        return cls(name, cells, starts, np.full(height, width), lines, ",", names=tuple(names))

    def __len__(self) -> int:
        return len(self.lines)

    @cached_property
    def width(self) -> int:
        """The commonest number of cells in a row; in a tie, that of the later row."""
        return Counter(self.widths[:SAMPLE][::-1].tolist() or [0]).most_common(1)[0][0]

    @cached_property
    def n_columns(self) -> int:
        """The number of cells in the widest row, or in the header."""
        return max(int(self.widths.max(initial=0)), len(self.names))

    @cached_property
    def _encoded(self) -> dict[int, pa.DictionaryArray]:
        return {}

    @property
    def is_typed(self) -> bool:
        return self.form in (FRAME, "Parquet", "an array")

    def row(self, index: int) -> list[str]:
        return self.cells.slice(self.starts[index], self.widths[index]).to_pylist()

    def spread(self, count: int) -> "Table":
        """At most `count` rows, from all through the table."""
        return self.select(np.linspace(0, len(self) - 1, min(count, len(self))).astype(int))

    def columns(self, count: int) -> list[list[str]]:
        """The first `count` columns of a small table."""
        width = min(self.width, count)
        return np.array(self.block(range(width)), object).reshape(len(self), width).T.tolist()

    def column(self, index: int) -> pa.Array:
        """Column `index`; rows that are too short give empty text."""
        if self.widths.min(initial=index + 1) > index:
            return self.cells.take(self.starts + index)
        return self.block([index])

    def lists(self, index: int) -> pa.Array | None:
        """The lists or vectors of a typed column, as they were stored; None for another column."""
        return self.nested[index].take(self.lines - 1) if index in self.nested else None

    def encoded(self, index: int) -> pa.DictionaryArray:
        """Column `index` as its distinct cells, and each row's place among them. Made once."""
        if index not in self._encoded:
            self._encoded[index] = self.column(index).dictionary_encode()
        return self._encoded[index]

    def distinct(self, index: int) -> pa.Array:
        return self.encoded(index).dictionary

    def block(self, columns: Sequence[int] | np.ndarray) -> pa.Array:
        """The cells of several columns, row after row, ready to reshape to `(len(self), -1)`."""
        wanted = np.asarray(columns, np.int64)
        positions, short = self.starts[:, None] + wanted, self.widths[:, None] <= wanted
        return self.cells.take(pa.array(positions.ravel(), mask=short.ravel())).fill_null("")

    def select(self, rows: slice | np.ndarray) -> "Table":
        return replace(
            self, starts=self.starts[rows], widths=self.widths[rows], lines=self.lines[rows]
        )

    def where(self, conditions: Mapping[Column, Sequence[str]]) -> "Table":
        """The rows that have, in each of these columns, one of its values."""
        kept = np.ones(len(self), bool)
        for column, values in conditions.items():
            index = self.find(column)
            kept &= _has_values(self.encoded(index), values, f"{self.name}: {self.label(index)}")
        if conditions and not kept.any():
            raise InputError(f"{self.name}: no row meets all conditions of --where")
        return self.select(kept) if conditions else self

    def below_title(self, count: int) -> "Table":
        """The table without its first `count` rows, which become titles."""
        titles = [(int(self.lines[i]), self.separator.join(self.row(i))) for i in range(count)]
        return replace(self.select(slice(count, None)), titles=(*self.titles, *titles))

    def without(self, row: list[str]) -> "Table":
        """The table without the rows that begin as this one does."""
        alike = np.flatnonzero(pc.equal(self.column(0), row[0]))
        for index, cell in enumerate(row[1:3], 1):
            alike = alike[np.asarray(pc.equal(self.select(alike).column(index), cell))]
        return self.select(np.delete(np.arange(len(self)), alike)) if len(alike) else self

    def numbers(self, index: int, what: str) -> np.ndarray:
        """A column that must hold numbers or yes and no, with NaN for its missing cells."""
        cells = self.column(index)
        values = to_flags(cells)
        if (unread := np.isnan(values)).any():
            self.refuse(cells, unread & ~is_missing(cells), f"the {what} {{}} is not a number")
        if self.separator != "," or pc.match_substring(cells, ",").true_count:
            self.refuse_ambiguous(index, values)
        return values

    def refuse_ambiguous(self, index: int, values: np.ndarray) -> None:
        """Refuse a number such as 1,250, given the column's `to_numbers`."""
        cells = self.column(index)
        self.refuse(
            cells,
            ambiguous_numbers(cells, values),
            f"{{}} in {self.label(index)} may be thousands or a decimal. Write thousands without "
            "a mark, and decimals with a point",
        )

    def mostly(self, index: int, pattern: str) -> bool:
        """Whether most cells of a column match a regular expression, going by a sample."""
        cells = self.spread(SAMPLE).column(index)
        return bool(2 * matches(cells, pattern).sum() > len(cells))

    def is_numeric(self, index: int) -> bool:
        return self.mostly(index, f"^{NUMBER}$")

    def is_blank(self, index: int) -> bool:
        """Whether a column is empty, going by the first rows."""
        return not any(self.select(slice(SAMPLE)).column(index).to_pylist())

    def is_key(self, index: int) -> bool:
        """Whether a column differs in every row."""
        return len(self.distinct(index)) == len(self)

    def shared(self, i: int, j: int) -> float:
        """The share of their ids that two columns have in common, or 0 if that may be chance."""
        few, many = sorted(map(self.distinct, (i, j)), key=len)
        count, numeric = pc.is_in(few, value_set=many).true_count, self.is_numeric(i)
        if count < MANY and (numeric or len(self) > MANY**2):
            return 0
        share = count / max(1, len(many if numeric else few))  # a few small numbers recur anywhere
        return share if share >= _SHARED else 0

    def counts_rows(self, index: int) -> bool:
        """Whether a column runs 0, 1, 2... or 1, 2, 3..."""
        top = self.select(slice(SAMPLE)).column(index).to_pylist()
        return any(top == [str(first + i) for i in range(len(top))] for first in (0, 1))

    def is_row_index(self, index: int) -> bool:
        """Whether a column is called as pandas, R and Cytoscape call their row numbers."""
        name = self.names[index : index + 1]
        return name in [("Unnamed: 0",), ("SUID",)] or (index == 0 and name in [("",), ("index",)])

    def heading(self, index: int) -> str:
        """A column's name, or "" if it has none."""
        return self.names[index] if index < len(self.names) else ""

    def label(self, index: int) -> str:
        """What to call a column in a message."""
        return self.heading(index) or f"column {index + 1}"

    def number(self, index: int) -> str:
        """How an option names a column by its place. A DataFrame's own labels may be numbers."""
        labelled = self.form == FRAME and any(map(str.isdecimal, self.names))
        return f"column{index + 1}" if labelled else str(index + 1)

    def argument(self, index: int) -> str:
        """A column as it can be pasted after an option: by its name if that is plain."""
        name = self.heading(index)
        plain = re.fullmatch(r"[A-Za-z][\w.]*", name) and name.lower() != "none" and self.has(name)
        return name if plain else self.number(index)

    def has(self, column: Column) -> bool:
        return self._position(column) is not None

    def find(self, column: Column) -> int:
        """The position of a column that the user gave by name, or by its number from 1."""
        if (position := self._position(column)) is not None:
            return position
        named = f"named {', '.join(self.names[:20])}" if self.names else "with no header"
        raise InputError(
            f"{self.name} has no single column {str(column)!r}: its columns are 1 to "
            f"{self.n_columns}, {named}"
        )

    def _position(self, column: Column) -> int | None:
        if isinstance(column, str) and not column.isdecimal() and self.names.count(column) == 1:
            return self.names.index(column)
        number = str(column).lower().removeprefix("column").strip()
        if number.isdecimal() and 1 <= int(number) <= self.n_columns:
            return int(number) - 1
        for spell in (str, lambda name: re.sub(r"[\W_]", "", str(name).lower())):
            if (names := list(map(spell, self.names))).count(spell(column)) == 1:
                return names.index(spell(column))
        return None

    def fault(self, row: int, message: str) -> InputError:
        unit = "link" if self.form == ATTRIBUTES else "line"
        return InputError(f"{self.name}, {unit} {self.lines[row]}: {message}")

    def refuse(self, cells: pa.Array, bad: np.ndarray | pa.Array, message: str) -> None:
        """Raise for the first bad cell of a column, which takes the place of {} in `message`."""
        if (rows := np.flatnonzero(bad)).size:
            more = f" ({rows.size:,} rows are like this)" if rows.size > 1 else ""
            raise self.fault(
                rows[0], message.replace("{}", repr(cells[rows[0]].as_py()[:40])) + more
            )

    def refuse_spare_cells(self, width: int) -> None:
        """A row with cells to spare has a text cut in two, so its later cells are misplaced."""
        for row in np.flatnonzero(self.widths > width).tolist():
            if any(self.row(row)[width:]):
                raise self.fault(
                    row,
                    f"this row has {self.widths[row]} cells, and others have {width}. Put a cell "
                    'in "quotes" if it holds the separator, such as a decimal comma',
                )

    def describe(self, roles: Mapping[int, str]) -> str:
        """One line on how the table was read."""
        header = "with a header" if any(self.names) else "no header"
        return f"{Path(self.name).name}: {self.form}, {header}. Columns: {self.list_roles(roles)}."

    def list_roles(self, roles: Mapping[int, str]) -> str:
        """Each column with its role. One without a role was ignored."""
        parts = []
        for role, run in groupby(range(self.n_columns), lambda i: roles.get(i, "ignored")):
            names = [" ".join(self.label(i).split())[:40] for i in run]
            called = f"{names[0]} to {names[-1]}" if len(names) > 2 else " and ".join(names)
            parts.append(f"{called} = {role}")
        return ", ".join(parts[:SHOWN]) + ", ..." * (len(parts) > SHOWN)


def _has_values(cells: pa.DictionaryArray, values: Sequence[str], what: str) -> np.ndarray:
    """Which cells hold one of the values, in any spelling. Each value must occur in `what`."""
    texts, rows = cells.dictionary, np.asarray(cells.indices)
    numbers, wanted = to_numbers(texts), np.zeros(len(texts), bool)
    for value in as_ids(values).to_pylist():
        found = np.asarray(pc.equal(texts, value))
        if len(value) > 2 or not found.any():  # case matters in a short code
            found = np.asarray(pc.equal(pc.utf8_lower(texts), value.lower()))
        if not re.match(r"0\d", value):  # 007 is an id, but 7 is also 7.0
            found = found | (numbers == to_numbers(as_ids([value]))[0]) & ~matches(texts, r"^0\d")
        if not found.any():
            counts = Counter(cells.to_pylist()).most_common(SHOWN)
            held = ", ".join(f"{text[:40]!r} ({count:,})" for text, count in counts)
            more = ", ..." * (len(texts) > SHOWN)
            raise InputError(f"{what} is never {value!r}. It holds {held}{more}")
        wanted |= found
    return wanted[rows]
