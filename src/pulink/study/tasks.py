"""What a predictor is given, and the truth that it is judged by. They are kept in two files."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from pulink.files import StrPath, write_arrays
from pulink.graph.graph import Graph
from pulink.graph.store import graph_from_arrays, graph_to_arrays

FEWEST_PAIRS = 2  # of each kind, for a metric and its interval
NO_PAIRS = np.empty((0, 2), np.int64)


class Task(NamedTuple):
    """All that a predictor may see of one split."""

    observed: Graph
    validation: np.ndarray  # links that neither the graph nor the test holds; may be empty
    pairs: np.ndarray  # sorted, so that their order says nothing
    users: np.ndarray = NO_PAIRS[:, 0]  # whom to list items for, in place of scoring pairs
    depth: int = 0  # the length of each such list


class Truth(NamedTuple):
    """What is true of each of a task's pairs.

    Attributes:
        linked: Whether it is a link.
        weights: The number of pairs that it stands for.
        warm: Whether both of its nodes have an observed link.
        lists: Rows of a list's number and a pair's, if pairs are ranked in separate lists: a node's
            partners, or a link with its own non-edges. A pair may be in several.
    """

    linked: np.ndarray
    weights: np.ndarray
    warm: np.ndarray
    lists: np.ndarray = NO_PAIRS


class ListTruth(NamedTuple):
    """The test links of a task that asks for lists, as rows of a user and an item.

    Attributes:
        warm: Whether both nodes of each have an observed link.
        choices: For each node, how many items with an observed link it does not have.
    """

    links: np.ndarray
    warm: np.ndarray
    choices: np.ndarray


def save_tasks(tasks: Sequence[Task], path: StrPath) -> None:
    parts = [
        graph_to_arrays(task.observed) | {name: getattr(task, name) for name in Task._fields[1:]}
        for task in tasks
    ]
    save_splits(parts, path)


def load_tasks(path: StrPath) -> list[Task]:
    return [
        Task(
            graph_from_arrays(part),
            part["validation"],
            part["pairs"],
            part["users"],
            int(part["depth"]),
        )
        for part in load_splits(path)
    ]


def save_truths(truths: Sequence[Truth | ListTruth], path: StrPath) -> None:
    save_splits([truth._asdict() for truth in truths], path)


def load_truths(path: StrPath) -> list[Truth | ListTruth]:
    return [ListTruth(**part) if "links" in part else Truth(**part) for part in load_splits(path)]


def save_splits(splits: Sequence[Mapping[str, np.ndarray]], path: StrPath) -> None:
    """Write each split's arrays to one .npz file, under the keys `SPLIT/NAME`."""
    named = (
        (f"{number}/{name}", array)
        for number, arrays in enumerate(splits)
        for name, array in arrays.items()
    )
    write_arrays(path, dict(named))


def load_splits(path: StrPath) -> list[dict[str, np.ndarray]]:
    splits: dict[str, dict[str, np.ndarray]] = {}
    with np.load(path) as saved:
        for key, array in saved.items():
            number, _, name = key.partition("/")
            splits.setdefault(number, {})[name] = array
    return list(splits.values())
