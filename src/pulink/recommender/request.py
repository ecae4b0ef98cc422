"""Whom a user wants lists for: known users, newer rows, and items to leave out."""

import warnings
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy import sparse

from pulink.errors import InputError
from pulink.graph.graph import Graph
from pulink.io.ids import as_ids, find_ids
from pulink.io.sides import find_on_sides, side_ids
from pulink.ratings.context import as_times
from pulink.ratings.stars import as_stars
from pulink.recommender.histories import Histories
from pulink.recommender.lists import Excluded
from pulink.recommender.reading import Scale
from pulink.recommender.rows import RowReader, ids_of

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
        self._graph, self._known, self._scale = graph, known, scale
        self._reader = RowReader(reading, side_ids(graph)[1])

    def asked(self, users: Any, history: Any, exclude: Any) -> Asked:
        """`users`; by default those of `history`, or without one all who have a rating."""
        rows = None if history is None else self._reader.history(history)
        if users is None and rows is not None:
            users = history if isinstance(history, Mapping) else rows["user"].unique()
        if users is None:
            nodes = np.flatnonzero(self._known.lengths)
            ids = self._graph.ids[nodes]
        else:
            ids = pd.unique(self._user_ids(users))
            nodes = find_on_sides(as_ids(ids), self._graph)[0]
        histories, changed = self._known.take(nodes), np.zeros(len(ids), bool)
        if rows is not None:
            pairs, found = self._pairs(rows, ids, "history")
            times, ratings = self._times_and_ratings(rows[found])
            histories = histories.extended(pairs[:, 0], pairs[:, 1], times, ratings)
            changed[pairs[:, 0]] = True
        _warn(ids[histories.lengths == 0], "Users without a known item get the popular ones")
        return Asked(ids, histories, changed, self._excluded(exclude, ids, histories))

    def _user_ids(self, given: Any) -> np.ndarray:
        """Ids as the graph spells them. A user may also go by a label that no other has."""
        graph, texts = self._graph, ids_of(given)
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
        found = pairs.min(axis=1) >= 0
        return pairs[found], found

    def _times_and_ratings(self, rows: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
        """Rows without a time come after all known ones."""
        times, ratings = np.zeros(len(rows)), np.full(len(rows), np.nan)
        if (events := self._graph.events) is not None:
            times += np.nextafter(events.time[-1], np.inf)
            if "time" in rows:
                _require_same_clock(rows, events.dated)
                times = as_times(rows["time"], len(rows))
        if "rating" in rows and self._graph.weights is not None:
            given, (low, high) = rows["rating"].to_numpy(float), self._scale
            if ((given < low) | (given > high)).any():
                warnings.warn(
                    f"The model learned from values of {low:,.10g} to {high:,.10g}. Others in the "
                    "history count as the nearest of those",
                    stacklevel=4,
                )
            ratings = as_stars(given.clip(low, high), self._scale)
        return times, ratings

    def _excluded(self, source: Any, ids: np.ndarray, histories: Histories) -> Excluded:
        excluded = Excluded.nothing(histories)
        if source is None:
            return excluded
        rows = self._reader.exclusions(source)
        if "user" not in rows:
            items = self._items(as_ids(rows["item"]))
            excluded.items[items[items >= 0]] = True
            _warn(rows["item"].to_numpy()[items < 0], "Skipped unknown items in the exclusions")
            return excluded
        known = pa.concat_arrays([as_ids(ids), side_ids(self._graph)[0]])
        named = self._user_ids(rows["user"].unique())
        unknown = find_ids(as_ids(named), known) < 0
        _warn(named[unknown], "Skipped unknown users in the exclusions")
        pairs, _ = self._pairs(rows, ids, "exclusions")
        marks = np.ones(len(pairs), np.float32), tuple(pairs.T.astype(np.int32))
        return excluded._replace(pairs=sparse.csr_array(marks, excluded.pairs.shape))


def _require_same_clock(rows: pd.DataFrame, dated: bool) -> None:
    """Large numbers can pass for dates, so only written ones are surely so."""
    if not rows.attrs["dated"] if dated else rows["time"].dtype.kind == "M":
        fitted, given = ("dates", "plain numbers") if dated else ("plain numbers", "dates")
        raise InputError(f"the history's times are {given}, but the model learned from {fitted}")


def _warn(ids: np.ndarray, message: str) -> None:
    if len(ids):
        more = f" and {len(ids) - SHOWN_IDS:,} more" if len(ids) > SHOWN_IDS else ""
        warnings.warn(f"{message}: {', '.join(map(repr, ids[:SHOWN_IDS]))}{more}", stacklevel=4)
