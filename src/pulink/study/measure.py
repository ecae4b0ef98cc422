"""From a row's scores to its metrics, and to one method's lead over each of the others."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from operator import methodcaller

import numpy as np
import pandas as pd

from pulink.errors import InputError
from pulink.evaluation.comparison import compare
from pulink.evaluation.metrics import Ranking
from pulink.evaluation.ndcg import ndcg
from pulink.study.plan import Row
from pulink.study.scoring import SCORES
from pulink.study.tasks import Truth, load_splits, load_truths

ALWAYS = [
    *("roc_auc", "average_precision", "mrr"),
    *("hits_at_20", "hits_at_100", "precision_at_100", "precision_at_1000"),
]
LEAD_COLUMNS = ["dataset", "protocol", "metric", "method", "lead", "low", "high", "outcome"]
Splits = Sequence[Mapping[str, np.ndarray]]


class Scored:
    """One method's scores of one split, with every metric by its name."""

    def __init__(self, pairs: np.ndarray, truth: Truth, scores: np.ndarray) -> None:
        self._pairs, self._truth, self._scores = pairs, truth, scores

    def warm(self) -> "Scored":
        """The same, on the pairs whose nodes both keep a link."""
        warm = self._truth.warm
        if warm.all():
            return self
        truth = Truth(*(part[warm] for part in self._truth))
        return Scored(self._pairs[warm], truth, self._scores[warm])

    def value(self, metric: str) -> float:
        if self._truth.linked.all() or not self._truth.linked.any():
            return np.nan
        if metric == "aupr":
            return self._trapezoid_area()
        if metric.startswith("ndcg"):
            return self.parts(metric).mean()
        return _of_ranking(metric)(self._ranking)

    def parts(self, metric: str) -> np.ndarray:
        """Values whose mean is the metric, and whose spread shows the luck of the test pairs."""
        if metric.startswith("ndcg"):
            depth = int(metric.rpartition("_")[2])
            return ndcg(self._pairs[self._truth.linked], self._pairs, self._scores, depth)
        return self._ranking.pseudo_values(_of_ranking(metric))

    @cached_property
    def _ranking(self) -> Ranking:
        return Ranking(self._truth.linked, self._scores, self._truth.weights)

    def _trapezoid_area(self) -> float:
        """Ties are put in random order, or a constant score would get an area of one half."""
        from sklearn.metrics import auc, precision_recall_curve

        linked, weights, _ = self._truth
        order = np.lexsort([np.random.default_rng(0).random(len(linked)), self._scores])
        curve = precision_recall_curve(linked, order.argsort(), sample_weight=weights)
        return auc(curve[1], curve[0])


def measure_files(
    rows: Sequence[Row],
    tasks: Sequence[str],
    truths: Sequence[str],
    scores: Sequence[str],
    focus: str,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """metrics.csv and leads.csv. `scores` holds a file for each predictor of each row in turn."""
    parts, files = [], iter(scores)
    for row, task_file, truth_file in zip(rows, tasks, truths, strict=True):
        pairs = [split["pairs"] for split in load_splits(task_file)]
        results = {predictor: load_splits(next(files)) for predictor in row.predictors}
        parts.append(measure_row(row, pairs, load_truths(truth_file), results, focus))
    metrics, leads = (pd.concat(tables) for tables in zip(*parts, strict=True))
    return metrics, leads


def measure_row(
    row: Row,
    pairs: Sequence[np.ndarray],
    truths: Sequence[Truth],
    results: Mapping[str, Splits],
    focus: str,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The row's part of metrics.csv and of leads.csv. `results` holds each predictor's splits."""
    metrics, headline = [*dict.fromkeys(ALWAYS + row.protocol.metrics)], row.protocol.metrics[0]
    place, runs = {"dataset": row.dataset, "protocol": row.name}, []
    evidence: dict[str, np.ndarray] = {}
    for predictor, splits in results.items():
        for key in (key for key in splits[0] if key.startswith(SCORES)):
            method = key.removeprefix(SCORES)
            values: list = []
            if method in evidence:
                raise InputError(f"two predictors enter the method '{method}' on {row.dataset}")
            for number, split in enumerate(splits):
                scored = Scored(pairs[number % len(pairs)], truths[number % len(pairs)], split[key])
                warm = scored.warm()
                runs.append(
                    place
                    | {"method": method, "split": number, "predictor": predictor}
                    | {name: scored.value(name) for name in metrics}
                    | {f"warm_{name}": warm.value(name) for name in metrics}
                    | {name: float(split[name]) for name in ("seconds", "wall_seconds")}
                )
                values.append(scored.value(headline) if len(pairs) > 1 else scored.parts(headline))
            evidence[method] = np.array(values) if len(pairs) > 1 else np.mean(values, axis=0)
    overlap = row.protocol.test if len(pairs) > 1 else 0
    leads = [
        [*place.values(), headline, method, *lead, lead.outcome]
        for method, values in evidence.items()
        if focus in evidence and method != focus
        for lead in [compare(evidence[focus] - values, overlap)]
    ]
    return pd.DataFrame(runs), pd.DataFrame(leads, columns=LEAD_COLUMNS)


def _of_ranking(metric: str) -> Callable[[Ranking], float]:
    name, _, depth = metric.partition("_at_")
    return methodcaller(f"{name}_at", int(depth)) if depth else methodcaller(name)
