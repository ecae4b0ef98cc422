"""Trying one combination of a predictor's grid. It is given the tasks, and never their truth."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from pulink.config.components import Entry
from pulink.config.study import Protocol
from pulink.errors import InputError
from pulink.study.metrics import metrics_of
from pulink.study.protocols import validation_split
from pulink.study.scoring import SCORES, TIMES, Arrays, score_task
from pulink.study.tasks import Task


def try_settings(
    entry: Entry,
    chosen: Mapping[str, Any],
    tasks: Sequence[Task],
    protocol: Protocol,
    most_non_edges: int,
    seed: int,
) -> Iterator[Arrays]:
    """For each task: the `settings`, the `value` that they reach on validation links, their time.

    Each task is judged alone, because one split's validation links may be another's test links.
    """
    for number, task in enumerate(tasks):
        inner, truth = validation_split(task, protocol, most_non_edges, seed, number)
        result = score_task(entry, chosen, entry["use"], inner, seed, number)
        methods = (scores for key, scores in result.items() if key.startswith(SCORES))
        value = max(
            metrics_of(truth, one, protocol).judged.value(protocol.metrics[0]) for one in methods
        )
        if np.isnan(value):
            raise InputError(
                f"too few validation pairs to measure {protocol.metrics[0]} on; use a larger "
                "network or share, or give this predictor `settings` in place of its `grid`"
            )
        trial = {"settings": np.array(json.dumps(chosen)), "value": np.array(value)}
        yield trial | {name: result[name] for name in TIMES}
