"""What a validation found, and what may be concluded from it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd

from pulink.evaluation.comparison import Comparison, compare
from pulink.evaluation.metrics import Ranking
from pulink.evaluation.verdict import CHANCE, DEGREE, LEVEL, MODEL, Outcome, Verdict

DEPTHS = (10, 100, 1000)
PRECISIONS = [f"precision_at_{depth}" for depth in DEPTHS]
METRICS = [*PRECISIONS, "average_precision", "roc_auc"]
MOST_ROUNDS = 5  # a small network is tested on several folds, and their results are pooled
RECALLS = np.linspace(0, 1, 51)[1:]

Test = Literal["hidden", "last_period", "later", "repeats", "planted_random", "planted_degree"]
HiddenUnit = Literal["blocks", "cliques", "random"]


class Effect(NamedTuple):
    """The average precision without some data, and what the data added to it."""

    without: float
    gain: Comparison


@dataclass(frozen=True)
class NodeValidation:
    """MRR and Hits@10 by method, with a row for each node in each round that tested it."""

    mrr: pd.DataFrame
    hits_at_10: pd.DataFrame
    nodes: int  # distinct ones
    relations: dict[str, Effect]  # on one ranking of all these nodes' pairs

    @cached_property
    def metrics(self) -> pd.DataFrame:
        return pd.DataFrame({"mrr": self.mrr.mean(), "hits_at_10": self.hits_at_10.mean()}).T

    @cached_property
    def verdict(self) -> Verdict:
        methods = self.mrr.drop(columns=CHANCE)
        return Verdict(methods, methods.sub(self.mrr[CHANCE], axis=0))


@dataclass
class Validation:
    """How the model and the baselines ranked links that they had not seen.

    Attributes:
        test: Whether those links were hidden, are the last periods' new or repeated ones, came
            later, or are false and were planted.
        held_out: The number of them whose nodes both keep a link. The figures rest on these.
        cold: The number of the others.
        hiding: How links were chosen for hiding.
        rounds: Each score's ranking, for each round.
        obstacle: Why there is no round, if there is none.
        candidates: The pairs that a round ranked.
        all_pairs: Whether each of them was scored. If not, a sample stood for the unlikely ones.
        candidate_recall: The share of the links that lay among the likely ones.
        period: The length of the last period.
        starts: For each round, the last time before its period. The latest comes first.
        calibration: For bins of probability, the pairs and the links predicted and found.
        promised: By round, the mean probability down to each depth, to set beside the precision.
        added: The effect of each kind of data in use.
        relations: That of each related network in use.
        with_related: Whether the links of nodes that have only related links count too.
        by_node: The same links, ranked among the partners of one node at a time.
        new_nodes: Likewise, for nodes of which the model had seen no link.
        forecast: The test on the last period, if it could not be made and this one stands in.
    """

    test: Test
    held_out: int
    cold: int
    hiding: HiddenUnit | None = None
    rounds: list[dict[str, Ranking]] = field(default_factory=list)
    obstacle: str | None = None
    candidates: int | None = None
    all_pairs: bool | None = None
    candidate_recall: float | None = None
    period: float | None = None
    starts: list[float] = field(default_factory=list)
    calibration: pd.DataFrame | None = None
    promised: dict[int, dict[str, float]] = field(default_factory=dict)
    added: dict[str, Effect] = field(default_factory=dict)
    relations: dict[str, Effect] = field(default_factory=dict)
    with_related: bool = False
    by_node: NodeValidation | None = None
    new_nodes: NodeValidation | None = None
    forecast: "Validation | None" = None
    notes: tuple[str, ...] = ()

    @cached_property
    def metrics(self) -> pd.DataFrame:
        """A row for each metric and a column for each score, as means over the rounds.

        A precision deeper than the ranking is NaN. So is everything if there was no round.
        """
        if not self.rounds:
            return pd.DataFrame(np.nan, METRICS, [MODEL, DEGREE])
        return self._means(
            lambda one: [*map(one.precision_at, DEPTHS), one.average_precision(), one.roc_auc()]
        ).set_axis(METRICS)

    @cached_property
    def curves(self) -> pd.DataFrame:
        """Each score's precision, indexed by recall."""
        return self._means(lambda one: one.precision_at_recall(RECALLS)).set_axis(RECALLS)

    @property
    def chance(self) -> float:
        """The precision of a random list."""
        assert self.candidates
        return self.held_out / len(self.rounds) / self.candidates

    @cached_property
    def verdict(self) -> Verdict:
        """Scores are compared by average precision, and with chance by ROC AUC."""
        precisions, areas = (
            pd.DataFrame({name: _jackknife(self._of(name), metric) for name in self.rounds[0]})
            for metric in (Ranking.average_precision, Ranking.roc_auc)
        )
        return Verdict(precisions, areas - 0.5)

    @property
    def outcome(self) -> Outcome:
        return self.verdict.outcome if self.rounds else "unchecked"

    def _of(self, name: str) -> list[Ranking]:
        return [rankings[name] for rankings in self.rounds]

    def _means(self, measure: Callable[[Ranking], Any]) -> pd.DataFrame:
        names = self.rounds[0]
        return pd.DataFrame({name: np.mean([*map(measure, self._of(name))], 0) for name in names})


def promised_precisions(probabilities: np.ndarray) -> dict[str, float]:
    best = np.sort(probabilities)[::-1]
    return {name: best[:depth].mean() for name, depth in zip(PRECISIONS, DEPTHS, strict=True)}


def effect(with_data: list[Ranking], without: list[Ranking]) -> Effect:
    ours, theirs = (
        _jackknife(rounds, Ranking.average_precision) for rounds in (with_data, without)
    )
    return Effect(float(theirs.mean()), compare(ours - theirs, level=LEVEL))


def _jackknife(rounds: list[Ranking], metric: Callable[[Ranking], float]) -> np.ndarray:
    """Rounds hide different links, so their values are pooled."""
    return np.concatenate([ranking.pseudo_values(metric) for ranking in rounds])
