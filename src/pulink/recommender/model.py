"""`Recommender`: from ratings to a list of items for each user."""

import warnings
from collections.abc import Iterable
from dataclasses import replace
from numbers import Integral
from os import PathLike
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd
from joblib import effective_n_jobs
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted

from pulink.checks import Checked
from pulink.errors import InputError
from pulink.graph.graph import Graph
from pulink.graph.selection import places
from pulink.io.lookup import find_nodes
from pulink.io.nodes.join import with_node_data
from pulink.io.ratings import RatingColumns, read_ratings
from pulink.predictor.limits import MOST_EDGES
from pulink.predictor.ranking.tables import MOST_ROWS
from pulink.ratings.stars import STARS
from pulink.recommender.estimates import RatingEstimates
from pulink.recommender.histories import ratings_graph
from pulink.recommender.ranking import ItemRanker
from pulink.recommender.validation import ListValidation, validate
from pulink.threads import Threads


class Recommender(Checked, BaseEstimator):
    """Ranks, for each user, the items that they are likeliest to rate next.

    Args:
        random_state: The same seed gives the same results for any `n_jobs`.
        n_jobs: Threads; -1 is one for each core.
        progress: Whether to show progress bars on a terminal.

    Attributes:
        graph_: The users, the items and their links. Its `notes` say what reading did.
        scale_: The lowest and the highest rating, which `graph_.weights` holds as 1 and 5.
    """

    def __init__(
        self, *, random_state: int = 0, n_jobs: int | None = None, progress: bool = False
    ) -> None:
        self.random_state = random_state
        self.n_jobs = n_jobs
        self.progress = progress

    def fit(
        self,
        ratings: Any,
        *,
        columns: RatingColumns | None = None,
        nodes: Any = None,
        label: Any = None,
    ) -> Self:
        """Learn from a path, a DataFrame, or a bipartite `Graph` whose first side is the users.

        `columns` is that of `read_ratings`. `nodes` is a table about the items or the users, or a
        list of them, and `label` names its column of titles.
        """
        self._require_counts("random_state", least=0)
        graph, scale = (ratings, None) if isinstance(ratings, Graph) else _read(ratings, columns)
        if len(graph.edges) > MOST_EDGES:
            raise InputError(f"there are {len(graph.edges):,} ratings; the limit is {MOST_EDGES:,}")
        if not graph.pairs.n_open:
            raise InputError("every user has rated every item, so there is nothing to recommend")
        graph = with_node_data(graph, nodes=nodes, label=label, usual_side=1)
        self._ranker = ItemRanker(graph, self.random_state, self._threads())
        self._estimates: RatingEstimates | None = None
        self.graph_, self.scale_ = graph, scale or (1.0, float(STARS))
        return self

    def recommend(self, top: int = 10, users: Iterable[Any] | None = None) -> pd.DataFrame:
        """The `top` unrated items of each of `users`, or of every user, best first.

        With ratings, each row also has the predicted rating and its 90% interval.
        """
        check_is_fitted(self)
        graph = self.graph_
        if users is None:
            numbers = np.flatnonzero(graph.degrees[: graph.n_left])
        else:
            numbers = np.unique(find_nodes(graph, users, side="user"))
        if not isinstance(top, Integral) or top < 1:
            raise InputError(f"top must be a whole number of at least 1, not {top!r}")
        if len(numbers) * min(top, graph.n_nodes - graph.n_left) > MOST_ROWS:
            raise InputError(f"at most {MOST_ROWS // len(numbers):,} items a user fit; lower top")
        return self._describe(*self._ranker.best_items(numbers, top))

    def score_pairs(self, pairs: np.ndarray) -> np.ndarray:
        """Scores for an (m, 2) array of node numbers of `graph_`. Higher is likelier."""
        check_is_fitted(self)
        pairs, graph = np.asarray(pairs), self.graph_
        numbers = pairs.shape[1:] == (2,) and np.isin(pairs, np.arange(graph.n_nodes)).all()
        if not numbers or not graph.pairs.may_link(pairs).all():
            raise InputError("each pair must be the node numbers of a user and an item")
        return self._ranker.score(pairs.astype(np.int64))

    def validate(self) -> ListValidation:
        """Hide each user's last fifth, learn afresh from the rest, and compare with baselines."""
        check_is_fitted(self)
        return validate(self.graph_, self._star, self.random_state, self._threads())

    def _describe(self, lists: np.ndarray, scores: np.ndarray) -> pd.DataFrame:
        graph = self.graph_
        users, items = graph.ids[lists].T
        table = pd.DataFrame({"user": users, "rank": 1 + places(lists[:, 0]), "item": items})
        table["score"] = scores
        if graph.weights is not None and len(lists):
            self._estimates = self._estimates or RatingEstimates(graph, self.random_state)
            ratings = self.scale_[0] + self._star * (self._estimates.of(lists) - 1)
            table = table.join(ratings.astype(np.float32))
        if graph.labels is not None:
            for role, labels in zip(("user", "item"), graph.labels[lists].T, strict=True):
                if any(labels):
                    table[f"{role}_label"] = labels
        return table

    @property
    def _star(self) -> float:
        """A step of 1 in `graph_.weights`, on the user's scale."""
        return (self.scale_[1] - self.scale_[0]) / (STARS - 1)

    def _threads(self) -> Threads:
        return Threads(effective_n_jobs(self.n_jobs), self.progress)


def _read(source: Any, columns: RatingColumns | None) -> tuple[Graph, tuple[float, float] | None]:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        table = read_ratings(source, columns=columns, need_ratings=False)
    notes = [f"{note.message}." for note in caught if note.category is UserWarning]
    if isinstance(source, str | PathLike):  # a report is shared, and should give no folder away
        notes = [note.replace(str(Path(source)), Path(source).name) for note in notes]
    scale = None
    if "rating" in table:
        scale = float(table["rating"].min()), float(table["rating"].max())
        if scale[0] == scale[1]:
            table, scale = table.drop(columns="rating"), None
            notes.append("All ratings are the same, so none is predicted.")
    return replace(ratings_graph(table), notes=tuple(notes)), scale
