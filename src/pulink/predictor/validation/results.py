"""What a validation found, and what may be concluded from it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

import numpy as np
import pandas as pd

from pulink.evaluation.comparison import Comparison, compare
from pulink.evaluation.metrics import Ranking
from pulink.evaluation.verdict import CHANCE, DEGREE, LEVEL, MODEL, Outcome

DEPTHS = (10, 100, 1000)
PRECISIONS = [f"precision_at_{depth}" for depth in DEPTHS]
METRICS = [*PRECISIONS, "average_precision", "roc_auc"]
RECALLS = np.linspace(0, 1, 51)[1:]

Test = Literal["hidden", "last_period", "later"]


@dataclass(frozen=True)
class ByNode:
    """A table of MRR and Hits@10 by method, for each tested node in each round that tested it."""

    nodes: list[pd.DataFrame]
    distinct: int

    @cached_property
    def metrics(self) -> pd.DataFrame:
        return pd.concat(self.nodes).groupby(level=0, sort=False).mean()

    @property
    def best_baseline(self) -> str:
        return str(self.metrics.loc["mrr"].drop([MODEL, CHANCE]).idxmax())

    def lead(self, leader: str, rival: str) -> Comparison:
        gains = [node.at["mrr", leader] - node.at["mrr", rival] for node in self.nodes]
        return compare(gains, level=LEVEL)

    def beats_chance(self, name: str) -> bool:
        return self.lead(name, CHANCE).outcome == "ahead"

    @property
    def outcome(self) -> Outcome:
        return _outcome(self)


@dataclass
class Validation:
    """How the model and the baselines ranked links that they had not seen.

    Attributes:
        test: Whether those links were hidden at random, are the last period's, or came later.
        held_out: The number of them whose nodes both keep a link. The figures rest on these.
        cold: The number of the others.
        rounds: Each score's ranking, for each round.
        obstacle: Why there is no round, if there is none.
        candidates: The pairs that a round ranked.
        all_pairs: Whether each of them was scored. If not, a sample stood for the unlikely ones.
        candidate_recall: The share of the links that lay among the likely ones.
        period: The length of the last period.
        calibration: For bins of probability, the pairs and the links predicted and found.
        claimed: The mean probability down to each depth, to set beside the precision there.
        without: For each kind of data in use, the rankings of a model that had to do without it.
        by_node: The same links, ranked among the partners of one node at a time.
        new_nodes: Likewise, for nodes of which the model had seen no link.
    """

    test: Test
    held_out: int
    cold: int
    rounds: list[dict[str, Ranking]] = field(default_factory=list)
    obstacle: str | None = None
    candidates: int | None = None
    all_pairs: bool | None = None
    candidate_recall: float | None = None
    period: float | None = None
    calibration: pd.DataFrame | None = None
    claimed: dict[str, float] | None = None
    without: dict[str, list[Ranking]] = field(default_factory=dict)
    by_node: ByNode | None = None
    new_nodes: ByNode | None = None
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

    @property
    def best_baseline(self) -> str:
        return str(self.metrics.loc["average_precision"].drop(MODEL).idxmax())

    def lead(self, leader: str, rival: str) -> Comparison:
        """The gain in average precision."""
        return _gain(self._of(leader), self._of(rival))

    def added_by(self, kind: str) -> Comparison:
        """The average precision that the model owes to one kind of data."""
        return _gain(self._of(MODEL), self.without[kind])

    def beats_chance(self, name: str) -> bool:
        areas = _pseudo_values(self._of(name), Ranking.roc_auc)
        return compare(areas - 0.5, level=LEVEL).outcome == "ahead"

    @cached_property
    def outcome(self) -> Outcome:
        return _outcome(self) if self.rounds else "unchecked"

    def _of(self, name: str) -> list[Ranking]:
        return [rankings[name] for rankings in self.rounds]

    def _means(self, measure: Callable[[Ranking], Any]) -> pd.DataFrame:
        names = self.rounds[0]
        return pd.DataFrame({name: np.mean([*map(measure, self._of(name))], 0) for name in names})


def _outcome(found: Validation | ByNode) -> Outcome:
    """Chance comes first: a score that did not beat it neither leads nor is recommended."""
    best = found.best_baseline
    lead = found.lead(MODEL, best).outcome
    if lead == "behind" and found.beats_chance(best):
        return "behind"
    if not found.beats_chance(MODEL):
        others = found.metrics.columns.drop([MODEL, CHANCE], errors="ignore")
        return "unreliable" if any(map(found.beats_chance, others)) else "chance"
    if found.lead(MODEL, DEGREE).outcome != "ahead":
        return "degree"
    return "ahead" if lead == "ahead" else "level"


def _gain(leader: list[Ranking], rival: list[Ranking]) -> Comparison:
    ours, theirs = (_pseudo_values(one, Ranking.average_precision) for one in (leader, rival))
    return compare(ours - theirs, level=LEVEL)


def _pseudo_values(rounds: list[Ranking], metric: Callable[[Ranking], float]) -> np.ndarray:
    """Rounds hide different links, so their values are pooled."""
    return np.concatenate([ranking.pseudo_values(metric) for ranking in rounds])
