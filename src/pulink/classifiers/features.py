"""The pair-feature matrix, for classifiers that need it built."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags

from pulink.classifiers.base import check_pairs


class PairFeatures(TransformerMixin, BaseEstimator):
    """Turns rows of two node numbers into the two nodes' vectors, side by side."""

    def __init__(self, embedding: ArrayLike) -> None:
        self.embedding = embedding

    def fit(self, X: ArrayLike, y: ArrayLike | None = None) -> Self:
        return self

    def transform(self, X: ArrayLike) -> np.ndarray:
        embedding = np.asarray(self.embedding)
        return embedding[check_pairs(X, len(embedding))].reshape(-1, 2 * embedding.shape[1])

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.requires_fit = False
        return tags
