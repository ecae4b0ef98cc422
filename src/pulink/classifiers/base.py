"""What the classifiers over node pairs share."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import (
    check_array,
    check_consistent_length,
    check_is_fitted,
    column_or_1d,
)

from pulink.checks import Checked
from pulink.errors import InputError, as_input_error


def check_pairs(X: ArrayLike, n_nodes: int) -> np.ndarray:
    """`X` as a contiguous (m, 2) array of row numbers of an embedding."""
    pairs = np.asarray(X)
    if pairs.ndim != 2 or pairs.shape[1] != 2 or pairs.dtype.kind not in "iu":
        raise InputError(
            f"X must be an (m, 2) array of integer node numbers, not {pairs.dtype} {pairs.shape}"
        )
    if pairs.size and not (pairs.min() >= 0 and pairs.max() < n_nodes):
        raise InputError(f"node numbers must lie between 0 and {n_nodes - 1}, the embedding's rows")
    return np.ascontiguousarray(pairs, np.uint32)


def encode_labels(y: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """The two classes in order, and whether each label is the second, positive one."""
    labels = column_or_1d(y, warn=True)
    classes = np.unique(labels)
    if len(classes) != 2 or (classes != classes).any():
        check_classification_targets(labels)
        raise InputError(
            "Only binary classification is supported: y needs exactly two classes, "
            f"and has {len(classes)} class(es)"
        )
    return classes, labels == classes[1]


class BinaryClassifier(Checked, ClassifierMixin, BaseEstimator):
    """Probabilities and labels from one score, which subclasses give in `score_samples`."""

    classes_: np.ndarray

    def score_samples(self, X: ArrayLike) -> np.ndarray:
        """The score to rank by. A sample is called positive above 0.5."""
        raise NotImplementedError

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        positive = self.score_samples(X).clip(0, 1)
        return np.column_stack([1 - positive, positive])

    def predict(self, X: ArrayLike) -> np.ndarray:
        positive = self.score_samples(X) > 0.5
        return self.classes_[positive.astype(int)]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags


class PairClassifier(BinaryClassifier):
    """A classifier of the concatenated vectors of two nodes that never concatenates them."""

    def __init__(self, embedding: ArrayLike) -> None:
        self.embedding = embedding

    @as_input_error()
    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        check_consistent_length(X, y)
        self.embedding_ = check_array(self.embedding, dtype=np.float32, order="C")
        self.classes_, positive = encode_labels(y)
        self._fit(check_pairs(X, len(self.embedding_)), positive)
        return self

    def score_samples(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self)
        return self._score(check_pairs(X, len(self.embedding_)))

    def _fit(self, pairs: np.ndarray, positive: np.ndarray) -> None:
        raise NotImplementedError

    def _score(self, pairs: np.ndarray) -> np.ndarray:
        raise NotImplementedError
