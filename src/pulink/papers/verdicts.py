"""Verdicts on a paper's claims. A claim is a list of contests, each a paired comparison."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import pandas as pd

from pulink.evaluation.comparison import USUAL_LEVEL, Comparison, compare

NO_VERDICT = "no verdict"


class Contest(NamedTuple):
    """The model that a claim favours against its best rival, in one place and one metric."""

    place: str
    metric: str
    leader: str
    rival: str
    ours: float
    theirs: float
    lead: Comparison

    def __str__(self) -> str:
        gain, low, high = self.lead
        interval = f"{low:.4f} to {high:.4f}" if pd.notna(low) else "no interval"
        values = f"{self.ours:.4f} for {self.leader} against {self.theirs:.4f} for {self.rival}"
        where = ", ".join(filter(None, [self.place, self.metric]))
        return f"{where} {values}; gain {gain:.4f} ({interval})"


@dataclass(frozen=True)
class Judge:
    """`test_share` is the share of the data that each fold tests, or 0 if folds share no data."""

    test_share: float
    gives_verdicts: bool
    label: Callable[[str], str] = str

    @property
    def rule(self) -> str:
        """How a table of claims is to be read."""
        interval = f"the paired {USUAL_LEVEL:.0%} interval of its gain"
        won = f"A contest is won or lost if {interval} leaves out 0."
        if self.gives_verdicts:
            return f"{won} A claim held if it won them all, and did not hold if it lost any."
        return f"{won} There is no verdict without the data that the claims are about."

    def contests(
        self,
        runs: pd.DataFrame,
        column: str,
        leader: Any,
        metrics: Sequence[str],
        per: str | None = None,
        lowest: bool = False,
    ) -> list[Contest]:
        """`leader` against the best other value of `column`, in each metric and `per` group."""
        sign, found = -1 if lowest else 1, []
        for place, part in runs.groupby(per, sort=False) if per else [("", runs)]:
            for metric in metrics:
                values = part.pivot(index="fold", columns=column, values=metric).dropna(how="all")
                if values.empty or leader not in values or len(values.columns) < 2:
                    continue
                means = values.mean()
                rival = (sign * means.drop(leader)).idxmax()
                lead = compare(sign * (values[leader] - values[rival]), self.test_share)
                names = [self.label(str(name)) for name in (place, metric, leader, rival)]
                found.append(Contest._make([*names, means[leader], means[rival], lead]))
        return found

    def table(self, claims: Mapping[str, Sequence[Contest]]) -> pd.DataFrame:
        """A row for each claim that the run has a contest for."""
        rows = [
            (claim, _verdict(found) if self.gives_verdicts else NO_VERDICT, self._evidence(found))
            for claim, found in claims.items()
            if found
        ]
        return pd.DataFrame(rows, columns=["claim", "verdict", "evidence"])

    def _evidence(self, found: Sequence[Contest]) -> str:
        if len(found) == 1:
            return f"{found[0]}."
        words = ["Held", "Failed", "Undecided"] if self.gives_verdicts else ["Won", "Lost", "Level"]
        sentences = [
            f"{word}: {places}."
            for word, outcome in zip(words, ("ahead", "behind", "level"), strict=True)
            if (places := ", ".join(_places(found, outcome)))
        ]
        weakest = min(found, key=lambda c: (c.lead.outcome != "behind", c.lead.gain))
        return f"{' '.join(sentences)} Weakest: {weakest}."


def _verdict(found: Sequence[Contest]) -> str:
    outcomes = {contest.lead.outcome for contest in found}
    if "behind" in outcomes:
        return "did not hold"
    if "ahead" in outcomes:
        return "held in part" if "level" in outcomes else "held"
    return "undecided"


def _places(found: Sequence[Contest], outcome: str) -> Iterator[str]:
    """Where contests had this outcome. A metric is named only if the place's others differ."""
    for place in dict.fromkeys(contest.place for contest in found):
        here = [contest for contest in found if contest.place == place]
        metrics = [contest.metric for contest in here if contest.lead.outcome == outcome]
        if place and len(metrics) == len(here):
            yield place
        else:
            yield from (f"{place} in {metric}" if place else metric for metric in metrics)
