"""The slices of the grid that the paper shows."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd


@dataclass(frozen=True)
class Views:
    """`focus` gives the dataset, embedding, classifier, dimension and pollution held fixed."""

    metrics: pd.DataFrame
    focus: Mapping[str, Any]

    def varying(self, *columns: str) -> pd.DataFrame:
        """The folds of the paper's methods that differ from the focus only in `columns`."""
        rows = self._around_focus(*columns)
        return rows[rows.method != "tuned"]

    @property
    def by_classifier(self) -> pd.DataFrame:
        return self.varying("classifier")

    @property
    def by_embedding(self) -> pd.DataFrame:
        return self.varying("embedding").query("method != 'none'")

    @property
    def by_dataset(self) -> pd.DataFrame:
        return self.varying("dataset")

    @property
    def by_pollution(self) -> pd.DataFrame:
        return self.varying("pollution")

    @property
    def by_dimension(self) -> pd.DataFrame:
        return self.varying("dimension").query("method == 'standard'")

    @property
    def controls(self) -> pd.DataFrame:
        """The methods on each network, with the tuned threshold and the classical scores."""
        classical = self.metrics[self.metrics.classifier.isna()]
        return pd.concat([self._around_focus("dataset"), classical]).sort_index()

    def _around_focus(self, *columns: str) -> pd.DataFrame:
        fixed = {name: [value] for name, value in self.focus.items() if name not in columns}
        return self.metrics[self.metrics[list(fixed)].isin(fixed).all(axis="columns")]
