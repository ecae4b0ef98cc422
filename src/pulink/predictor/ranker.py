"""The fitted model, which scores pairs of node numbers and finds the best of them."""

from typing import NamedTuple

import numpy as np

from pulink.graph.graph import Graph
from pulink.predictor.candidates import candidate_pairs
from pulink.predictor.crossfit import CrossFit
from pulink.predictor.sampling import Scored
from pulink.threads import Threads


class Survey(NamedTuple):
    """Distinct open pairs whose nodes both have a link, standing for all such pairs.

    The likeliest pairs are all there, each with a weight of 1. The rest are a sample, each
    standing for `weights` pairs.
    """

    pairs: np.ndarray
    scores: np.ndarray
    weights: np.ndarray


class Ranker:
    def __init__(self, model: CrossFit) -> None:
        self.graph, self._model = model.graph, model

    @property
    def out_of_fold(self) -> Scored:
        """How the training folds' hidden edges ranked among their open pairs."""
        return self._model.out_of_fold

    def score(self, pairs: np.ndarray, threads: Threads) -> np.ndarray:
        return self._model.score(pairs)

    def survey(self, top: int | None, threads: Threads) -> Survey:
        """A survey that holds the `top` best pairs."""
        graph = self.graph
        head = candidate_pairs(graph, threads)
        sample = graph.pairs.sample(100_000, np.random.default_rng(0))
        tail = sample[~np.isin(graph.pairs.keys(sample), graph.pairs.keys(head))]
        pairs = np.concatenate([head, tail])
        weights = np.repeat([1, graph.pairs.n_open / len(sample)], [len(head), len(tail)])
        warm = (graph.degrees > 0)[pairs].all(axis=1)
        return Survey(pairs[warm], self.score(pairs[warm], threads), weights[warm])

    def best_partners(
        self, nodes: np.ndarray, count: int, threads: Threads
    ) -> tuple[np.ndarray, np.ndarray]:
        """Each node's `count` best open pairs, starting with it, best first; and their scores."""
        pairs = self.graph.pairs.open_from(nodes)
        scores = self.score(pairs, threads)
        order = np.lexsort([-scores, pairs[:, 0]])
        places = np.arange(len(order)) - np.searchsorted(pairs[order, 0], pairs[order, 0])
        return pairs[order[places < count]], scores[order[places < count]]


def train(graph: Graph, seed: int, threads: Threads) -> Ranker:
    return Ranker(CrossFit(graph, seed, threads))
