"""`LinkPredictor`: from a network to a ranking of the links that it lacks."""

from dataclasses import dataclass, fields
from numbers import Real
from typing import Any, Literal, Self, get_args

import numpy as np
import pandas as pd

from pulink.archive import warn_of_refit
from pulink.checks import Checked
from pulink.errors import InputError
from pulink.evaluation.leakage import without_derived
from pulink.files import StrPath
from pulink.graph.graph import Graph
from pulink.graph.selection import places
from pulink.io import lookup
from pulink.io.sides import side_nodes
from pulink.predictor.features.metapaths import used_relations
from pulink.predictor.known.checks import Planting, validate_doubts, validate_repeats
from pulink.predictor.known.doubts import check_untimed, least_supported
from pulink.predictor.known.listing import check_repeats, with_repeats
from pulink.predictor.limits import check_network
from pulink.predictor.persistence import ESTIMATOR, Fitted, Stored, load_model, save_model
from pulink.predictor.ranking import tables
from pulink.predictor.ranking.ranker import Ranker, train
from pulink.predictor.ranking.simple import ranking_by
from pulink.predictor.validation.backtest import check_backtest, checked_horizon, next_period
from pulink.predictor.validation.by_node import Asked
from pulink.predictor.validation.missing import Missing, missing_links
from pulink.predictor.validation.probability import Basis, Results, Share, check_share, find_basis
from pulink.predictor.validation.results import Validation
from pulink.predictor.validation.validate import check_later, validate
from pulink.threads import Threads

TOP = 1000


@dataclass(eq=False, kw_only=True)
class LinkPredictor(Checked):
    """Ranks the unlinked pairs of a network by how likely each is to be a missing link.

    It follows scikit-learn's conventions, but does not import it, so a saved model answers quickly.

    Args:
        missing_share: The share of all true links that the network lacks, or "estimate". It gives
            the probabilities a basis, and leaves the ranking alone.
        horizon: With times, the period to forecast: "30d", "2 weeks", "1y", or a number in the
            times' own unit. By default it is as long as the last tenth of the links took to arrive.
        random_state: The same seed gives the same results for any `n_jobs`.
        n_jobs: Threads; -1 is one for each core.
        progress: Whether to show progress bars on a terminal.

    Attributes:
        graph_: The network as it was read, less `derived_`.
        derived_: The data that was set aside, as it was computed from the links.
        tested_: The tested pairs as node numbers, and whether each was positive; or None.
        tested_notes_: How they were read, in sentences.
        basis_: What `probability` rests on, or None if it is empty.
        ignored_: The kinds of data that were set aside, as they seem unrelated to the links.
        used_relations_: The related networks that the model follows.
        missing_: An estimate of the number of missing links, or the reason why there is none.
    """

    missing_share: Share = None
    horizon: str | float | None = None
    random_state: int = 0
    n_jobs: int | None = None
    progress: bool = False

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def set_params(self, **params: Any) -> Self:
        if unknown := params.keys() - self.get_params().keys():
            raise InputError(f"LinkPredictor has no parameter {min(unknown)}")
        vars(self).update(params)
        return self

    def fit(self, network: Any, *, tested: Any = None, result: Any = None, **reading: Any) -> Self:
        """Learn from a path, a networkx graph, a DataFrame or the result of `read_graph`.

        `tested` lists pairs with a positive or negative result, which give the probabilities their
        basis; `result` names the column or columns that hold it. Other keywords, such as `time`
        and `nodes`, are those of `read_graph`.
        """
        from pulink.io.networks.read import read_graph
        from pulink.io.tested import Tested, tested_pairs

        self._require_counts("random_state", least=0)
        share = self._share()
        graph = read_graph(network, **reading)
        check_network(graph)
        check_share(graph, share)
        if result is not None and tested is None:
            raise InputError("result names a column of tested; give that too")
        if tested is not None and not isinstance(tested, Tested):
            tested = tested_pairs(tested, graph, result)
        ranker = self._train(graph)
        if tested is None:
            return self._hold(ranker, None)
        return self._hold(ranker, (tested.pairs, tested.positive), tested.notes)

    def rank_links(
        self,
        top: int | Literal["auto"] | None = "auto",
        *,
        per_node: int | None = None,
        side: str | None = None,
        part: tuple[int, int] = (0, 1),
        cap: int | None = None,
        rank_by: str | None = None,
        repeats: bool = False,
    ) -> pd.DataFrame:
        """The `top` open pairs of nodes that have a link, best first, with their evidence.

        Args:
            top: None is no limit. The default is 1,000, or no limit with `per_node`.
            per_node: Make each node of `side` the source of a row for so many best partners.
            part: With (i, n), keep to the i-th of n slices of those nodes, counted from 0.
            cap: Let no node appear in more than so many rows.
            rank_by: The name of a simple score to list by, in place of the model's.
            repeats: With times, also list the known links, by their chance of being recorded again.
        """
        ranker, basis = self._scoring(rank_by, repeats)
        count = (None if per_node else TOP) if top == "auto" else top
        tables.check_counts(top=count, per_node=per_node, cap=cap)
        if per_node and cap:
            raise InputError("cap limits the list of the whole network; drop it or per_node")
        if per_node:
            nodes = side_nodes(ranker.graph, side)
            listed = tables.best_of_nodes(ranker, nodes, per_node, part, self._barred())
        elif side is not None or part != (0, 1):
            raise InputError("side and part choose the nodes of per_node; give that too")
        elif cap:
            listed = tables.capped(ranker, count, cap, self._barred())
        else:
            listed = tables.likeliest(ranker, count, self._barred())
        listed = tables.best_first(listed, count)
        return tables.link_table(ranker, listed, 1 + np.arange(len(listed[0])), basis)

    def rank_for(
        self,
        ids: Any,
        top: int | None = TOP,
        *,
        side: str | None = None,
        incoming: bool = False,
        rank_by: str | None = None,
        repeats: bool = False,
    ) -> pd.DataFrame:
        """The `top` of all possible partners, for one id or for each of several in turn.

        In a directed network these are the nodes that it may link to, or with `incoming` the nodes
        that may link to it.
        """
        ranker, basis = self._scoring(rank_by, repeats)
        tables.check_counts(top=top)
        nodes, end = (
            lookup.find_nodes(ranker.graph, ids, side),
            lookup.asked_end(ranker.graph, incoming),
        )
        listed = tables.all_partners(ranker, nodes, top, self._barred(), end)
        return tables.link_table(ranker, listed, 1 + places(listed[0][:, end]), basis)

    def score_links(
        self, pairs: Any, *, rank_by: str | None = None, repeats: bool = False
    ) -> pd.DataFrame:
        """A row for each pair of ids, in the order asked: from a sequence, a DataFrame or a file.

        `status` is "scored", or says why the row has no score, such as "known edge".
        """
        ranker, basis = self._scoring(rank_by, repeats)
        asked = lookup.asked_pairs(pairs, ranker.graph)
        return tables.asked_table(ranker, asked, self._barred(), basis)

    def doubtful_links(self, top: int | None = TOP, *, rank_by: str | None = None) -> pd.DataFrame:
        """The `top` known links that the rest of the network supports least, lowest score first.

        A node's only link cannot be judged, and is left out.
        """
        ranker = self._fitted()
        tables.check_counts(top=top)
        links, support = (values[:top] for values in least_supported(ranker, rank_by))
        return tables.link_table(ranker, (links, support), 1 + np.arange(len(links)), None)

    def score_pairs(self, pairs: np.ndarray) -> np.ndarray:
        """The tables' scores for an (m, 2) array of node numbers of `graph_`."""
        ranker, pairs = self._fitted(), np.asarray(pairs)
        numbers, n = pairs.shape[1:] == (2,) and pairs.dtype.kind in "iu", ranker.graph.n_nodes
        if not numbers or pairs.min(initial=0) < 0 or pairs.max(initial=0) >= n:
            raise InputError(
                f"pairs must be rows of two node numbers from 0 to {n - 1}; score_links takes ids"
            )
        return ranker.score(pairs)

    def validate(
        self,
        *,
        by_node: bool = False,
        ids: Any = None,
        side: str | None = None,
        incoming: bool = False,
        backtest: int | None = None,
        brief: bool = False,
    ) -> Validation:
        """Hide some links, or with times the last period, and see how a clone ranks them.

        Args:
            by_node: Also rank them node by node, for the nodes of `side`.
            ids: Likewise, for the nodes on these ids' sides; with `incoming`, as targets.
            backtest: Test on so many periods.
            brief: Leave out the checks that need further fits: of the probabilities, of new nodes,
                and of what each kind of data adds.
        """
        ranker, asked = self._fitted(), self._asked(by_node, ids, side, incoming)
        check_backtest(ranker.graph, ranker.horizon, backtest)
        return validate(ranker, None if brief else self.basis_, asked, brief, backtest or 1)

    def validate_repeats(self, *, backtest: int | None = None) -> Validation:
        """See how the known links were ranked for the last period, or for so many."""
        ranker = self._fitted()
        check_repeats(ranker.graph, None)
        check_backtest(ranker.graph, ranker.horizon, backtest)
        return validate_repeats(ranker, next_period(ranker), backtest or 1)

    def validate_doubts(self, planting: Planting = "random") -> Validation:
        """Plant false links, at "random" or by "degree", and see whether a clone doubts them."""
        ranker = self._fitted()
        check_untimed(ranker.graph)
        if planting not in get_args(Planting):
            raise InputError(f'planting must be "random" or "degree", not {planting!r}')
        return validate_doubts(ranker, planting)

    def check_later(
        self,
        later: Any,
        *,
        by_node: bool = False,
        ids: Any = None,
        side: str | None = None,
        incoming: bool = False,
    ) -> Validation:
        """Like `validate`, but for this model itself, on pairs of ids that were linked since."""
        from pulink.io.later import Later, later_links

        ranker, asked = self._fitted(), self._asked(by_node, ids, side, incoming)
        if not isinstance(later, Later):
            later = later_links(later, ranker.graph)
        found = check_later(ranker, self.basis_, asked, later.pairs, self._barred())
        found.notes = (*later.notes, *found.notes)
        return found

    def save(self, path: StrPath) -> None:
        """Write the network, the settings and the fitted model to one file."""
        ranker = self._fitted()
        settings = {"missing_share": self._share(), "random_state": np.asarray(ranker.seed).item()}
        if self.horizon is not None:
            settings["horizon"] = np.asarray(self.horizon).item()
        fitted = Fitted(ranker, self.basis_, self.derived_)
        save_model(Stored(self._given, settings, self.tested_, self.tested_notes_, fitted), path)

    @classmethod
    def load(cls, path: StrPath, *, n_jobs: int | None = None, progress: bool = False) -> Self:
        """The model that `save` wrote. If the scoring code has changed, it warns and fits again."""
        graph, settings, tested, notes, fitted = load_model(path)
        model = cls(**settings, n_jobs=n_jobs, progress=progress)
        if fitted is None:
            warn_of_refit(path, ESTIMATOR)
            ranker = model._train(graph)
            return model._hold(ranker, tested, notes)
        model._given, model.derived_ = graph, fitted.derived
        model._hold(fitted.ranker, tested, notes)._bases[model._share()] = fitted.basis
        return model

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_ranker")

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import Tags, TargetTags

        return Tags(estimator_type=None, target_tags=TargetTags(required=False))

    @property
    def ignored_(self) -> list[str]:
        return self._fitted().ignored

    @property
    def used_relations_(self) -> list[str]:
        return used_relations(self._fitted().used)

    @property
    def missing_(self) -> Missing:
        return missing_links(self._fitted())

    @property
    def basis_(self) -> Basis | None:
        ranker, share = self._fitted(), self._share()
        if share not in self._bases:
            self._bases[share] = find_basis(ranker, share, self.tested_)
        return self._bases[share]

    def _train(self, graph: Graph) -> Ranker:
        horizon = checked_horizon(graph, self.horizon)
        return train(self._admit(graph), self.random_state, self._threads(), horizon=horizon)

    def _admit(self, graph: Graph) -> Graph:
        """What the model and its tests may see. A saved model keeps all that was given."""
        self._given = graph
        admitted, self.derived_ = without_derived(graph)
        return admitted

    def _hold(self, ranker: Ranker, tested: Results | None, notes: tuple[str, ...] = ()) -> Self:
        self._ranker, self.graph_ = ranker, ranker.graph
        self.tested_, self.tested_notes_ = tested, notes
        self._bases: dict[Share, Basis | None] = {}
        self._with_repeats: dict[tuple[Share, str | None], tuple[Ranker, Basis | None]] = {}
        return self

    def _fitted(self) -> Ranker:
        if not self.__sklearn_is_fitted__():
            from sklearn.exceptions import NotFittedError

            raise NotFittedError("this LinkPredictor is not fitted yet; call fit first")
        self._ranker.threads = self._threads()
        return self._ranker

    def _scoring(self, rank_by: str | None, repeats: bool) -> tuple[Ranker, Basis | None]:
        """Probabilities belong to the model's own scores."""
        ranker, basis = self._fitted(), None if rank_by else self.basis_
        if not repeats:
            return ranking_by(ranker, rank_by), basis
        check_repeats(ranker.graph, rank_by)
        if (key := (self._share(), rank_by)) not in self._with_repeats:
            self._with_repeats[key] = with_repeats(ranker, basis, next_period(ranker), rank_by)
        return self._with_repeats[key]

    def _share(self) -> Share:
        share = self.missing_share
        if share is None or share == "estimate":
            return share
        if not (isinstance(share, Real) and 0 < share < 1):
            raise InputError(f'missing_share must be between 0 and 1, or "estimate", not {share!r}')
        return float(share)

    def _threads(self) -> Threads:
        if self.n_jobs in (None, 1):
            return Threads(1, self.progress)
        from joblib import effective_n_jobs

        return Threads(effective_n_jobs(self.n_jobs), self.progress)

    def _barred(self) -> np.ndarray:
        return self.graph_.edges[:0] if self.tested_ is None else self.tested_[0]

    def _asked(self, by_node: bool, ids: Any, side: str | None, incoming: bool) -> Asked | None:
        """The sides for which the user wants each node's partners."""
        if ids is None and not by_node:
            return None
        graph = self.graph_
        nodes = side_nodes(graph, side) if ids is None else lookup.find_nodes(graph, ids, side)
        on_left = np.arange(graph.n_nodes) < (graph.n_left or 0)
        return Asked(np.isin(on_left, on_left[nodes]), lookup.asked_end(graph, incoming))
