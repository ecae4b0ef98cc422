"""From stored scores to rows of metrics."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from pulink.evaluation.metrics import Ranking, all_metrics
from pulink.evaluation.splits import Splits
from pulink.files import StrPath


def read_scores(path: StrPath, splits: Splits) -> dict[str, list[np.ndarray]]:
    """For each method in a score file, its scores fold by fold."""
    ends = np.cumsum([len(labels) for labels in splits.test_labels()])
    with np.load(path) as stored:
        return {method: np.split(stored[method], ends[:-1]) for method in stored}


def measure(
    cells: Iterable[Mapping[str, Any]], scores: Iterable[StrPath], splits: Iterable[StrPath]
) -> pd.DataFrame:
    """A row for each fold of each cell, given its score file and split file."""
    rows = [
        row
        for cell, score_file, split_file in zip(cells, scores, splits, strict=True)
        for row in _measure_cell(cell, score_file, Splits.load(split_file))
    ]
    return pd.DataFrame(rows).astype({"dimension": "Int64"})


def _measure_cell(cell: Mapping[str, Any], path: StrPath, splits: Splits) -> Iterator[dict]:
    labels, hidden = splits.test_labels(), splits.hidden_counts()
    for method, folds in read_scores(path, splits).items():
        for fold, (linked, scores) in enumerate(zip(labels, folds, strict=True)):
            if cell["classifier"]:
                metrics = all_metrics(linked, scores)
            else:  # a classical score has no threshold
                metrics = Ranking(linked, scores).metrics()
            share = hidden[fold] / (splits.linked.sum() - linked.sum())
            about = {"method": method, "fold": fold, "hidden": hidden[fold], "hidden_share": share}
            yield {**cell, **about, **metrics}


def read_metrics(paths: Iterable[StrPath]) -> pd.DataFrame:
    """Files of metrics as one table. Names stay text, even `NA` or `007`."""
    names = dict.fromkeys(["dataset", "pollution", "method", "embedding", "classifier"], "str")
    options = {"dtype": names | {"dimension": "Int64"}, "keep_default_na": False, "na_values": ""}
    return pd.concat([pd.read_csv(path, **options) for path in paths], ignore_index=True)
