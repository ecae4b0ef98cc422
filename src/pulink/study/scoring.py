"""Running one predictor on a row's tasks. Nothing here can reach the truth."""

import json
import time
from collections.abc import Mapping, Sequence
from inspect import signature
from typing import Any

import numpy as np

from pulink.config.components import Entry, build, parameters
from pulink.errors import InputError
from pulink.graph.kinds import edges_only
from pulink.seeds import derive_seed
from pulink.study.tasks import Task

SCORES = "scores/"
TIMES = ("seconds", "wall_seconds")
Arrays = dict[str, np.ndarray]


def score_splits(
    entry: Entry,
    method: str,
    tasks: Sequence[Task],
    splits: int,
    seed: int,
    trials: Sequence[Sequence[Arrays]] = (),
) -> list[Arrays]:
    """For each split, `scores/METHOD`, `seconds` and `wall_seconds`.

    A single task is run once for each seed, if the class takes one. `trials` holds, for each
    combination of a grid, what it reached on each task's validation links. A task then gets the
    best one's `settings`, and the time of them all.
    """
    results = []
    for number in range(splits if _takes_seed(entry) else len(tasks)):
        tried = [trial[number % len(tasks)] for trial in trials]
        best = max(tried, key=lambda trial: float(trial["value"]), default=None)
        chosen = json.loads(str(best["settings"])) if best else {}
        result = score_task(entry, chosen, method, tasks[number % len(tasks)], seed, number)
        result |= {name: result[name] + sum(trial[name] for trial in tried) for name in TIMES}
        results.append(result | ({"settings": best["settings"]} if best else {}))
    return results


def score_task(
    entry: Entry, chosen: Mapping[str, Any], method: str, task: Task, seed: int, number: int
) -> Arrays:
    """One run, with the `chosen` settings on top of the entry's."""
    entry = {**entry, "settings": {**entry["settings"], **chosen}}
    fixed = {"random_state": predictor_seed(seed, number)} if _takes_seed(entry) else {}
    if entry["edges_only"]:
        task = task._replace(observed=edges_only(task.observed))
    return _run(build(entry, **fixed), method, task)


def predictor_seed(seed: int, split: int) -> int:
    return derive_seed(seed, "predictor", split)


def _takes_seed(entry: Entry) -> bool:
    return "random_state" in parameters(entry) and "random_state" not in entry["settings"]


def _run(model: Any, method: str, task: Task) -> Arrays:
    asks = "validation" in signature(model.fit).parameters
    extra = {"validation": task.validation} if asks else {}
    if task.depth and not hasattr(model, "best_pairs"):
        raise InputError(f"{method}: against: lists needs a method best_pairs(users, count)")
    cpu, wall = time.process_time(), time.perf_counter()
    model.fit(task.observed, **extra)
    if task.depth:
        scores = model.best_pairs(task.users.copy(), task.depth)
    else:
        scores = model.score_pairs(task.pairs.copy())
    result = {
        "seconds": np.array(time.process_time() - cpu),
        "wall_seconds": np.array(time.perf_counter() - wall),
    }
    check = _checked_lists if task.depth else _checked_scores
    for name, values in (scores if isinstance(scores, Mapping) else {method: scores}).items():
        result[SCORES + name] = check(np.asarray(values), task, name)
    return result


def _checked_lists(lists: np.ndarray, task: Task, method: str) -> np.ndarray:
    """In order of user. An item that is listed twice would count as two hits."""
    graph = task.observed
    if (
        lists.shape[1:] != (2,)
        or lists.dtype.kind not in "iu"
        or not np.isin(lists[:, 0], task.users).all()
        or not np.isin(lists[:, 1], np.arange(graph.n_left or 0, graph.n_nodes)).all()
        or len(graph.pairs.distinct(lists)) < len(lists)
    ):
        raise InputError(
            f"{method}: best_pairs must return distinct rows of two node numbers: one of the "
            "users asked for, and an item"
        )
    return lists[np.argsort(lists[:, 0], kind="stable")].astype(np.int64)


def _checked_scores(scores: np.ndarray, task: Task, method: str) -> np.ndarray:
    count = len(task.pairs)
    if scores.shape != (count,) or scores.dtype.kind not in "biuf":
        raise InputError(
            f"{method}: score_pairs must return one number for each of the {count:,} pairs, "
            f"not an array of {scores.dtype} with the shape {scores.shape}"
        )
    if faults := np.isnan(scores).sum():
        raise InputError(f"{method}: score_pairs returned NaN for {faults:,} of {count:,} pairs")
    return scores if scores.dtype.kind == "f" else scores.astype(float)
