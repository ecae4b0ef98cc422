"""Training on folds of the edges, each described by the graph without it.

Described by a graph that holds it, an edge would teach the model that it is there, not that it
is missing.
"""

from functools import cached_property
from math import ceil

import numpy as np
from threadpoolctl import threadpool_limits

from pulink.graph.graph import Graph
from pulink.predictor.calibration import Calibration
from pulink.predictor.features import Features
from pulink.predictor.learner import Learner
from pulink.predictor.sampling import Sample, Scored, as_scored, draw_sample, joined
from pulink.seeds import derive_seed
from pulink.threads import Threads

FOLDS = 10
ENOUGH_EDGES = 40_000  # further folds are skipped once this many edges have been held out
DENSE_NODES = 3000  # the most for which n x n arrays are built
DENSE_COST = 1e5  # and only while n cubed is under this many times the edges


class CrossFit:
    def __init__(self, graph: Graph, seed: int, threads: Threads) -> None:
        self.graph, self._seed, self._threads = graph, seed, threads
        m, n = len(graph.edges), graph.n_nodes
        order = np.random.default_rng(derive_seed(seed, "folds")).permutation(m)
        folds = np.array_split(order, min(FOLDS, m))[: ceil(FOLDS * ENOUGH_EDGES / m)]
        self._held_out = [graph.edges[fold[:ENOUGH_EDGES]] for fold in folds]
        size = len(self._held_out[0])
        self._draws = max(size, min(10 * size, 1500))
        ridge = n <= DENSE_NODES and n**3 <= DENSE_COST * m

        def without(fold: np.ndarray) -> Features:
            rest = graph.with_edges(np.delete(graph.edges, fold[:ENOUGH_EDGES], axis=0))
            return Features(rest, ridge=ridge, seed=derive_seed(seed, "features", *fold[:1]))

        def examples(fold: int) -> Sample:
            seen, edges = self._views[fold], self._held_out[fold]
            stream = derive_seed(seed, "examples", fold)
            return draw_sample(graph, seen, edges, self._draws, stream, lambda _, matrix: matrix)

        with threadpool_limits(1):  # BLAS rounds differently on more threads
            *self._views, self._whole = threads.map(without, [*folds, order[:0]], "Describing")
            sample = joined(threads.map(examples, range(len(folds)), "Sampling"))
            self._learner = Learner(sample, derive_seed(seed, "trees"), threads)

    def score(self, pairs: np.ndarray) -> np.ndarray:
        if not len(pairs):
            return np.empty(0, np.float32)
        return self._whole.map(self._learner.score, pairs, self._threads)

    @cached_property
    def out_of_fold(self) -> Scored:
        """How held-out edges rank among the unlabeled pairs, on a fresh and larger sample."""

        def scored(fold: int) -> Sample:
            seen, edges = self._views[fold], self._held_out[fold]
            seed, score = derive_seed(self._seed, "check", fold), self._learner.score_out_of_fold
            return draw_sample(self.graph, seen, edges, 3 * self._draws, seed, score)

        return as_scored(self._threads.map(scored, range(len(self._views)), "Calibrating"))

    @cached_property
    def calibration(self) -> Calibration:
        draws, seed = self._draws * len(self._views), derive_seed(self._seed, "use")
        none = self.graph.edges[:0]
        in_use = draw_sample(self.graph, self._whole, none, draws, seed, self._learner.score)
        return Calibration(self.out_of_fold, as_scored([in_use]))
