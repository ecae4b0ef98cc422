"""A model's trial on links that it lacks."""

from typing import NamedTuple

import numpy as np

from pulink.evaluation.holdouts import Holdout, hide_future
from pulink.evaluation.metrics import Ranking
from pulink.evaluation.verdict import MODEL
from pulink.predictor.baselines import baseline_scores
from pulink.predictor.limits import can_learn
from pulink.predictor.ranking.ranker import Ranker, WeightedSample

FEWEST_LINKS = 30  # to judge a ranking by
MOST_LINKS = 20_000  # of those far down the ranking; more are sampled


class Trial(NamedTuple):
    """Pairs that stand for all warm open pairs of a holdout, as a model of it scored them."""

    ranker: Ranker
    holdout: Holdout
    pairs: np.ndarray
    scores: np.ndarray
    weights: np.ndarray
    linked: np.ndarray
    among_candidates: int  # how many of the hidden links the search for candidates found

    def ranking(self, scores: np.ndarray) -> Ranking:
        return Ranking(self.linked, scores, self.weights)

    def rankings(self) -> dict[str, Ranking]:
        scores = {
            MODEL: self.scores,
            **baseline_scores(self.ranker.graph, self.pairs, self.ranker.threads),
        }
        rankings = self.ranker.threads.map(self.ranking, [*scores.values()], "Measuring")
        return dict(zip(scores, rankings, strict=True))


def run_trial(ranker: Ranker, holdout: Holdout) -> Trial:
    """The ranker's sample of open pairs, with all hidden links in place of the few that it drew."""
    links, among = holdout.warm, ranker.graph.pairs.is_among
    is_open = ~holdout.observed.pairs.is_non_link(ranker.sample.pairs)
    sample = WeightedSample(*(values[is_open] for values in ranker.sample))
    linked, head = among(sample.pairs, links), sample.weights == 1
    kept, rest = head | ~linked, links[~among(links, sample.pairs[head & linked])]
    added = rest[:: 1 + len(rest) // MOST_LINKS]
    added_weights = np.full(len(added), len(rest) / max(len(added), 1))
    return Trial(
        ranker,
        holdout,
        pairs=np.concatenate([sample.pairs[kept], added]),
        scores=np.append(sample.scores[kept], ranker.score(added)),
        weights=np.append(sample.weights[kept], added_weights),
        linked=np.append(linked[kept], np.ones(len(added), bool)),
        among_candidates=len(links) - len(rest),
    )


def last_period(ranker: Ranker) -> Trial | None:
    """A clone's trial on the last period's new links, if enough lie on either side."""
    holdout = hide_future(ranker.graph)
    if len(holdout.warm) < FEWEST_LINKS or not can_learn(holdout.observed):
        return None
    return run_trial(ranker.before_last_period, holdout)
