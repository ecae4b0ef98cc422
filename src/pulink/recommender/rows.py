"""The rows of a request, which are read as the ratings that a model was fitted on were."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa

from pulink.config.reading import TableOptions
from pulink.errors import InputError
from pulink.io.ids import as_ids, find_ids
from pulink.io.rating_roles import role_of
from pulink.io.ratings import read_ratings
from pulink.io.tables.header import split_header
from pulink.io.tables.read import read_table
from pulink.io.tables.table import Table
from pulink.io.tables.text import WORKBOOKS, read_file

PAIR, ROLES = ("user", "item"), ("user", "item", "rating", "time")
BLANK_BYTES = 100  # a larger file is taken to have rows


class RowReader:
    """Finds columns by their names in the ratings or by usual names, and else by their places.

    Args:
        reading: The `TableOptions` of the ratings, and the `layout` that `read_ratings` found.
        items: The ids of the known items.
    """

    def __init__(self, reading: Mapping[str, Any], items: pa.Array) -> None:
        self._options, self._items = TableOptions.of(reading), items
        layout = reading.get("layout") or {"names": [], "roles": {}}
        self._names, self._is_list = layout["names"], bool(layout["roles"])
        self._places = layout["roles"] or {role: at for at, role in enumerate(ROLES)}

    def history(self, source: Any) -> pd.DataFrame:
        """The columns `user` and `item`, and perhaps `rating` and `time`."""
        if not _is_table(source):
            return _pairs(source, "history")
        table = self._table(source := self._opened(source))
        if not table or (where := self._conditions(table)) is None:
            return _pairs([], "history")
        return self._read(source, table, self._columns(table), where)

    def exclusions(self, source: Any) -> pd.DataFrame:
        """The column `item`, and `user` unless they are barred for all. `where` plays no part."""
        if not _is_table(source):
            given = source if isinstance(source, Mapping) else _listed(source)
            if isinstance(given, Mapping) or any(isinstance(one, tuple | list) for one in given):
                return _pairs(given, "exclude")
            return _items(as_ids(given))
        if not (table := self._table(source := self._opened(source))):
            return _items(as_ids())
        places = self._columns(table)
        if table.n_columns == 1 or places == {"item": 0}:
            return _items(table.column(0))
        return self._read(source, table, {r: places[r] for r in PAIR if r in places}, {})

    def _opened(self, source: Any) -> Any:
        """A file is parsed more than once, and a pipe can be read only once."""
        if isinstance(source, pd.DataFrame):
            return source
        blank = _is_blank(Path(source))
        return pd.DataFrame() if blank else read_file(source, self._options.encoding)

    def _table(self, source: Any) -> Table | None:
        if isinstance(source, pd.DataFrame) and source.empty:
            return None
        options = self._options_for(source)
        table = read_table(source, options)
        if table.width > 1 and not table.is_typed:
            lines = read_table(source, replace(options, separator="tab"))
            if lines.width == 1 and (find_ids(lines.column(0), self._items) >= 0).any():
                table = lines  # of ids that hold spaces or commas
        if table.names and all(map(str.isdecimal, table.names)):  # a frame's default labels
            return replace(table, names=())
        at = min(self._places["item"], table.width - 1)
        asked = [self._name(role) or role for role in PAIR]
        return split_header(table, asked=asked, ids=self._items, id_columns=[at])

    def _options_for(self, source: Any) -> TableOptions:
        """Those of the ratings that suit this source."""
        own = self._options
        options = TableOptions(encoding=own.encoding, skip_missing=own.skip_missing)
        if isinstance(source, pd.DataFrame):
            return options
        if source.suffix in WORKBOOKS:
            return replace(options, sheet=own.sheet)
        separated = replace(options, separator=own.separator)
        return separated if own.separator and read_table(source, separated).width > 1 else options

    def _name(self, role: str) -> str:
        return self._names[self._places[role]] if self._is_list else ""

    def _columns(self, table: Table) -> dict[str, int]:
        """The place of each role that both the ratings and the table have."""
        named = {}
        for role in self._places:
            usual = [at for at, name in enumerate(table.names) if role_of(name) == role]
            if (name := self._name(role)) and table.has(name):
                named[role] = table.find(name)
            elif len(usual) == 1:
                named[role] = usual[0]
        if "item" in named:
            return named if "user" in named else {"item": named["item"]}
        if table.names and not self._is_list:
            return {}  # perhaps a matrix
        places = {role: at for role, at in self._places.items() if at < table.n_columns}
        if places.keys() >= {*PAIR}:
            return places
        return {"user": 0, "item": 1} if table.n_columns == len(PAIR) else {}

    def _conditions(self, table: Table) -> dict[Any, list] | None:
        """`where`, less the columns and values that the table lacks. None if no row meets it."""
        where: dict[Any, list] = {}
        fitted = replace(table, names=tuple(self._names))
        for column, values in self._options.conditions.items() if self._is_list else ():
            at = fitted.find(column)
            if table.names and self._names[at] and table.has(self._names[at]):
                at = table.find(self._names[at])
            elif table.n_columns != len(self._names) or (table.names and self._names[at]):
                continue
            where[table.number(at)] = [v for v in values if _any_row(table, {at + 1: [v]})]
        return where if _any_row(table, where) else None

    def _read(
        self, source: Any, table: Table, places: dict[str, int], where: dict[Any, list]
    ) -> pd.DataFrame:
        if places and "user" not in places:
            called = self._name("user") or "user"
            raise InputError(f"{table.name} names no column of users; call it {called!r}")
        columns = {role: table.number(places[role]) if role in places else None for role in ROLES}
        header = None if table.is_typed else bool(table.names)
        options = replace(self._options_for(source), header=header, where=where or None)
        return read_ratings(
            source,
            columns=columns if places else None,
            need_ratings=False,
            keep_repeats=True,
            **options.given(),
        )


def ids_of(given: Any) -> pa.Array:
    """One id, or a sequence of them."""
    return as_ids(_listed(given))


def _listed(given: Any) -> list:
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def _items(ids: pa.Array) -> pd.DataFrame:
    return pd.DataFrame({"item": ids.to_pandas()})


def _pairs(source: Any, argument: str) -> pd.DataFrame:
    """From a mapping of users to their items, or from a sequence of pairs."""
    if isinstance(source, Mapping):
        source = [(user, item) for user, own in source.items() for item in _listed(own)]
    rows = [*map(_listed, _listed(source))]
    if any(len(row) != len(PAIR) for row in rows):
        raise InputError(
            f"{argument} takes a path, a DataFrame, a mapping from a user to items, or pairs of a "
            "user and an item"
        )
    ids = {role: as_ids([row[at] for row in rows]).to_pandas() for at, role in enumerate(PAIR)}
    return pd.DataFrame(ids)


def _is_table(source: Any) -> bool:
    return isinstance(source, str | PathLike | pd.DataFrame)


def _is_blank(file: Path) -> bool:
    small = file.is_file() and file.stat().st_size < BLANK_BYTES
    return small and not file.read_text("utf-8-sig", "replace").strip()


def _any_row(table: Table, where: Mapping[Any, list]) -> bool:
    with suppress(InputError):
        return bool(table.where(where))
    return False
