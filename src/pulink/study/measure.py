"""From a row's scores to its metrics, and to the verdict on one method."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from pulink.errors import InputError
from pulink.evaluation.verdict import Verdict
from pulink.seeds import derive_seed
from pulink.study.metrics import ListMetrics, Metrics, metrics_of
from pulink.study.plan import Row
from pulink.study.scoring import SCORES, TIMES, Arrays
from pulink.study.tasks import ListTruth, Truth, load_splits, load_tasks, load_truths

ALWAYS = [
    *("roc_auc", "average_precision", "mrr"),
    *("hits_at_20", "hits_at_100", "precision_at_100", "precision_at_1000"),
]
GUESSED_PAIRS, MOST_GUESSES = 100_000, 20
LEAD_COLUMNS = ["method", "lead", "low", "high", "outcome", "verdict"]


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
        results = {predictor: load_splits(next(files)) for predictor in row.predictors}
        metrics, leads = measure_row(row, load_truths(truth_file), results, focus)
        graphs = [task.observed for task in load_tasks(task_file)]
        metrics["observed_links"] = [len(graphs[n % len(graphs)].edges) for n in metrics.split]
        parts.append((metrics.assign(set_aside=" ".join(graphs[0].notes)), leads))
    metrics, leads = (pd.concat(tables) for tables in zip(*parts, strict=True))
    return metrics, leads


def measure_row(
    row: Row,
    truths: Sequence[Truth | ListTruth],
    results: Mapping[str, Sequence[Arrays]],
    focus: str,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The row's part of metrics.csv and of leads.csv. `results` holds each predictor's splits."""
    names, headline = [*dict.fromkeys(ALWAYS + row.protocol.metrics)], row.protocol.metrics[0]
    place, runs = {"dataset": row.dataset, "protocol": row.name}, []
    values: dict[str, np.ndarray] = {}
    for predictor, splits in results.items():
        for key in (key for key in splits[0] if key.startswith(SCORES)):
            method = key.removeprefix(SCORES)
            if method in values:
                raise InputError(f"two predictors enter the method '{method}' on {row.dataset}")
            judged = []
            for number, split in enumerate(splits):
                every = metrics_of(truths[number % len(truths)], split[key], row.protocol)
                judged.append(every.judged)
                runs.append(
                    place
                    | {"method": method, "split": number, "predictor": predictor}
                    | {name: every.value(name) for name in names}
                    | {f"warm_{name}": every.warm.value(name) for name in names}
                    | {name: float(split[name]) for name in TIMES}
                    | {"settings": str(split.get("settings", ""))}
                    | every.counts()
                )
            values[method] = _observations(judged, headline, len(truths))
    metrics = pd.DataFrame(runs)
    denied = metrics.method[[row.predictors[name].edges_only for name in metrics.predictor]]
    leads = _leads(row, truths, pd.DataFrame(values), focus, list(set(denied) - {focus}))
    return metrics, pd.DataFrame(place | {"metric": headline}, leads.index).join(leads)


def _observations(splits: Sequence[Metrics | ListMetrics], metric: str, n_tasks: int) -> np.ndarray:
    """A value for each random split; or, on one fixed split, for each part of its pairs."""
    if n_tasks > 1:
        return np.array([split.value(metric) for split in splits])
    return np.mean([split.parts(metric) for split in splits], axis=0)


def _by_chance(row: Row, truths: Sequence[Truth | ListTruth]) -> np.ndarray:
    """The observations of random scores. A small test takes the mean of several draws."""
    rng, protocol = np.random.default_rng(derive_seed(0, "chance")), row.protocol

    def guess(truth: Truth | ListTruth) -> Metrics | ListMetrics:
        if isinstance(truth, ListTruth):
            return ListMetrics(truth, None, protocol).judged
        return Metrics(truth, rng.random(len(truth.linked)), protocol).judged

    count = np.clip(GUESSED_PAIRS // len(truths[0].warm), 1, MOST_GUESSES)
    draws = [[*map(guess, truths)] for _ in range(count)]
    return np.mean([_observations(one, protocol.metrics[0], len(truths)) for one in draws], axis=0)


def _leads(
    row: Row,
    truths: Sequence[Truth | ListTruth],
    values: pd.DataFrame,
    focus: str,
    denied: list[str],
) -> pd.DataFrame:
    """The focus's lead over each other method. Those `denied` some data are not its rivals."""
    values = values.dropna()
    if focus not in values or values.empty:
        return pd.DataFrame(columns=LEAD_COLUMNS)
    chance = _by_chance(row, truths)[values.index]
    overlap = row.protocol.test if len(truths) > 1 else 0

    def verdict(methods: pd.DataFrame) -> Verdict:
        return Verdict(methods, methods.sub(chance, axis=0), overlap, focus)

    rivals = values.drop(columns=denied)
    outcome = verdict(rivals).outcome if rivals.shape[1] > 1 else "unchecked"
    leads = {method: verdict(values).lead(method) for method in values.columns.drop(focus)}
    lines = [[method, *lead, lead.outcome, outcome] for method, lead in leads.items()]
    return pd.DataFrame(lines, columns=LEAD_COLUMNS)
