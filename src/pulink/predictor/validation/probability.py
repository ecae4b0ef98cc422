"""What `probability` means. Edges alone give it no basis, so it needs one from the user."""

from math import floor
from typing import Literal, NamedTuple

import numpy as np

from pulink.errors import InputError
from pulink.graph.graph import Graph
from pulink.predictor.ranking.ranker import Ranker, WeightedSample
from pulink.predictor.training.examples import HeldOutScores
from pulink.predictor.validation.backtest import last_period
from pulink.predictor.validation.calibration import Curve, depth_curve, logistic_curve
from pulink.predictor.validation.missing import missing_links
from pulink.predictor.validation.trials import (
    FEWEST_LINKS,
    Trial,
    hide_rounds,
    hiding_for,
    run_rounds,
    sample_among,
)

Share = float | Literal["estimate"] | None
Results = tuple[np.ndarray, np.ndarray]  # tested pairs, and whether each was positive


class Basis(NamedTuple):
    name: Literal["tested", "given", "estimated", "time"]
    curve: Curve
    missing: float | None = None  # the number of missing links that it assumes
    new_nodes: bool = False  # whether it holds for their pairs too
    new_links: bool = True  # whether it holds for pairs that are not yet linked

    def probabilities(self, graph: Graph, pairs: np.ndarray, scores: np.ndarray) -> np.ndarray:
        covered = self.new_nodes | (graph.degrees > 0)[pairs].all(axis=1)
        if not self.new_links:
            covered &= graph.pairs.is_link(pairs)
        return np.where(covered, self.curve(scores), np.nan)


def find_basis(ranker: Ranker, share: Share, tested: Results | None) -> Basis | None:
    """The first that the user gave of: test results, a share, times, and leave to estimate."""
    if tested is not None:
        curve = logistic_curve(ranker.score(tested[0]), tested[1])
        return Basis("tested", curve, new_nodes=not ranker.graph.degrees[tested[0]].all())
    if share is not None and share != "estimate":
        return from_share(ranker, share)
    if ranker.graph.events is not None and (
        basis := from_period_before(ranker, last_period(ranker))
    ):
        return basis
    if share == "estimate" and (found := missing_links(ranker)).estimate and found.interval:
        missing = (found.interval[0] + 2 * found.estimate) / 3  # it errs upward
        return Basis("estimated", depth_curve(ranker.out_of_fold, _warm(ranker), missing), missing)
    return None


def check_share(graph: Graph, share: Share) -> None:
    """Refuse a share that means more missing links than there are unlinked pairs."""
    if isinstance(share, float) and _listable(graph, share) > graph.pairs.n_open:
        odds = share / (1 - share) * graph.pairs.n_open / _listable(graph, share)
        raise InputError(
            f"a missing share of {share:g} means that {_listable(graph, share):,.0f} links are "
            f"missing, but only {graph.pairs.n_open:,} pairs are unlinked. The share can be at "
            f"most {floor(1e4 * odds / (1 + odds)) / 1e4:g}"
        )


def from_share(ranker: Ranker, share: float) -> Basis | None:
    """The missing links are taken to lie along the ranking as hidden ones do."""
    graph, links = ranker.graph, _listable(ranker.graph, share)
    if not 0 < links <= graph.pairs.n_open or not len(_warm(ranker).pairs):
        return None
    missing = len(graph.edges) * share / (1 - share)
    if graph.events is None and hiding_for(graph) == "cliques":
        trials = run_rounds(ranker, hide_rounds(graph, "cliques", ranker.seed))
        test = _pooled(trials) if trials else None
    else:
        test = ranker.out_of_fold
    if not (test and len(test.edges) and len(test.unlabeled)):
        return None
    return Basis("given", depth_curve(test, _warm(ranker), links), missing)


def from_period_before(ranker: Ranker, trial: Trial | None) -> Basis | None:
    """The next period's links are taken to lie along the ranking as those of the `trial` did."""
    if trial is None or trial.linked.sum() < FEWEST_LINKS or not len(_warm(ranker).pairs):
        return None
    test = _pooled([trial])
    return Basis("time", depth_curve(test, _warm(ranker), len(test.edges)))


def _warm(ranker: Ranker) -> WeightedSample:
    """The tests are of nodes that have a link, and so are the probabilities."""
    return sample_among(ranker, ranker.graph.degrees > 0)


def _listable(graph: Graph, share: float) -> float:
    """How many of the missing links join two nodes that have a known link.

    A missing link stands to the network as a known one does to all the others (Good and Turing).
    So the same share of them joins such nodes as of the known links, each taken out in turn.
    """
    edges = graph.edges
    warm = (np.bincount(edges.ravel()) > 1)[edges].all(axis=1).sum()
    return float(warm * share / (1 - share))


def _pooled(trials: list[Trial]) -> HeldOutScores:
    """The hidden links of all trials, among the pairs of an average one."""
    scores, weights, linked = (
        np.concatenate([getattr(trial, part) for trial in trials])
        for part in ("scores", "weights", "linked")
    )
    links = np.repeat(scores[linked], np.rint(weights[linked]).astype(int))
    return HeldOutScores(links, scores, weights / len(trials))
