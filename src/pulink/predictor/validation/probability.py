"""What `probability` means. Edges alone give it no basis, so it needs one from the user."""

from typing import Literal, NamedTuple

import numpy as np

from pulink.graph.graph import Graph
from pulink.predictor.training.examples import Scored
from pulink.predictor.validation.calibration import Curve, depth_curve, logistic_curve
from pulink.predictor.validation.trials import Fit

Share = float | Literal["estimate"] | None
Results = tuple[np.ndarray, np.ndarray]  # tested pairs, and whether each was positive


class Basis(NamedTuple):
    name: Literal["tested", "given", "estimated", "time"]
    curve: Curve
    missing: float | None = None  # the number of missing links that it assumes
    new_nodes: bool = False  # whether it holds for their pairs too

    def chances(self, graph: Graph, pairs: np.ndarray, scores: np.ndarray) -> np.ndarray:
        covered = self.new_nodes | (graph.degrees > 0)[pairs].all(axis=1)
        return np.where(covered, self.curve(scores), np.nan)


def find_basis(fit: Fit, share: Share, tested: Results | None) -> Basis | None:
    """The first that the user gave of: test results, a share, times, and leave to estimate."""
    if tested is not None:
        curve = logistic_curve(fit.score(tested[0]), tested[1])
        return Basis("tested", curve, new_nodes=not fit.graph.degrees[tested[0]].all())
    if share is not None and share != "estimate":
        return from_share(fit, share)
    if fit.graph.events is not None and (basis := from_last_period(fit)):
        return basis
    if share == "estimate" and fit.missing.estimate and fit.missing.interval:
        missing = (fit.missing.interval[0] + 2 * fit.missing.estimate) / 3  # it errs upward
        return Basis("estimated", depth_curve(fit.out_of_fold, fit.survey, missing), missing)
    return None


def from_share(fit: Fit, share: float) -> Basis | None:
    """Some missing links belong to a node with no known link, and no listed pair gets those.

    A missing link stands to the network as a known one does to all the others (Good and Turing),
    so their share is that of the known links which are some node's only one.
    """
    edges, test = fit.graph.edges, fit.out_of_fold
    missing = len(edges) * share / (1 - share)
    warm = missing * (np.bincount(edges.ravel()) > 1)[edges].all(axis=1).mean()
    if not (warm and len(test.edges) and len(test.unlabeled) and len(fit.survey.pairs)):
        return None
    return Basis("given", depth_curve(test, fit.survey, warm), missing)


def from_last_period(fit: Fit) -> Basis | None:
    """The next period's links are taken to lie along the ranking as the last period's did."""
    if (trial := fit.last_period) is None or not len(fit.survey.pairs):
        return None
    links = np.repeat(trial.scores[trial.linked], np.rint(trial.weights[trial.linked]).astype(int))
    test = Scored(links, trial.scores, trial.weights)
    return Basis("time", depth_curve(test, fit.survey, len(links)))
