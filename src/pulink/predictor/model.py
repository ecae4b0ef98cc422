"""`LinkPredictor`: from a network to a ranking of the links that it lacks."""

from dataclasses import dataclass, fields
from numbers import Real
from typing import Any, Self

import numpy as np
import pandas as pd

from pulink.checks import Checked
from pulink.errors import InputError
from pulink.files import StrPath
from pulink.graph.selection import places
from pulink.io import lookup
from pulink.io.sides import side_nodes
from pulink.predictor.limits import check_network
from pulink.predictor.persistence import (
    Stored,
    fitted_from_arrays,
    fitted_to_arrays,
    load_model,
    save_model,
)
from pulink.predictor.ranking import tables
from pulink.predictor.ranking.ranker import Ranker, train
from pulink.predictor.validation.missing import Missing, missing_links
from pulink.predictor.validation.probability import Basis, Results, Share, find_basis
from pulink.predictor.validation.results import Validation
from pulink.predictor.validation.validate import check_later, validate
from pulink.threads import Threads


@dataclass(eq=False, kw_only=True)
class LinkPredictor(Checked):
    """Ranks the unlinked pairs of a network by how likely each is to be a missing link.

    It follows scikit-learn's conventions, but does not import it, so a saved model answers quickly.

    Args:
        missing_share: The share of all true links that the network lacks, or "estimate". It gives
            the probabilities a basis, and leaves the ranking alone.
        random_state: The same seed gives the same results for any `n_jobs`.
        n_jobs: Threads; -1 is one for each core.
        progress: Whether to show progress bars on a terminal.

    Attributes:
        graph_: The network as it was read.
        tested_: The tested pairs as node numbers, and whether each was positive; or None.
        tested_notes_: How they were read, in sentences.
        basis_: What `probability` rests on, or None if it is empty.
        ignored_: The kinds of data that were set aside, as they seem unrelated to the links.
        missing_: An estimate of the number of missing links, or the reason why there is none.
    """

    missing_share: Share = None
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

    def fit(self, network: Any, *, tested: Any = None, **reading: Any) -> Self:
        """Learn from a path, a networkx graph, a DataFrame or the result of `read_graph`.

        `tested` lists pairs with a positive or negative result, which give the probabilities their
        basis. Other keywords, such as `time` and `nodes`, are those of `read_graph`.
        """
        from pulink.io.networks.read import read_graph
        from pulink.io.tested import Tested, tested_pairs

        self._require_counts("random_state", least=0)
        self._share()
        graph = read_graph(network, **reading)
        check_network(graph)
        if tested is not None and not isinstance(tested, Tested):
            tested = tested_pairs(tested, graph)
        ranker = train(graph, self.random_state, self._threads())
        if tested is None:
            return self._hold(ranker, None)
        return self._hold(ranker, (tested.pairs, tested.positive), tested.notes)

    def rank_links(
        self,
        top: int | None = 1000,
        *,
        per_node: int | None = None,
        side: str | None = None,
        part: tuple[int, int] = (0, 1),
    ) -> pd.DataFrame:
        """The `top` open pairs of nodes that have a link, best first, with their evidence.

        With `per_node`, each node of `side` is the source of a row for each of its best so many
        partners. `part=(i, n)` keeps to the i-th of n slices of those nodes, counted from 0.
        """
        ranker = self._fitted()
        tables.check_counts(top=top, per_node=per_node)
        if per_node:
            nodes = side_nodes(ranker.graph, side)
            listed = tables.best_of_nodes(ranker, nodes, per_node, part, self._barred())
        elif side is not None or part != (0, 1):
            raise InputError("side and part choose the nodes of per_node; give that too")
        else:
            listed = tables.likeliest(ranker, top, self._barred())
        listed = tables.best_first(listed, top)
        return tables.link_table(ranker, listed, 1 + np.arange(len(listed[0])), self.basis_)

    def rank_for(
        self, ids: Any, top: int | None = 1000, *, side: str | None = None
    ) -> pd.DataFrame:
        """The `top` of all possible partners, for one id or for each of several in turn."""
        ranker = self._fitted()
        tables.check_counts(top=top)
        listed = tables.all_partners(
            ranker, lookup.find_nodes(ranker.graph, ids, side), top, self._barred()
        )
        return tables.link_table(ranker, listed, 1 + places(listed[0][:, 0]), self.basis_)

    def score_links(self, pairs: Any) -> pd.DataFrame:
        """A row for each pair of ids, in the order asked: from a sequence, a DataFrame or a file.

        `status` is "scored", or says why the row has no score, such as "known edge".
        """
        ranker = self._fitted()
        asked = lookup.asked_pairs(pairs, ranker.graph)
        return tables.asked_table(ranker, asked, self._barred(), self.basis_)

    def score_pairs(self, pairs: np.ndarray) -> np.ndarray:
        """Scores for an (m, 2) array of node numbers of `graph_`. Higher is likelier.

        These are the trees' own, also where the tables rank a new node's partners by popularity.
        """
        ranker, pairs = self._fitted(), np.asarray(pairs)
        numbers, n = pairs.shape[1:] == (2,) and pairs.dtype.kind in "iu", ranker.graph.n_nodes
        if not numbers or pairs.min(initial=0) < 0 or pairs.max(initial=0) >= n:
            raise InputError(
                f"pairs must be rows of two node numbers from 0 to {n - 1}; score_links takes ids"
            )
        return ranker.learned_score(pairs)

    def validate(
        self,
        *,
        by_node: bool = False,
        ids: Any = None,
        side: str | None = None,
        brief: bool = False,
    ) -> Validation:
        """Hide a tenth of the links, or with times the last tenth, and see how a clone ranks them.

        With `by_node` they are also ranked node by node, for the nodes of `side`; with `ids`, for
        the nodes of those ids' sides. `brief` leaves out the checks that need further fits: of
        the probabilities, of new nodes, and of what each kind of data adds.
        """
        ranker, asked = self._fitted(), self._asked(by_node, ids, side)
        return validate(ranker, None if brief else self.basis_, asked, brief)

    def check_later(
        self, later: Any, *, by_node: bool = False, ids: Any = None, side: str | None = None
    ) -> Validation:
        """Like `validate`, but for this model itself, on pairs of ids that were linked since."""
        from pulink.io.later import Later, later_links

        ranker, asked = self._fitted(), self._asked(by_node, ids, side)
        if not isinstance(later, Later):
            later = later_links(later, ranker.graph)
        found = check_later(ranker, self.basis_, asked, later.pairs, self._barred())
        found.notes = (*later.notes, *found.notes)
        return found

    def save(self, path: StrPath) -> None:
        """Write the network, the settings and the fitted model to one file."""
        ranker = self._fitted()
        settings = {"missing_share": self._share(), "random_state": np.asarray(ranker.seed).item()}
        arrays = fitted_to_arrays(ranker, self.basis_, self.tested_notes_)
        save_model(Stored(ranker.graph, settings, self.tested_, arrays), path)

    @classmethod
    def load(cls, path: StrPath) -> Self:
        """The model that `save` wrote. If another release fitted it, it is fitted again."""
        graph, settings, tested, arrays = load_model(path)
        model = cls(**{name: settings[name] for name in settings.keys() & cls().get_params()})
        seed = model.random_state
        if arrays is None:
            return model._hold(train(graph, seed, Threads()), tested)
        ranker, basis, notes = fitted_from_arrays(graph, seed, arrays)
        model._hold(ranker, tested, notes)._bases[model._share()] = basis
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
    def missing_(self) -> Missing:
        return missing_links(self._fitted())

    @property
    def basis_(self) -> Basis | None:
        ranker, share = self._fitted(), self._share()
        if share not in self._bases:
            self._bases[share] = find_basis(ranker, share, self.tested_)
        return self._bases[share]

    def _hold(self, ranker: Ranker, tested: Results | None, notes: tuple[str, ...] = ()) -> Self:
        self._ranker, self.graph_ = ranker, ranker.graph
        self.tested_, self.tested_notes_ = tested, notes
        self._bases: dict[Share, Basis | None] = {}
        return self

    def _fitted(self) -> Ranker:
        if not self.__sklearn_is_fitted__():
            from sklearn.exceptions import NotFittedError

            raise NotFittedError("this LinkPredictor is not fitted yet; call fit first")
        self._ranker.threads = self._threads()
        return self._ranker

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

    def _asked(self, by_node: bool, ids: Any, side: str | None) -> np.ndarray | None:
        """A mask of the sides for which the user wants each node's partners."""
        if ids is None and not by_node:
            return None
        graph = self.graph_
        nodes = side_nodes(graph, side) if ids is None else lookup.find_nodes(graph, ids, side)
        on_left = np.arange(graph.n_nodes) < (graph.n_left or 0)
        return np.isin(on_left, on_left[nodes])
