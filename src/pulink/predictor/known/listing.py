"""One ranking of the next period's links, whether they are new or repeat a known one."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import partial

import numpy as np
from scipy.special import expit, logit

from pulink.errors import InputError
from pulink.graph.graph import Graph
from pulink.graph.pairs import Pairs, find
from pulink.graph.selection import first_of_each
from pulink.predictor.known.repeats import DECAYED_COUNTS, decayed_counts, repeat_scores
from pulink.predictor.ranking.ranker import Ranker, WeightedSample
from pulink.predictor.validation.calibration import Curve
from pulink.predictor.validation.probability import Basis

_GRID = np.linspace(-30, 10, 401)
LOG_ODDS = Basis("time", Curve(_GRID, expit(_GRID)))


@dataclass(eq=False, kw_only=True)
class RepeatRanker(Ranker):
    """Scores are the log odds of an event in the next period, so both kinds of pair compare."""

    of_new: Ranker
    scale: Callable[[np.ndarray], np.ndarray]  # from its scores to ours
    of_known: np.ndarray  # a score for each edge

    @property
    def listable(self) -> Pairs:
        return self.graph.pairs.with_links_open()

    def score(self, pairs: np.ndarray) -> np.ndarray:
        keys, scores = self.graph.pairs.keys, np.empty(len(pairs), np.float32)
        edges = find(keys(pairs), keys(self.graph.edges))
        scores[edges >= 0] = self.of_known[edges[edges >= 0]]
        scores[edges < 0] = self.scale(self.of_new.score(pairs[edges < 0]))
        return scores

    def sample_to(self, top: int | None) -> WeightedSample:
        pairs, scores, weights = self.of_new.sample_to(top)
        return WeightedSample(
            np.concatenate([self.graph.edges, pairs]),
            np.append(self.of_known, self.scale(scores)),
            np.append(np.ones(len(self.of_known)), weights),
        )

    def best_partners(self, nodes: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
        known = self.graph.edges
        known = known if self.graph.directed else np.concatenate([known, known[:, ::-1]])
        known = known[np.isin(known[:, 0], nodes)]
        new, scores = self.of_new.best_partners(nodes, count)
        pairs = np.concatenate([known, new])
        scores = np.append(self.score(known), self.scale(scores))
        best = first_of_each(pairs[:, 0], count, -scores)
        return pairs[best], scores[best]


def check_repeats(graph: Graph, rank_by: str | None) -> None:
    if graph.events is None:
        raise InputError("--repeats needs the times at which links were recorded. Pass --time too")
    if rank_by not in (None, *DECAYED_COUNTS):
        raise InputError(
            f"with --repeats, the simple scores are {', '.join(DECAYED_COUNTS)}. For the others, "
            "leave out --repeats"
        )


def with_repeats(
    ranker: Ranker, basis: Basis | None, length: float, rank_by: str | None = None
) -> tuple[Ranker, Basis | None]:
    """`length` is the period's, and `basis` gives the new links' probabilities in one.

    `rank_by` names a decayed count to list by, which is 0 for any new link.
    """
    if basis and basis.name != "time":
        raise InputError(
            "--repeats ranks by the chance of a link in the next period, and --tested and "
            "--missing-share give other chances; drop one or the other"
        )
    graph = ranker.graph
    assert graph.events is not None
    same = {field.name: getattr(ranker, field.name) for field in fields(Ranker)}
    if rank_by is None:
        scores = repeat_scores(graph, length, ranker.seed, ranker.threads)
        scale = partial(_log_odds, basis.curve) if basis else np.asarray
        both = RepeatRanker(**same, of_new=ranker, scale=scale, of_known=scores)
        return both, LOG_ODDS._replace(new_links=basis is not None)
    counts = decayed_counts(graph, graph.events.time[-1], length)
    return RepeatRanker(**same, of_new=ranker, scale=np.zeros_like, of_known=counts[rank_by]), None


def _log_odds(curve: Curve, scores: np.ndarray) -> np.ndarray:
    """The small term keeps the order of the pairs that share a probability."""
    return (logit(curve(scores)) + 1e-3 * scores).astype(np.float32)
