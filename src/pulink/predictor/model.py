"""`LinkPredictor`: from a network to a ranking of the links that it lacks."""

from typing import Any, Self

import numpy as np
import pandas as pd
from joblib import effective_n_jobs
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted

from pulink.errors import InputError
from pulink.graph.graph import Graph
from pulink.io.networks.read import read_graph
from pulink.predictor.candidates import candidate_pairs
from pulink.predictor.crossfit import CrossFit
from pulink.predictor.evidence import evidence
from pulink.predictor.missing import Missing, estimate_missing
from pulink.predictor.queries import SCORED, asked_pairs, locate
from pulink.predictor.validation import Validation, validate
from pulink.threads import Threads

FEWEST_EDGES = 4
MOST_EDGES = 5_000_000
MOST_NODES = 1_000_000
MOST_ROWS = 20_000_000  # of a ranking for each node
CAUTIOUS_SHARE = 0.05  # of all links, taken as missing where nothing better is known


class LinkPredictor(BaseEstimator):
    """Ranks the unlinked pairs of a network by how likely each is to be a missing link.

    Args:
        missing_share: The share of all true links that the network lacks, if you know it. It
            scales the probabilities and leaves the ranking alone.
        random_state: The same seed gives the same results for any `n_jobs`.
        n_jobs: Threads; -1 is one for each core.
        progress: Whether to show progress bars on a terminal.

    Attributes:
        graph_: The network as it was read.
        missing_: An estimate of the number of missing links, or the reason why there is none.
    """

    def __init__(
        self,
        *,
        missing_share: float | None = None,
        random_state: int = 0,
        n_jobs: int | None = None,
        progress: bool = False,
    ) -> None:
        self.missing_share = missing_share
        self.random_state = random_state
        self.n_jobs = n_jobs
        self.progress = progress

    def fit(self, network: Any) -> Self:
        """Learn from a path, a networkx graph, a DataFrame or the result of `read_graph`."""
        if self.missing_share is not None and not 0 < self.missing_share < 1:
            raise InputError(f"missing_share must be between 0 and 1, not {self.missing_share}")
        graph = read_graph(network)
        _check_size(graph)
        self._model = CrossFit(graph, self.random_state, self._threads())
        self.graph_ = graph
        return self

    def rank_links(self, top: int | None = 1000, *, per_node: int | None = None) -> pd.DataFrame:
        """The `top` unlinked pairs, best first, with their probability and evidence.

        With `per_node`, each node is the source of a row for each of its best so many partners.
        """
        check_is_fitted(self)
        if any(count is not None and count < 1 for count in (top, per_node)):
            raise InputError("top and per_node must be 1 or more, or None")
        n = self.graph_.n_nodes
        if per_node and min(per_node, n) * n > MOST_ROWS:
            raise InputError(f"at most {MOST_ROWS // n:,} links a node fit; ask for fewer")
        pairs = candidate_pairs(self.graph_, self._threads(), at_least=per_node or 0)
        scores = self._model.score(pairs)
        if per_node:
            pairs, scores = _best_of_each_node(pairs, scores, per_node)
        best = _best_first(scores, top)
        sources, targets = self.graph_.ids[pairs[best]].T
        names = {"rank": np.arange(1, len(best) + 1), "source": sources, "target": targets}
        return pd.DataFrame(names).join(self._assess(pairs[best], scores[best]))

    def score_links(self, pairs: Any) -> pd.DataFrame:
        """A row for each pair of ids, in the order asked: from a sequence, a DataFrame or a file.

        `status` is "scored", or says why the row has no score, such as "known edge".
        """
        check_is_fitted(self)
        asked = asked_pairs(pairs, self.graph_)
        numbers, status = locate(asked, self.graph_)
        (rows,) = np.nonzero(status == SCORED)
        found = self._assess(numbers[rows], self._model.score(numbers[rows])).set_axis(rows)
        found["rank"] = found["score"].rank(method="first", ascending=False).astype(int)
        table = asked.join(found.astype(dict.fromkeys(found.select_dtypes("integer"), "Int64")))
        table.insert(0, "rank", table.pop("rank"))
        table.insert(5, "status", status)
        return table

    def score_pairs(self, pairs: np.ndarray) -> np.ndarray:
        """Scores for an (m, 2) array of node numbers of `graph_`. Higher is likelier."""
        check_is_fitted(self)
        pairs, n = np.asarray(pairs), self.graph_.n_nodes
        numbers = pairs.shape[1:] == (2,) and pairs.dtype.kind in "iu"
        if not numbers or pairs.min(initial=0) < 0 or pairs.max(initial=0) >= n:
            raise InputError(
                f"pairs must be rows of two node numbers from 0 to {n - 1}; score_links takes ids"
            )
        return self._model.score(pairs)

    def validate(self) -> Validation:
        """Hide a tenth of the edges, learn afresh from the rest, and see how well they rank."""
        check_is_fitted(self)
        return validate(self.graph_, self.random_state, self._threads())

    @property
    def missing_(self) -> Missing:
        check_is_fitted(self)
        return estimate_missing(self._model.out_of_fold, self.graph_)

    def assumed_missing(self) -> tuple[float, str]:
        """The number of missing links that the probabilities assume, and where it comes from."""
        missing, m = self.missing_, len(self.graph_.edges)
        if self.missing_share is not None:
            return m * self.missing_share / (1 - self.missing_share), "given"
        if missing.estimate is not None and missing.interval is not None:
            # The estimate errs upward, so lean toward the low end.
            return (missing.interval[0] + 2 * missing.estimate) / 3, "estimated"
        return min(m * CAUTIOUS_SHARE / (1 - CAUTIOUS_SHARE), missing.at_most / 2), "cautious"

    def _assess(self, pairs: np.ndarray, scores: np.ndarray) -> pd.DataFrame:
        probabilities = self._model.calibration.probability(scores, self.assumed_missing()[0])
        judged = pd.DataFrame({"score": scores, "probability": probabilities.astype(np.float32)})
        return judged.join(evidence(self.graph_, pairs))

    def _threads(self) -> Threads:
        return Threads(effective_n_jobs(self.n_jobs), self.progress)


def _check_size(graph: Graph) -> None:
    m, n = len(graph.edges), graph.n_nodes
    if m > MOST_EDGES or n > MOST_NODES:
        raise InputError(
            f"the network has {n:,} nodes and {m:,} edges; the limits are {MOST_NODES:,} and "
            f"{MOST_EDGES:,}. Rank a part of it"
        )
    if not graph.pairs.n_open:
        raise InputError("the network is complete: every pair is linked, so no link is missing")
    if m < FEWEST_EDGES:
        raise InputError(f"learning needs at least {FEWEST_EDGES} edges, and the network has {m}")


def _best_first(scores: np.ndarray, top: int | None) -> np.ndarray:
    """The positions of the `top` scores; ties keep their order."""
    least = np.partition(scores, -top)[-top] if top and top < len(scores) else -np.inf
    (kept,) = np.nonzero(scores >= least)
    return kept[np.argsort(-scores[kept], kind="stable")][:top]


def _best_of_each_node(
    pairs: np.ndarray, scores: np.ndarray, count: int
) -> tuple[np.ndarray, np.ndarray]:
    """Each node's `count` best pairs, turned to start with that node, and their scores."""
    order = _best_first(scores, None)
    ends = pairs[order].ravel()
    (slots,) = np.nonzero(pd.Series(ends).groupby(ends).cumcount() < count)
    return np.column_stack([ends[slots], ends[slots ^ 1]]), scores[order[slots // 2]]
