"""From a network's edges to a score for each test pair."""

from contextlib import nullcontext

import numpy as np

from benchmarks.contenders.embeddings import grape_walks, graph_of


def ours(data, clock):
    from pulink import LinkPredictor

    with clock:
        return LinkPredictor(n_jobs=1).fit(graph_of(data)).score_pairs(data["test"])


def walks_forest(data, clock, n_walks, trees):
    """The usual recipe: products of random walks' vectors, and as many non-edges as edges."""
    from sklearn.ensemble import RandomForestClassifier

    edges, unlinked = data["edges"], data["train"][~data["observed"]]
    unlinked = np.random.default_rng(0).permutation(unlinked)[: len(edges)]
    labels = np.arange(len(edges) + len(unlinked)) < len(edges)
    with clock:
        vectors = grape_walks(data, nullcontext(), n_walks)
        forest = RandomForestClassifier(trees, random_state=0)
        forest.fit(vectors[np.r_[edges, unlinked]].prod(axis=1), labels)
        return forest.predict_proba(vectors[data["test"]].prod(axis=1))[:, 1]
