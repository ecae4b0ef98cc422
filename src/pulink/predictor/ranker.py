"""The fitted model, which scores pairs of node numbers and finds the best of them."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from pulink.evaluation.holdouts import Holdout, first_times
from pulink.graph.graph import Graph
from pulink.graph.pairs import find
from pulink.predictor import lessons
from pulink.predictor.features.matrix import BLOCKS, Blocks, Features
from pulink.predictor.features.similarity import has_node_data, routes
from pulink.predictor.sampling import Sampler
from pulink.predictor.scorer import Scorer
from pulink.predictor.search import leads, shares
from pulink.predictor.training import Scored, fit_scorer
from pulink.seeds import derive_seed
from pulink.threads import Threads

BATCH = 2**20  # pairs whose features are held at a time
ALL_PAIRS = 5_000_000  # up to this many, a ranking without a limit scores them all
HEAD = 200_000  # the fewest likely pairs in a survey
TAIL = 25_000  # draws of each kind for the rest
LEADS_PER_PARTNER = 40


class Survey(NamedTuple):
    """Distinct open pairs whose nodes both have a link, standing for all such pairs.

    The likeliest pairs are all there, each with a weight of 1. The rest are a sample, each
    standing for `weights` pairs.
    """

    pairs: np.ndarray
    scores: np.ndarray
    weights: np.ndarray


class Ranker:
    """Made by `train`. `out_of_fold` tells how the links hidden in training ranked."""

    def __init__(
        self, graph: Graph, blocks: Blocks, seed: int, scorer: Scorer, out_of_fold: Scored
    ) -> None:
        self.graph, self.out_of_fold = graph, out_of_fold
        self._blocks, self._seed, self._scorer = blocks, seed, scorer
        self._features: Features | None = None
        self._newcomers: Scorer | None = None

    def score(self, pairs: np.ndarray, threads: Threads) -> np.ndarray:
        """The log odds that each pair is a link that training would have hidden."""
        scores = np.empty(len(pairs), np.float32)
        with threadpool_limits(1):  # BLAS rounds differently on more threads
            if self._features is None:
                self._features = Features(self.graph, self._blocks, self._seed, threads)
            for start in range(0, len(pairs), BATCH):
                batch, found = pairs[start : start + BATCH], scores[start : start + BATCH]
                columns = self._features.columns(batch, threads)
                found[:] = self._scorer.score(columns, threads)
                new = (self.graph.degrees == 0)[batch].any(axis=1)
                if new.any() and has_node_data(self.graph):
                    columns = {name: values[new] for name, values in columns.items()}
                    found[new] = self._for_new_nodes(threads).score(columns, threads) + self._shift
        return scores

    def survey(self, top: int | None, threads: Threads) -> Survey:
        """A survey that holds the `top` best pairs."""
        graph, warm = self.graph, Holdout(self.graph, self.graph.edges[:0]).is_warm
        budget = max(HEAD, len(graph.edges), graph.n_nodes * 4, 30 * top if top else ALL_PAIRS)
        if graph.pairs.n_open <= budget + (4 * TAIL if top else 0):
            pairs = graph.pairs.all_open()
            pairs = pairs[warm(pairs)]
            return Survey(pairs, self.score(pairs, threads), np.ones(len(pairs)))
        nodes = np.flatnonzero(graph.degrees)
        head = graph.pairs.distinct(leads(graph, nodes, shares(graph, budget), threads))
        head = head[warm(head)]
        sampler = Sampler(graph, routes(graph), TAIL)
        tail = graph.pairs.distinct(sampler.draw(np.random.default_rng(self._seed)))
        tail = tail[warm(tail) & (find(graph.pairs.keys(tail), graph.pairs.keys(head)) < 0)]
        pairs = np.concatenate([head, tail])
        weights = np.concatenate([np.ones(len(head)), 1 / sampler.chance(tail, threads)])
        return Survey(pairs, self.score(pairs, threads), weights)

    def best_partners(
        self, nodes: np.ndarray, count: int, threads: Threads
    ) -> tuple[np.ndarray, np.ndarray]:
        """Each node's `count` best open pairs, starting with it, best first; and their scores."""
        graph, n = self.graph, self.graph.n_nodes
        quota = n if graph.pairs.n_open <= ALL_PAIRS else min(n, LEADS_PER_PARTNER * max(count, 10))
        found = [(graph.edges[:0], np.empty(0, np.float32))]
        for start in range(0, len(nodes), step := 1 + BATCH // quota):
            part = nodes[start : start + step]
            pairs = (
                graph.pairs.open_from(part)
                if quota == n
                else leads(graph, part, np.full(n, quota), threads)
            )
            scores = self.score(pairs, threads)
            order = np.lexsort([-scores, pairs[:, 0]])
            places = np.arange(len(order)) - np.searchsorted(pairs[order, 0], pairs[order, 0])
            found.append((pairs[order[places < count]], scores[order[places < count]]))
        pairs, scores = map(np.concatenate, zip(*found, strict=True))
        return pairs, scores

    def arrays(self) -> dict[str, np.ndarray]:
        """All that was learned, for `from_arrays`."""
        parts = {"links": self._scorer.arrays(), "out_of_fold": self.out_of_fold._asdict()}
        if has_node_data(self.graph) and not self.graph.degrees.all():
            with threadpool_limits(1):
                parts["newcomers"] = self._for_new_nodes(Threads()).arrays()
        flat = {f"{part}.{key}": v for part, arrays in parts.items() for key, v in arrays.items()}
        return flat | {"seed": np.array(self._seed)}

    @classmethod
    def from_arrays(cls, graph: Graph, arrays: Mapping[str, np.ndarray]) -> "Ranker":
        def part(prefix: str) -> dict[str, np.ndarray]:
            return {k.removeprefix(prefix): v for k, v in arrays.items() if k.startswith(prefix)}

        scorer, scored = Scorer.from_arrays(part("links.")), Scored(**part("out_of_fold."))
        ranker = cls(graph, suited(graph), int(arrays["seed"]), scorer, scored)
        if newcomers := part("newcomers."):
            ranker._newcomers = Scorer.from_arrays(newcomers)
        return ranker

    def _for_new_nodes(self, threads: Threads) -> Scorer:
        """A second scorer, trained on folds of whole nodes when it is first needed."""
        if self._newcomers is None:
            seed = derive_seed(self._seed, "new nodes")
            folds = lessons.first_links(self.graph, np.random.default_rng(seed))
            self._newcomers = fit_scorer(folds, self._blocks, seed, threads)[0]
        return self._newcomers

    @cached_property
    def _shift(self) -> float:
        """From the odds of any of a new node's links to those of one, as for other nodes."""
        return -float(np.log(self.graph.degrees[self.graph.degrees > 0].mean()))


def suited(graph: Graph) -> Blocks:
    return [block for block in BLOCKS if block.suits(graph)]


def train(
    graph: Graph,
    seed: int,
    threads: Threads,
    holdouts: Sequence[Holdout] | None = None,
    blocks: Blocks | None = None,
) -> Ranker:
    """Learn from windows of the graph's past if it has times, and else from folds of its links."""
    seed, blocks = derive_seed(seed, "ranker"), blocks or suited(graph)
    if holdouts:
        practice = [lessons.Lesson(holdout, holdout.is_warm) for holdout in holdouts]
    elif graph.events is not None and np.ptp(first_times(graph)) > 0:
        practice = lessons.next_links(graph)
    else:
        practice = lessons.missing_links(graph, np.random.default_rng(seed))
    with threadpool_limits(1):
        return Ranker(graph, blocks, seed, *fit_scorer(practice, blocks, seed, threads))
