"""A trained model with its settings, on node numbers; and its trial on links that it lacks."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from pulink.evaluation.holdouts import Holdout, hide_future
from pulink.evaluation.metrics import Ranking
from pulink.evaluation.verdict import MODEL
from pulink.graph.graph import Graph
from pulink.graph.kinds import described
from pulink.predictor.baselines import baseline_scores
from pulink.predictor.limits import can_learn
from pulink.predictor.ranking.ranker import Ranker, Survey, train
from pulink.predictor.training.examples import Scored
from pulink.predictor.validation.missing import Missing, estimate_missing
from pulink.threads import Threads

SURVEYED = 1000  # the depth to which rankings are measured exactly
FOLDS = 10  # a test hides one of so many parts
FEWEST_LINKS = 30  # to judge a ranking by
MOST_LINKS = 20_000  # of those far down the ranking; more are sampled


@dataclass(eq=False)
class Fit:
    ranker: Ranker
    seed: int
    threads: Threads

    @classmethod
    def train(cls, graph: Graph, seed: int, threads: Threads) -> "Fit":
        return cls(train(graph, seed, threads), seed, threads)

    @property
    def graph(self) -> Graph:
        return self.ranker.graph

    def clone(self, graph: Graph) -> "Fit":
        """A model with the same settings, trained afresh on `graph`."""
        return self.train(graph, self.seed, self.threads)

    def score(self, pairs: np.ndarray) -> np.ndarray:
        return self.with_popularity(pairs, self.ranker.score(pairs, self.threads))

    def with_popularity(self, pairs: np.ndarray, scores: np.ndarray) -> np.ndarray:
        """`scores`, but a blank node's pairs go by the partner's share of the links.

        Training need not have left any node bare, and then the trees know nothing of such pairs.
        """
        degrees = self.graph.degrees
        shares = (degrees[pairs].sum(axis=1) + 0.5) / (FOLDS * degrees.sum())
        return np.where(self.blank[pairs].any(axis=1), np.log(shares, dtype=np.float32), scores)

    @cached_property
    def blank(self) -> np.ndarray:
        """A mask of the nodes with no link and no data that the model uses."""
        return (self.graph.degrees == 0) & ~described(self.ranker.used)

    def baselines(self, pairs: np.ndarray) -> dict[str, np.ndarray]:
        return baseline_scores(self.graph, pairs, self.threads)

    @cached_property
    def survey(self) -> Survey:
        return self.ranker.survey(SURVEYED, self.threads)

    @cached_property
    def out_of_fold(self) -> Scored:
        return self.ranker.out_of_fold(self.threads)

    @cached_property
    def missing(self) -> Missing:
        if self.ranker.used.events is not None:
            return Missing(None, None, "with times, the model learns which links come next")
        return estimate_missing(self.out_of_fold, self.graph)

    @cached_property
    def last_period(self) -> "Trial | None":
        """A clone's trial on the last tenth of the new links, if enough lie on either side."""
        holdout = hide_future(self.graph)
        if len(holdout.warm) < FEWEST_LINKS or not can_learn(holdout.observed):
            return None
        return self.clone(holdout.observed).trial(holdout)

    def trial(self, holdout: Holdout) -> "Trial":
        """The survey's open pairs, with all hidden links in place of the few that it sampled."""
        links, among = holdout.warm, self.graph.pairs.is_among
        is_open = ~holdout.observed.pairs.is_non_link(self.survey.pairs)
        survey = Survey(*(values[is_open] for values in self.survey))
        linked, head = among(survey.pairs, links), survey.weights == 1
        kept, rest = head | ~linked, links[~among(links, survey.pairs[head & linked])]
        added = rest[:: 1 + len(rest) // MOST_LINKS]
        return Trial(
            self,
            holdout,
            np.concatenate([survey.pairs[kept], added]),
            np.append(survey.scores[kept], self.score(added)),
            np.append(survey.weights[kept], np.full(len(added), len(rest) / max(len(added), 1))),
            np.append(linked[kept], np.ones(len(added), bool)),
            len(links) - len(rest),
        )


class Trial(NamedTuple):
    """Pairs that stand for all warm open pairs of a holdout, as a model of it scored them."""

    fit: Fit
    holdout: Holdout
    pairs: np.ndarray
    scores: np.ndarray
    weights: np.ndarray
    linked: np.ndarray
    surveyed: int  # how many of the hidden links were among the survey's likeliest pairs

    def ranking(self, scores: np.ndarray) -> Ranking:
        return Ranking(self.linked, scores, self.weights)

    def rankings(self) -> dict[str, Ranking]:
        scores = {MODEL: self.scores, **self.fit.baselines(self.pairs)}
        rankings = self.fit.threads.map(self.ranking, [*scores.values()], "Measuring")
        return dict(zip(scores, rankings, strict=True))
