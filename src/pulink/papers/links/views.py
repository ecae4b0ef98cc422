"""The slices of the grid that the paper shows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd

from pulink.papers.links.grid import NO_CLASSIFIER
from pulink.papers.links.labels import LABELS


@dataclass(frozen=True)
class Views:
    """Metrics, with what it takes to show them.

    Attributes:
        focus: The dataset, embedding, classifier, dimension and pollution that are held fixed.
        titles: How the config's entries are printed, where it says.
        changes: The settings that differ from the paper's, whose values then do not compare.
    """

    metrics: pd.DataFrame
    focus: Mapping[str, Any]
    titles: Mapping[str, str] = field(default_factory=dict)
    changes: Sequence[str] = ()

    @property
    def labels(self) -> dict[str, str]:
        return LABELS | dict(self.titles)

    def label(self, name: str) -> str:
        return self.labels.get(name, name)

    def name(self, key: str) -> str:
        """The focus's dataset, embedding or classifier, as it is printed."""
        return self.label(self.focus[key])

    @property
    def remark(self) -> str:
        """For the end of a caption."""
        return f" Changed from the paper's settings: {'; '.join(self.changes)}." * bool(
            self.changes
        )

    def only(self, names: Mapping[str, Sequence[str]]) -> "Views":
        """Without the other names in these columns. The classical scores stay."""
        rows = self.metrics
        named = rows[list(names)].isin(names)
        kept = named.all(axis="columns") | (named.dataset & rows.classifier.isna())
        return replace(self, metrics=rows[kept])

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
        fixed.get("classifier", []).append(NO_CLASSIFIER)
        return self.metrics[self.metrics[list(fixed)].isin(fixed).all(axis="columns")]
