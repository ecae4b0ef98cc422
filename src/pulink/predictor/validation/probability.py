"""What `probability` means. Edges alone give it no basis, so it needs one from the user."""

from typing import Literal, NamedTuple

import numpy as np

from pulink.graph.graph import Graph
from pulink.predictor.ranking.ranker import Ranker
from pulink.predictor.training.examples import HeldOutScores
from pulink.predictor.validation.calibration import Curve, depth_curve, logistic_curve
from pulink.predictor.validation.missing import missing_links
from pulink.predictor.validation.trials import last_period

Share = float | Literal["estimate"] | None
Results = tuple[np.ndarray, np.ndarray]  # tested pairs, and whether each was positive


class Basis(NamedTuple):
    name: Literal["tested", "given", "estimated", "time"]
    curve: Curve
    missing: float | None = None  # the number of missing links that it assumes
    new_nodes: bool = False  # whether it holds for their pairs too

    def probabilities(self, graph: Graph, pairs: np.ndarray, scores: np.ndarray) -> np.ndarray:
        covered = self.new_nodes | (graph.degrees > 0)[pairs].all(axis=1)
        return np.where(covered, self.curve(scores), np.nan)


def find_basis(ranker: Ranker, share: Share, tested: Results | None) -> Basis | None:
    """The first that the user gave of: test results, a share, times, and leave to estimate."""
    if tested is not None:
        curve = logistic_curve(ranker.score(tested[0]), tested[1])
        return Basis("tested", curve, new_nodes=not ranker.graph.degrees[tested[0]].all())
    if share is not None and share != "estimate":
        return from_share(ranker, share)
    if ranker.graph.events is not None and (basis := from_last_period(ranker)):
        return basis
    if share == "estimate" and (found := missing_links(ranker)).estimate and found.interval:
        missing = (found.interval[0] + 2 * found.estimate) / 3  # it errs upward
        return Basis("estimated", depth_curve(ranker.out_of_fold, ranker.sample, missing), missing)
    return None


def from_share(ranker: Ranker, share: float) -> Basis | None:
    """Some missing links belong to a node with no known link, and no listed pair gets those.

    A missing link stands to the network as a known one does to all the others (Good and Turing),
    so their share is that of the known links which are some node's only one.
    """
    edges, test = ranker.graph.edges, ranker.out_of_fold
    missing = len(edges) * share / (1 - share)
    warm = missing * (np.bincount(edges.ravel()) > 1)[edges].all(axis=1).mean()
    if not (warm and len(test.edges) and len(test.unlabeled) and len(ranker.sample.pairs)):
        return None
    return Basis("given", depth_curve(test, ranker.sample, warm), missing)


def from_last_period(ranker: Ranker) -> Basis | None:
    """The next period's links are taken to lie along the ranking as the last period's did."""
    if (trial := last_period(ranker)) is None or not len(ranker.sample.pairs):
        return None
    links = np.repeat(trial.scores[trial.linked], np.rint(trial.weights[trial.linked]).astype(int))
    test = HeldOutScores(links, trial.scores, trial.weights)
    return Basis("time", depth_curve(test, ranker.sample, len(links)))
