"""Boosted trees as plain arrays, which score twice as fast as XGBoost, and without importing it."""

import json
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from pulink.kernels import kernel

if TYPE_CHECKING:
    import xgboost

DEPTH = 5


class Boosting(NamedTuple):
    """XGBoost's settings, the `damping` of the `Scorer`, and two more restraints."""

    max_depth: int = DEPTH
    min_child_weight: float = 5
    eta: float = 0.2
    damping: float = 0
    shrinkage: float = 0  # a ridge penalty for each example, which no amount of data outweighs
    monotone: bool = False  # whether a feature that is higher among the links may only raise scores


class Trees(NamedTuple):
    """A row for each complete tree. Node i has the children 2i and 2i + 1; the root is 1."""

    features: np.ndarray
    thresholds: np.ndarray
    leaves: np.ndarray

    @classmethod
    def of(cls, booster: "xgboost.Booster") -> "Trees":
        """A leaf above DEPTH becomes a subtree whose leaves all have its value."""
        grown = json.loads(booster.save_raw("json"))["learner"]["gradient_booster"]["model"]
        rows = []
        for tree in grown["trees"]:
            children = list(zip(tree["left_children"], tree["right_children"], strict=True))
            nodes = [0, 0]  # XGBoost's node at each place; place 0 is unused
            for place in range(1, 2**DEPTH):
                nodes += [child if child > 0 else nodes[place] for child in children[nodes[place]]]
            rows.append(
                [np.take(tree[key], nodes) for key in ("split_indices", "split_conditions")]
            )
        features, values = np.array(rows).transpose(1, 0, 2)
        thresholds, leaves = np.split(values.astype(np.float32), 2, axis=1)
        return cls(features[:, : 2**DEPTH].astype(np.uint32), thresholds.copy(), leaves.copy())

    @classmethod
    def empty(cls) -> "Trees":
        return cls(*(np.empty((0, 2**DEPTH), kind) for kind in (np.uint32, np.float32, np.float32)))

    def margin(self, matrix: np.ndarray) -> np.ndarray:
        """The sum of the leaves for each column of a matrix that has a row for each feature."""
        return _descend(*self, matrix)


@kernel()
def _descend(
    features: np.ndarray, thresholds: np.ndarray, leaves: np.ndarray, matrix: np.ndarray
) -> np.ndarray:
    """A batch of pairs goes down each tree level by level, without branches."""
    count, width = matrix.shape[1], 256
    sums, places = np.zeros(count, np.float32), np.empty(width, np.uint32)
    for start in range(0, count, width):
        totals = sums[start : start + width]
        for tree in range(len(features)):
            feature, threshold = features[tree], thresholds[tree]
            places[:] = 1
            for _ in range(DEPTH):
                for i in range(len(totals)):
                    node = places[i]
                    right = matrix[feature[node], np.uint64(start + i)] >= threshold[node]
                    places[i] = np.uint32(2) * node + np.uint32(right)
            for i in range(len(totals)):
                totals[i] += leaves[tree, np.uint32(places[i] - np.uint32(2**DEPTH))]
    return sums
