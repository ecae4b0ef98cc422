"""A random forest over node pairs."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from math import isqrt
from threading import local
from typing import Any, Literal

import numpy as np
from joblib import effective_n_jobs
from numpy.typing import ArrayLike
from sklearn.utils import check_random_state

from pulink.classifiers.base import PairClassifier, check_pairs
from pulink.classifiers.tree import add_leaf_values, grow_tree
from pulink.classifiers.workspace import MAX_NODES, workspace
from pulink.errors import InputError
from pulink.kernels import random_stream


class PairForest(PairClassifier):
    """scikit-learn's `RandomForestClassifier` on the concatenated vectors of node pairs.

    `X` holds rows of two node numbers, and `embedding` a vector for each node. The settings mean
    what they mean in scikit-learn. One tree with `max_features=None` and `bootstrap=False` is a
    decision tree. Scores do not depend on `n_jobs`.
    """

    def __init__(
        self,
        embedding: ArrayLike,
        *,
        n_estimators: int = 100,
        max_features: int | Literal["sqrt"] | None = "sqrt",
        max_depth: int | None = None,
        bootstrap: bool = True,
        random_state: int | np.random.RandomState | None = None,
        n_jobs: int | None = None,
    ) -> None:
        super().__init__(embedding)
        self.n_estimators = n_estimators
        self.max_features = max_features
        self.max_depth = max_depth
        self.bootstrap = bootstrap
        self.random_state = random_state
        self.n_jobs = n_jobs

    def staged_scores(self, X: ArrayLike) -> Iterator[np.ndarray]:
        """The scores of the first tree, the first two, and so on: those of each smaller forest."""
        pairs = check_pairs(X, len(self.embedding_))
        sums, columns = np.zeros(len(pairs)), self.embedding_.T.copy()
        for count, tree in enumerate(self.trees_, start=1):
            add_leaf_values(tree, columns, pairs, sums)
            yield sums / count

    def _fit(self, pairs: np.ndarray, positive: np.ndarray) -> None:
        n_nodes, n_columns = self.embedding_.shape
        if n_nodes > MAX_NODES:
            raise InputError(f"PairForest takes at most {MAX_NODES:,} nodes, not {n_nodes:,}")
        settings = self._tree_settings(2 * n_columns, len(pairs))
        ranks, levels = _rank_columns(self.embedding_)
        thread = local()

        def grow(seed: int) -> np.ndarray:
            if not hasattr(thread, "work"):
                thread.work = workspace(len(pairs), n_nodes, n_columns)
            stream = random_stream(seed)
            size = grow_tree(pairs, positive, ranks, levels, *settings, stream, thread.work)
            return thread.work.nodes[:size].copy()

        self._require_counts("n_estimators")
        seeds = check_random_state(self.random_state).randint(2**31, size=self.n_estimators)
        with ThreadPoolExecutor(effective_n_jobs(self.n_jobs)) as pool:
            self.trees_ = list(pool.map(grow, seeds))

    def _tree_settings(self, n_features: int, n_samples: int) -> tuple[bool, int, int]:
        named: dict[object, Any] = {"sqrt": isqrt(n_features), None: n_features}
        max_features: Any = named.get(self.max_features, self.max_features)
        wanted = f"'sqrt', None or a whole number from 1 to {n_features}"
        self._require("max_features", max_features in range(1, n_features + 1), wanted)
        if self.max_depth is not None:
            self._require_counts("max_depth")
        return bool(self.bootstrap), int(max_features), int(self.max_depth or n_samples)

    def _score(self, pairs: np.ndarray) -> np.ndarray:
        columns = self.embedding_.T.copy()

        def score(part: np.ndarray) -> np.ndarray:
            sums = np.zeros(len(part))
            for tree in self.trees_:
                add_leaf_values(tree, columns, part, sums)
            return sums / len(self.trees_)

        n_threads = effective_n_jobs(self.n_jobs)
        with ThreadPoolExecutor(n_threads) as pool:
            return np.concatenate(list(pool.map(score, np.array_split(pairs, n_threads))))


def _rank_columns(embedding: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each value's position among its column's distinct values, and those values by position."""
    ranks, levels = np.empty(embedding.shape, np.uint32), np.zeros(embedding.T.shape, np.float32)
    for column, values in enumerate(embedding.T):
        distinct, ranks[:, column] = np.unique(values, return_inverse=True)
        levels[column, : len(distinct)] = distinct
    return ranks, levels
