"""Trying each configured class on a toy problem, so that a bad setting stops the run at once."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from difflib import get_close_matches

import numpy as np

from pulink.config.components import Entry, build, parameters
from pulink.config.links import Component, Links
from pulink.errors import InputError
from pulink.papers.links.scoring import build_classifier, build_method

SET_BY_THE_GRID = {"dimension", "embedding", "estimator", "random_state"}
QUICK_CLASSIFIER = {"use": "pulink.PairNaiveBayes", "settings": {}}


def check_components(links: Links) -> None:
    rng = np.random.default_rng(0)
    vectors = rng.random((20, links.dimension))
    pairs, labels = rng.integers(len(vectors), size=(60, 2)), np.arange(60) % 2
    for name, component in links.embeddings.items():
        with _trying(f"embeddings.{name}", component) as entry:
            build(entry, dimension=links.dimension).check_settings()
    for name, component in links.classifiers.items():
        with _trying(f"classifiers.{name}", component) as entry:
            model = build_classifier(entry, vectors).fit(pairs, labels)
            model.predict_proba(pairs)
            if name == links.focus.classifier and not hasattr(model, "staged_scores"):
                raise InputError("Figure 4 counts the trees of focus.classifier; use a PairForest")
    methods = {f"methods.{name}": method for name, method in links.methods.items()}
    for key, method in {**methods, "control": links.control}.items():
        with _trying(key, method) as entry:
            model = build_method(entry, QUICK_CLASSIFIER, vectors, 0).fit(pairs, labels)
            if np.shape(model.score_samples(pairs)) != labels.shape:
                raise InputError("score_samples must give one number for each pair")


@contextmanager
def _trying(key: str, component: Component) -> Iterator[Entry]:
    entry = component.model_dump()
    try:
        known = [name for name in parameters(entry) if name not in SET_BY_THE_GRID]
        if unknown := [name for name in component.settings if name not in known]:
            choices = ", ".join(get_close_matches(unknown[0], known) or known) or "none"
            raise InputError(f"'{unknown[0]}' is not one of its settings. Try: {choices}")
        with warnings.catch_warnings(action="ignore"):
            yield entry
    except (AttributeError, ImportError, TypeError, ValueError) as error:
        raise InputError(f"mend links.{key} ({component.use}) in the config: {error}") from None
