"""`Recommender`: from ratings to a list of items for each user."""

from numbers import Integral
from typing import Any, Self

import numpy as np
import pandas as pd
from joblib import effective_n_jobs
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted
from threadpoolctl import threadpool_limits

from pulink.checks import Checked
from pulink.config.reading import TableOptions
from pulink.errors import InputError
from pulink.files import StrPath
from pulink.graph.graph import Graph
from pulink.graph.selection import places
from pulink.io.nodes.join import with_node_data
from pulink.io.ratings import RatingColumns
from pulink.predictor.limits import MOST_EDGES
from pulink.predictor.ranking.tables import MOST_ROWS
from pulink.recommender.baselines import baselines_for
from pulink.recommender.estimates import RatingEstimates, fit_estimates
from pulink.recommender.histories import as_nodes, numbered
from pulink.recommender.holdouts import can_test_by_date
from pulink.recommender.lists import Excluded, PersonalScore, SimpleScore
from pulink.recommender.persistence import SavedRecommender, load_recommender, save_recommender
from pulink.recommender.ranking import ItemRanker, train
from pulink.recommender.reading import (
    Scale,
    has_ratings,
    read_choices,
    without_derived_node_data,
)
from pulink.recommender.request import Asked, Lookup
from pulink.recommender.validation import ListValidation, validate
from pulink.reporting.wording import listed
from pulink.threads import Threads

RATING_COLUMNS = ["predicted_rating", "rating_low", "rating_high"]


class Recommender(Checked, BaseEstimator):
    """Ranks, for each user, the items that they are likeliest to choose next.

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
        features: Any = None,
        **options: Any,
    ) -> Self:
        """Learn from a path, a DataFrame, or a bipartite `Graph` whose first side is the users.

        `columns` and the `options` are those of `read_ratings`. `nodes` is a table about the items
        or the users, or a list of them; `label` and `features` are those of `read_graph`.
        """
        self._require_counts("random_state", least=0)
        table = TableOptions(**options)
        reading: dict[str, Any] = {"columns": dict(columns or {}), **table.given()}
        graph, scale = ratings, Scale()
        if not isinstance(ratings, Graph):
            graph, scale, reading["layout"] = read_choices(ratings, reading)
        _check_ratings(graph)
        about = {"nodes": nodes, "label": label, "features": features, "encoding": table.encoding}
        graph = without_derived_node_data(with_node_data(graph, **about, usual_side=1))
        return self._hold(train(graph, int(self.random_state), self._threads()), scale, reading)

    def recommend(
        self,
        top: int = 10,
        users: Any = None,
        *,
        history: Any = None,
        exclude: Any = None,
        rank_by: str | None = None,
    ) -> pd.DataFrame:
        """The `top` items that each user does not have yet, best first.

        Args:
            users: Whom to list for. By default the users of `history`, or else all. One without
                any known item gets what is popular now, and a warning names them.
            history: Further rows, of new or known users: a path, a DataFrame, a mapping from a
                user to items, or pairs of a user and an item. They change those users' lists,
                and nothing is fitted again.
            exclude: Items that nobody gets, as a sequence or a table of one column; or pairs of
                a user and an item, in the forms of `history`.
            rank_by: A simple method to list by, as `validate` names it.
        """
        check_is_fitted(self)
        if not isinstance(top, Integral) or top < 1:
            raise InputError(f"top must be a whole number of at least 1, not {top!r}")
        simple = None if rank_by is None else self._simple_score(rank_by)
        lookup = Lookup(self.graph_, self._ranker.features.known, self.scale_, self._reading)
        _, histories, _, excluded = asked = lookup.asked(users, history, exclude)
        if histories.n_users * min(top, histories.n_items) > MOST_ROWS:
            raise InputError(
                f"at most {MOST_ROWS // histories.n_users:,} items a user fit; lower top"
            )
        if simple is None:
            return self._table(
                asked, *self._ranker.best_items(histories, top, excluded, self._threads())
            )
        with threadpool_limits(1):  # BLAS rounds differently on more threads
            lists = simple.best_items(histories, top, excluded)
            if isinstance(simple, PersonalScore):  # which has nothing to go by for a new user
                new = histories.lengths == 0
                popular = self._ranker.features.popular.best_items(histories, top, excluded)
                lists = np.concatenate([lists[~new[lists[:, 0]]], popular[new[popular[:, 0]]]])
                lists = lists[np.argsort(lists[:, 0], kind="stable")]
            return self._table(asked, lists, simple.score(histories, lists))

    def score_pairs(self, pairs: np.ndarray) -> np.ndarray:
        """Scores for an (m, 2) array of node numbers of `graph_`. Higher is likelier."""
        check_is_fitted(self)
        pairs, graph, ranker = np.asarray(pairs), self.graph_, self._ranker
        numbers = pairs.shape[1:] == (2,) and np.isin(pairs, np.arange(graph.n_nodes)).all()
        if not numbers or not graph.pairs.may_link(pairs).all():
            raise InputError("each pair must be the node numbers of a user and an item")
        pairs = numbered(graph, pairs.astype(np.int64))
        return ranker.score(ranker.features.known, pairs, self._threads())

    def best_pairs(self, users: np.ndarray, count: int) -> np.ndarray:
        """The lists of `recommend` in node numbers of `graph_`: rows of a user and an item."""
        check_is_fitted(self)
        if not np.isin(users, np.arange(self.graph_.n_left or 0)).all():
            raise InputError("users must be node numbers on the first side of the graph")
        own = self._ranker.features.known.take(np.asarray(users, np.int64))
        lists, _ = self._ranker.best_items(own, count, Excluded.nothing(own), self._threads())
        return as_nodes(self.graph_, own, lists)

    def validate(self) -> ListValidation:
        """Hide the last period, or a fifth of each user's items, and learn afresh from the rest."""
        check_is_fitted(self)
        return validate(self.graph_, self.scale_, self._ranker.seed, self._threads())

    def save(self, path: StrPath) -> None:
        """Write the ratings, the settings and the fitted model to one file."""
        check_is_fitted(self)
        settings = {
            "random_state": self._ranker.seed,
            "scale": self.scale_,
            "reading": self._reading,
        }
        save_recommender(
            SavedRecommender(self.graph_, settings, self._ranker, self._estimates()), path
        )

    @classmethod
    def load(cls, path: StrPath, *, n_jobs: int | None = None, progress: bool = False) -> Self:
        """The model that `save` wrote. If the scoring code has changed, it is fitted again."""
        graph, settings, ranker, estimates = load_recommender(path)
        model = cls(random_state=settings["random_state"], n_jobs=n_jobs, progress=progress)
        ranker = ranker or train(graph, model.random_state, model._threads())
        model._hold(ranker, Scale(*settings["scale"]), settings["reading"], estimates)
        user, item = graph.ids[graph.edges[0]]
        model.recommend(1, history={user: item})  # builds all that the first real request needs
        return model

    def _hold(
        self,
        ranker: ItemRanker,
        scale: Scale,
        reading: dict[str, Any],
        estimates: RatingEstimates | None = None,
    ) -> Self:
        self.graph_, self.scale_, self._reading = ranker.graph, scale, reading
        self._ranker, self._fitted_estimates = ranker, estimates
        self._has_ratings = has_ratings(ranker.graph, scale)
        self._simple_scores: dict[str, SimpleScore] = {}
        return self

    def _estimates(self) -> RatingEstimates | None:
        if self._has_ratings and self._fitted_estimates is None:
            self._fitted_estimates = fit_estimates(self.graph_, self._ranker.seed)
        return self._fitted_estimates

    def _simple_score(self, name: str) -> SimpleScore:
        if name not in self._simple_scores:
            graph, kinds = self.graph_, baselines_for(self.graph_)
            if name not in kinds:
                raise InputError(
                    f"--rank-by takes {listed(kinds, 'or')} on this data, not {name!r}"
                )
            baseline = kinds[name](by_date=can_test_by_date(graph), random_state=self._ranker.seed)
            with threadpool_limits(1):
                self._simple_scores[name] = baseline.fit(graph).score_
        return self._simple_scores[name]

    def _table(self, asked: Asked, lists: np.ndarray, scores: np.ndarray) -> pd.DataFrame:
        graph, users = self.graph_, lists[:, 0]
        nodes = dict(zip(("user", "item"), as_nodes(graph, asked.histories, lists).T, strict=True))
        table = {
            "user": asked.ids[users],
            "rank": 1 + places(users),
            "item": graph.ids[nodes["item"]],
            "score": scores,
        }
        if estimates := self._estimates():
            ratings = self.scale_.ratings(estimates.of(asked.histories, lists, asked.changed))
            table |= dict(zip(RATING_COLUMNS, ratings.T.astype(np.float32), strict=True))
        if graph.labels is not None:
            for role, own in nodes.items():
                if any(labels := np.where(own < 0, "", graph.labels[own])):
                    table[f"{role}_label"] = labels
        return pd.DataFrame(table)

    def _threads(self) -> Threads:
        return Threads(effective_n_jobs(self.n_jobs), self.progress)


def _check_ratings(graph: Graph) -> None:
    if graph.n_left is None:
        raise InputError("recommendations need a bipartite graph, with the users first")
    if len(graph.edges) > MOST_EDGES:
        raise InputError(f"there are {len(graph.edges):,} ratings; the limit is {MOST_EDGES:,}")
    if not graph.pairs.n_open:
        raise InputError("every user has rated every item, so there is nothing to recommend")
