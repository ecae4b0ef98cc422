"""Training one cell of the grid on each fold, and scoring its test pairs."""

from collections.abc import Iterator
from itertools import cycle
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.pipeline import make_pipeline

from pulink.classifiers.features import PairFeatures
from pulink.config.components import Entry, build, parameters
from pulink.evaluation.splits import Fold, Splits
from pulink.seeds import derive_seed


def build_classifier(entry: Entry, embedding: np.ndarray) -> BaseEstimator:
    """A classifier of pairs: natively if it takes an embedding, else over `PairFeatures`."""
    if "embedding" in parameters(entry):
        return build(entry, embedding=embedding)
    return make_pipeline(PairFeatures(embedding), build(entry))


def build_method(method: Entry, classifier: Entry, embedding: np.ndarray, seed: int) -> Any:
    """A method gets the classifier to wrap, or the embedding if that is what it takes."""
    if "embedding" in parameters(method):
        return build(method, embedding=embedding, random_state=seed)
    return build(method, build_classifier(classifier, embedding), random_state=seed)


def fit_folds(
    method: Entry, classifier: Entry, embeddings: np.ndarray, splits: Splits, seed: int
) -> Iterator[tuple[Any, Fold]]:
    """Each fold with its fitted model. `embeddings` holds one for each fold, or one for all."""
    for number, (fold, embedding) in enumerate(zip(splits.folds(), cycle(embeddings))):
        model = build_method(method, classifier, embedding, derive_seed(seed, "model", number))
        yield model.fit(fold.train, fold.observed), fold


def score_folds(
    method: Entry, classifier: Entry, embeddings: np.ndarray, splits: Splits, seed: int
) -> np.ndarray:
    """The scores of each fold's test pairs, one fold after another."""
    fitted = fit_folds(method, classifier, embeddings, splits, seed)
    return np.concatenate([model.score_samples(fold.test) for model, fold in fitted])
