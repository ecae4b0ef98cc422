"""Ratings as a graph of users and items, and each user's items in the order of rating."""

from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse

from pulink.errors import InputError
from pulink.evaluation.per_user import history_order
from pulink.graph.data import Events
from pulink.graph.graph import Graph
from pulink.ratings.context import as_times
from pulink.ratings.stars import as_stars

SHRINKAGE = 5  # ratings added to a count, so that one or two prove little


def ratings_graph(table: pd.DataFrame) -> Graph:
    """A table of `read_ratings`, with users on the left. Weights are its ratings, as 1 to 5 stars.

    Nodes are numbered in the order of their ids, so the order of the rows changes nothing.
    """
    (users, user_ids), (items, item_ids) = (_numbered(table[role]) for role in ("user", "item"))
    order = np.lexsort([items, users])
    edges = np.column_stack([users, len(user_ids) + items])[order]
    stars = events = None
    if "rating" in table:
        ratings = table["rating"].to_numpy(float)[order]
        stars = as_stars(ratings, (ratings.min(), ratings.max()))
    if "time" in table:
        times = as_times(table["time"], len(table))[order]
        weights = np.ones(len(edges)) if stars is None else stars
        events = Events(np.arange(len(edges)), times, weights, table["time"].dtype.kind == "M")
        events = events.subset(np.argsort(times, kind="stable"))
    ids = np.append(user_ids, item_ids)
    return Graph(
        ids, edges, len(user_ids), weights=stars, events=events, end_names=("user", "item")
    )


def _numbered(ids: pd.Series) -> tuple[np.ndarray, np.ndarray]:
    """Each row's number, and the distinct ids as text, with 9 before 10."""
    codes, distinct = pd.factorize(ids)
    texts = np.array([str(name) for name in distinct], object)
    order = pd.DataFrame({"value": pd.to_numeric(texts, errors="coerce"), "text": texts})
    places = order.sort_values(["value", "text"]).index.to_numpy()
    return places.argsort()[codes], texts[places]


class Histories:
    """Each user's items, earliest first. Tied times, or all if there are none, are in random order.

    Here users and items are both numbered from 0. User u has the entries from `starts[u]` to
    `starts[u + 1]` of `users`, `items` and `edges`, which gives their rows of `graph.edges`.
    """

    def __init__(self, graph: Graph, seed: int) -> None:
        if graph.n_left is None:
            raise InputError("recommendations need a bipartite graph, with the users first")
        self.graph, self.n_users, self.n_items = graph, graph.n_left, graph.n_nodes - graph.n_left
        times = np.zeros(len(graph.edges)) if graph.events is None else graph.first_times
        self.edges = history_order(graph, seed)
        self.users, self.items = self.numbered(graph.edges[self.edges]).T.copy()
        self.lengths, self.popularity = np.split(graph.degrees, [self.n_users])
        self.starts = np.append(0, self.lengths.cumsum())
        self.places = np.arange(len(times)) - self.starts[self.users]
        moves_on = (self.places == 0) | (np.diff(times[self.edges], prepend=0) != 0)
        self._moments = moves_on.cumsum() - 1

    @cached_property
    def is_timed(self) -> bool:
        """Whether the times put any user's items in order."""
        return bool(self._moments[-1] >= np.count_nonzero(self.lengths))

    @cached_property
    def most_popular(self) -> np.ndarray:
        """The items that anyone has rated, by falling number of users."""
        return np.argsort(-self.popularity, kind="stable")[: np.count_nonzero(self.popularity)]

    def numbered(self, pairs: np.ndarray) -> np.ndarray:
        """Pairs of the graph's nodes, in either order, as rows of (user, item)."""
        return self.graph.pairs.canonical(pairs).astype(np.int64) - [0, self.n_users]

    def recency(self, half_life: float | None) -> np.ndarray:
        """A weight for each entry: 1, halved for every `half_life` later items of its user."""
        later = self.lengths[self.users] - 1 - self.places
        return self.shared_by_ties(0.5 ** (later / (half_life or np.inf)))

    def shared_by_ties(self, values: np.ndarray) -> np.ndarray:
        """Each entry's value, averaged over its user's entries of the same time."""
        return (np.bincount(self._moments, values) / np.bincount(self._moments))[self._moments]

    def matrix(self, values: np.ndarray) -> sparse.csr_array:
        """A row for each user and a column for each item, holding each entry's value."""
        parts = values.astype(np.float32), self.items.astype(np.int32), self.starts.astype(np.int32)
        return sparse.csr_array(parts, (self.n_users, self.n_items))


def shrunk_means(groups: np.ndarray, values: np.ndarray, count: int) -> np.ndarray:
    """Each group's mean, drawn toward the mean of all if the group is small."""
    sums = np.bincount(groups, values, count) + SHRINKAGE * values.mean()
    return sums / (np.bincount(groups, minlength=count) + SHRINKAGE)
