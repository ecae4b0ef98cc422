"""What a test lets us say of pulink. The predictor, the recommender and the study all ask here."""

from dataclasses import dataclass
from typing import Literal

import pandas as pd

from pulink.evaluation.comparison import Comparison, compare

MODEL, DEGREE, CHANCE = "pulink", "degree_product", "chance"
LEVEL = 0.99  # above the usual 95%, because several methods are compared at once

Outcome = Literal["unchecked", "chance", "unreliable", "behind", "degree", "level", "ahead"]


@dataclass(frozen=True)
class Verdict:
    """How one method fared against its rivals and against chance.

    Attributes:
        values: A column for each method, and a row for each paired observation of the metric: a
            split, a node, a user or a jackknife value.
        above_chance: Likewise, by how much each method did better than a random ranking.
        test_share: The share of the data that a row tested, if the rows are splits.
        model: The method that is judged.
    """

    values: pd.DataFrame
    above_chance: pd.DataFrame
    test_share: float = 0.0
    model: str = MODEL

    @property
    def best_rival(self) -> str:
        return str(self.values.drop(columns=self.model).mean().idxmax())

    def lead(self, rival: str) -> Comparison:
        return compare(self.values[self.model] - self.values[rival], self.test_share, LEVEL)

    def beats_chance(self, method: str) -> bool:
        return compare(self.above_chance[method], self.test_share, LEVEL).outcome == "ahead"

    @property
    def outcome(self) -> Outcome:
        """Chance comes first: a method that did not beat it neither leads nor is recommended."""
        lead = self.lead(self.best_rival).outcome
        if lead == "behind" and self.beats_chance(self.best_rival):
            return "behind"
        if not self.beats_chance(self.model):
            return "unreliable" if any(map(self.beats_chance, self.values)) else "chance"
        if DEGREE in self.values and self.lead(DEGREE).outcome != "ahead":
            return "degree"
        return "ahead" if lead == "ahead" else "level"
