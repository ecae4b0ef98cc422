"""Whom a user wants lists for: known users, newer rows, and items to leave out."""

import warnings
from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy import sparse

from pulink.config.reading import TableOptions
from pulink.errors import InputError
from pulink.graph.graph import Graph
from pulink.io.ids import as_ids, find_ids
from pulink.io.ratings import read_ratings
from pulink.io.sides import find_on_sides
from pulink.io.tables.read import read_table
from pulink.ratings.context import as_times
from pulink.ratings.stars import as_stars
from pulink.recommender.histories import Histories
from pulink.recommender.lists import Excluded
from pulink.recommender.reading import Scale

SHOWN_IDS = 5


class Asked(NamedTuple):
    """The users who get a list, in order. `changed` marks those with rows that the graph lacks."""

    ids: np.ndarray
    histories: Histories
    changed: np.ndarray
    excluded: Excluded


class Lookup:
    """Reads a request against what a model was fitted on. An unknown id only causes a warning."""

    def __init__(
        self, graph: Graph, known: Histories, scale: Scale, reading: Mapping[str, Any]
    ) -> None:
        self._graph, self._known, self._scale, self._reading = graph, known, scale, reading

    def asked(self, users: Any, history: Any, exclude: Any) -> Asked:
        """`users`; by default those of `history`, or without one all who have a rating."""
        rows = None if history is None else self._rows(history)
        if users is None and rows is None:
            nodes = np.flatnonzero(self._known.lengths)
            ids = self._graph.ids[nodes]
        else:
            ids = pd.unique(self._user_ids(rows["user"].unique() if users is None else users))  # type: ignore[index]
            nodes = find_on_sides(as_ids(ids), self._graph)[0]
        histories, changed = self._known.take(nodes), np.zeros(len(ids), bool)
        if rows is not None:
            pairs, found = self._pairs(rows, ids, "history")
            histories = histories.extended(*pairs.T, *self._times_and_ratings(rows[found]))
            changed[pairs[:, 0]] = True
        _warn(ids[histories.lengths == 0], "Users without a known item get the popular ones")
        return Asked(ids, histories, changed, self._excluded(exclude, ids, histories))

    def _user_ids(self, given: Any) -> np.ndarray:
        """Ids as the graph spells them. A user may also go by a label that no other has."""
        graph, texts = self._graph, _as_ids(given)
        nodes, ids = find_on_sides(texts, graph)[0], np.array(texts, object)
        if graph.labels is not None and (nodes < 0).any():
            labels = pd.Series(graph.labels[: graph.n_left]).str.casefold()
            labels = labels[labels != ""].drop_duplicates(keep=False)
            named = pd.Index(labels).get_indexer([text.casefold() for text in ids])
            nodes = np.where(nodes < 0, np.append(labels.index, -1)[named], nodes)
        return np.where(nodes < 0, ids, graph.ids[nodes])

    def _items(self, ids: pa.Array) -> np.ndarray:
        """Each id's item, or a negative number."""
        return find_on_sides(ids, self._graph)[1] - self._known.n_users

    def _rows(self, source: Any) -> pd.DataFrame:
        """Rows laid out as the model's ratings were, or with columns named user and item."""
        if isinstance(source, Mapping):
            rows = [
                (user, item) for user, items in source.items() for item in _as_ids(items).tolist()
            ]
            return pd.DataFrame(rows, columns=["user", "item"])
        try:
            return read_ratings(source, need_ratings=False, keep_repeats=True, **self._reading)
        except InputError as error:
            named = {"user": "user", "item": "item"}
            try:
                return read_ratings(source, columns=named, need_ratings=False, keep_repeats=True)
            except InputError:
                raise error from None

    def _pairs(
        self, rows: pd.DataFrame, ids: np.ndarray, what: str
    ) -> tuple[np.ndarray, np.ndarray]:
        """The rows that name an asked user and a known item: as pairs, and as a mask."""
        (users, user_ids), (items, item_ids) = (
            pd.factorize(rows[role]) for role in ("user", "item")
        )
        numbers = self._items(as_ids(item_ids))
        _warn(np.asarray(item_ids)[numbers < 0], f"Skipped unknown items in the {what}")
        places = find_ids(as_ids(self._user_ids(user_ids)), as_ids(ids))
        pairs = np.column_stack([places[users], numbers[items]])
        found = (pairs >= 0).all(axis=1)
        return pairs[found], found

    def _times_and_ratings(self, rows: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
        """Rows without a time come after all known ones."""
        times, ratings = np.zeros(len(rows)), np.full(len(rows), np.nan)
        if (events := self._graph.events) is not None:
            now = np.nextafter(events.time[-1], np.inf)
            times = as_times(rows["time"], len(rows)) if "time" in rows else times + now
        if "rating" in rows and self._graph.weights is not None:
            ratings = as_stars(rows["rating"].to_numpy(float).clip(*self._scale), self._scale)
        return times, ratings

    def _excluded(self, source: Any, ids: np.ndarray, histories: Histories) -> Excluded:
        excluded = Excluded.nothing(histories)
        if source is None:
            return excluded
        if (listed := self._item_list(source)) is not None:
            items = self._items(listed)
            excluded.items[items[items >= 0]] = True
            unknown = np.array(listed, object)[items < 0]
            header = isinstance(source, str | PathLike) and len(items) > 1 and items[0] < 0
            _warn(unknown[int(header) :], "Skipped unknown items in the exclusions")
            return excluded
        pairs, _ = self._pairs(self._rows(source), ids, "exclusions")
        marks = np.ones(len(pairs), np.float32), tuple(pairs.T.astype(np.int32))
        return excluded._replace(pairs=sparse.csr_array(marks, excluded.pairs.shape))

    def _item_list(self, source: Any) -> pa.Array | None:
        """The ids in a sequence or in a table of one column. None for a wider table."""
        if not isinstance(source, str | PathLike | pd.DataFrame):
            return None if isinstance(source, Mapping) else _as_ids(source)
        if (
            not isinstance(source, pd.DataFrame)
            and Path(source).is_file()
            and not Path(source).stat().st_size
        ):
            return as_ids()
        encoding = self._reading.get("encoding")
        lines = read_table(source, TableOptions(separator="tab", encoding=encoding))
        if lines.width == 1 and (self._items(lines.column(0)) >= 0).any():  # ids may hold spaces
            return lines.column(0)
        table = read_table(source, TableOptions(encoding=encoding))
        return table.column(0) if table.width == 1 else None


def _as_ids(given: Any) -> pa.Array:
    return as_ids(given if isinstance(given, Iterable) and not isinstance(given, str) else [given])


def _warn(ids: np.ndarray, message: str) -> None:
    if len(ids):
        more = f" and {len(ids) - SHOWN_IDS:,} more" if len(ids) > SHOWN_IDS else ""
        warnings.warn(f"{message}: {', '.join(map(repr, ids[:SHOWN_IDS]))}{more}", stacklevel=4)
