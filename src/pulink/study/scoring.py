"""Running one predictor on a row's tasks. Nothing here can reach the truth."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from inspect import signature
from typing import Any

import numpy as np

from pulink.config.components import Entry, build, parameters
from pulink.errors import InputError
from pulink.seeds import derive_seed
from pulink.study.tasks import Task

SCORES = "scores/"


def score_splits(
    entry: Entry, method: str, tasks: Sequence[Task], splits: int, seed: int
) -> list[dict[str, np.ndarray]]:
    """For each split, `scores/METHOD`, `seconds` and `wall_seconds`.

    A single task is run once for each seed, if the class takes one.
    """
    seeded = "random_state" in parameters(entry) and "random_state" not in entry["settings"]
    results = []
    for number in range(splits if seeded else len(tasks)):
        fixed = {"random_state": predictor_seed(seed, number)} if seeded else {}
        task = tasks[number % len(tasks)]
        if entry["edges_only"]:
            bare = replace(task.observed, weights=None, events=None, attributes=(), similarities=())
            task = task._replace(observed=bare)
        results.append(_run(build(entry, **fixed), method, task))
    return results


def predictor_seed(seed: int, split: int) -> int:
    return derive_seed(seed, "predictor", split)


def _run(model: Any, method: str, task: Task) -> dict[str, np.ndarray]:
    asks = "validation" in signature(model.fit).parameters
    extra = {"validation": task.validation} if asks else {}
    cpu, wall = time.process_time(), time.perf_counter()
    model.fit(task.observed, **extra)
    scores = model.score_pairs(task.pairs.copy())
    result = {
        "seconds": np.array(time.process_time() - cpu),
        "wall_seconds": np.array(time.perf_counter() - wall),
    }
    for name, values in (scores if isinstance(scores, Mapping) else {method: scores}).items():
        result[SCORES + name] = _checked(np.asarray(values), len(task.pairs), name)
    return result


def _checked(scores: np.ndarray, count: int, method: str) -> np.ndarray:
    if scores.shape != (count,) or scores.dtype.kind not in "biuf":
        raise InputError(
            f"{method}: score_pairs must return one number for each of the {count:,} pairs, "
            f"not an array of {scores.dtype} with the shape {scores.shape}"
        )
    if faults := np.isnan(scores).sum():
        raise InputError(f"{method}: score_pairs returned NaN for {faults:,} of {count:,} pairs")
    return scores if scores.dtype.kind == "f" else scores.astype(float)
