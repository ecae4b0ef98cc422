"""Ratings as a graph of users and items, and each user's items in the order of rating."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse

from pulink.errors import InputError
from pulink.evaluation.per_user import history_order
from pulink.graph.data import Events
from pulink.graph.graph import Graph
from pulink.graph.selection import places
from pulink.ratings.context import as_times
from pulink.ratings.stars import as_stars

SHRINKAGE = 5  # ratings added to a count, so that one or two prove little
DECIMALS = 9  # a rating that was changed is a sum of changes, and must still equal its like


def ratings_graph(table: pd.DataFrame) -> Graph:
    """A table of `read_ratings`, with users on the left. Weights are its ratings, as 1 to 5 stars.

    Nodes are numbered in the order of their ids. An item that a user has several times is one
    edge, whose weight is the latest rating: each of its events adds the change of rating.
    """
    (users, user_ids), (items, item_ids) = (_numbered(table[role]) for role in ("user", "item"))
    times = as_times(table["time"], len(table)) if "time" in table else np.zeros(len(table))
    order, first, last = by_pair(users, items, times)
    edges = np.column_stack([users, len(user_ids) + items])[order[first]]
    weights, events, changes = None, None, np.ones(len(table))
    if "rating" in table:
        ratings = table["rating"].to_numpy(float)[order]
        stars = as_stars(ratings, (ratings.min(), ratings.max()))
        weights, changes = stars[last], np.where(first, stars, np.diff(stars, prepend=0))
    if "time" in table:
        dated = table.attrs.get("dated") or table["time"].dtype.kind == "M"
        events = Events(first.cumsum() - 1, times[order], changes, dated)
        events = events.subset(np.argsort(events.time, kind="stable"))
    ids = np.append(user_ids, item_ids)
    return Graph(
        ids, edges, len(user_ids), weights=weights, events=events, end_names=("user", "item")
    )


def by_pair(
    users: np.ndarray, items: np.ndarray, times: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The rows in order of user, item and time; and masks of each pair's first and last in it."""
    order = np.lexsort([times, items, users])
    first = (np.diff(users[order], prepend=-1) != 0) | (np.diff(items[order], prepend=-1) != 0)
    return order, first, np.roll(first, -1)


def _numbered(ids: pd.Series) -> tuple[np.ndarray, np.ndarray]:
    """Each row's number, and the distinct ids as text, with 9 before 10."""
    codes, distinct = pd.factorize(ids)
    texts = np.array([str(name) for name in distinct], object)
    order = pd.DataFrame({"value": pd.to_numeric(texts, errors="coerce"), "text": texts})
    places = order.sort_values(["value", "text"]).index.to_numpy()
    return places.argsort()[codes], texts[places]


@dataclass(frozen=True, eq=False)
class Histories:
    """Some users' items, earliest first. Tied times, or all if there are none, are in random order.

    Here users and items are both numbered from 0, and so are the two columns of any `pairs` that
    go with the histories. User u has the entries from `starts[u]` to `starts[u + 1]`.

    Attributes:
        nodes: Each user's node in the graph, or -1 for a user whom the graph lacks.
        ratings: As the graph's weights, with NaN where a user gave none.
    """

    nodes: np.ndarray
    n_items: int
    users: np.ndarray
    items: np.ndarray
    times: np.ndarray
    ratings: np.ndarray

    @classmethod
    def of(cls, graph: Graph, seed: int) -> Self:
        if graph.n_left is None:
            raise InputError("recommendations need a bipartite graph, with the users first")
        order = history_order(graph, seed)
        users, items = numbered(graph, graph.edges[order]).T.copy()
        times = np.zeros(len(order)) if graph.events is None else graph.first_times[order]
        ratings = np.full(len(order), np.nan) if graph.weights is None else graph.weights[order]
        n_items = graph.n_nodes - graph.n_left
        return cls(np.arange(graph.n_left), n_items, users, items, times, ratings.round(DECIMALS))

    def take(self, users: np.ndarray) -> Self:
        """The histories of `users`, numbered in that order. -1 gives an empty one."""
        lengths = np.where(users < 0, 0, self.lengths[users])
        owners = np.arange(len(users)).repeat(lengths)
        rows = self.starts[users][owners] + places(owners)
        entries = self.items[rows], self.times[rows], self.ratings[rows]
        return type(self)(
            np.where(users < 0, -1, self.nodes[users]), self.n_items, owners, *entries
        )

    def extended(
        self, users: np.ndarray, items: np.ndarray, times: np.ndarray, ratings: np.ndarray
    ) -> Self:
        """With these entries too. An item had twice keeps its first time and its latest rating."""
        users, items = np.append(self.users, users), np.append(self.items, items)
        times, ratings = np.append(self.times, times), np.append(self.ratings, ratings)
        order, first, _ = by_pair(users, items, times)
        latest = pd.Series(ratings[order]).groupby(first.cumsum()).last().to_numpy()
        users, items, times = (values[order[first]] for values in (users, items, times))
        order = np.lexsort([times, users])
        entries = (values[order] for values in (users, items, times, latest))
        return type(self)(self.nodes, self.n_items, *entries)

    @property
    def n_users(self) -> int:
        return len(self.nodes)

    @cached_property
    def lengths(self) -> np.ndarray:
        return np.bincount(self.users, minlength=self.n_users)

    @cached_property
    def starts(self) -> np.ndarray:
        return np.append(0, self.lengths.cumsum())

    @cached_property
    def places(self) -> np.ndarray:
        return np.arange(len(self.users)) - self.starts[self.users]

    @cached_property
    def popularity(self) -> np.ndarray:
        """Each item's number of users."""
        return np.bincount(self.items, minlength=self.n_items)

    @cached_property
    def rarity(self) -> np.ndarray:
        return (self.popularity + 1.0) ** -0.5

    @cached_property
    def most_popular(self) -> np.ndarray:
        """The items that anyone has rated, by falling number of users."""
        return np.argsort(-self.popularity, kind="stable")[: np.count_nonzero(self.popularity)]

    @cached_property
    def is_timed(self) -> bool:
        """Whether the times put any user's items in order."""
        return bool(self._moments[-1] >= np.count_nonzero(self.lengths))

    def recency(self, half_life: float | None) -> np.ndarray:
        """A weight for each entry: 1, halved for every `half_life` later items of its user."""
        later = self.lengths[self.users] - 1 - self.places
        return self.shared_by_ties(0.5 ** (later / (half_life or np.inf)))

    def shares(self, half_life: float | None) -> np.ndarray:
        """`recency`, scaled to add up to 1 for each user."""
        weights = self.recency(half_life)
        return weights / self.sums(weights)[self.users]

    def sums(self, values: np.ndarray) -> np.ndarray:
        """Each user's sum of their entries' values."""
        return np.bincount(self.users, values, self.n_users)

    def shared_by_ties(self, values: np.ndarray) -> np.ndarray:
        """Each entry's value, averaged over its user's entries of the same time."""
        return (np.bincount(self._moments, values) / np.bincount(self._moments))[self._moments]

    def matrix(self, values: np.ndarray) -> sparse.csr_array:
        """A row for each user and a column for each item, holding each entry's value."""
        parts = values.astype(np.float32), self.items.astype(np.int32), self.starts.astype(np.int32)
        return sparse.csr_array(parts, (self.n_users, self.n_items))

    @cached_property
    def _moments(self) -> np.ndarray:
        return ((self.places == 0) | (np.diff(self.times, prepend=0) != 0)).cumsum() - 1


class Levels:
    """Ratings as quantiles of the known ones, which suits stars and play counts alike."""

    def __init__(self, known: Histories) -> None:
        self._values, counts = np.unique(known.ratings, return_counts=True)
        self._quantiles = (counts.cumsum() - counts / 2) / counts.sum()

    def of(self, ratings: np.ndarray) -> np.ndarray:
        return np.where(np.isnan(ratings), 0.5, np.interp(ratings, self._values, self._quantiles))


def numbered(graph: Graph, pairs: np.ndarray) -> np.ndarray:
    """Pairs of the graph's nodes, in either order, as rows of (user, item) numbered from 0."""
    return graph.pairs.canonical(pairs).astype(np.int64) - [0, graph.n_left]


def as_nodes(graph: Graph, histories: Histories, pairs: np.ndarray) -> np.ndarray:
    """Pairs that go with `histories`, as nodes of the graph. A user whom it lacks is -1."""
    return np.column_stack([histories.nodes[pairs[:, 0]], graph.n_left + pairs[:, 1]])


def by_user(known: Histories, pairs: np.ndarray) -> tuple[Histories, np.ndarray]:
    """The histories of the users in `pairs`, and the pairs as they go with those."""
    users, numbers = np.unique(pairs[:, 0], return_inverse=True)
    return known.take(users), np.column_stack([numbers, pairs[:, 1]])


def shrunk_means(groups: np.ndarray, values: np.ndarray, count: int) -> np.ndarray:
    """Each group's mean, drawn toward the mean of all if the group is small."""
    sums = np.bincount(groups, values, count) + SHRINKAGE * values.mean()
    return sums / (np.bincount(groups, minlength=count) + SHRINKAGE)
