"""The fitted model, which scores pairs of node numbers and finds the best of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from pulink.evaluation.holdouts import Holdout, first_times
from pulink.graph.graph import Graph
from pulink.predictor import lessons
from pulink.predictor.features.matrix import BLOCKS, Blocks, Features
from pulink.predictor.features.similarity import has_node_data
from pulink.predictor.routes import routes
from pulink.predictor.sampling import Sampler
from pulink.predictor.scorer import Scorer
from pulink.predictor.search import leads, shares
from pulink.predictor.training import Scored, fit_direction, fit_scorer
from pulink.seeds import derive_seed
from pulink.threads import Threads

BATCH = 2**20  # pairs whose features are held at a time
ALL_PAIRS = 5_000_000  # up to this many, a ranking without a limit scores them all
HEAD = 200_000  # the fewest likely pairs in a survey
TAIL = 25_000  # draws of each kind for the rest
LEADS_PER_PARTNER = 40
LINKS, DIRECTION, NEW_NODES = "links", "direction", "new_nodes"
DIRECTION_WEIGHT = 0.7  # of the log chance that a link between two nodes points the way asked


class Survey(NamedTuple):
    """Distinct open pairs whose nodes both have a link, standing for all such pairs.

    The likeliest pairs are all there, each with a weight of 1. The rest are a sample, each
    standing for `weights` pairs.
    """

    pairs: np.ndarray
    scores: np.ndarray
    weights: np.ndarray


@dataclass(eq=False)
class Ranker:
    """Made by `train`. `out_of_fold` tells how the links hidden in training ranked."""

    graph: Graph
    blocks: Blocks
    seed: int
    scorers: dict[str, Scorer]  # of LINKS; of DIRECTION, if any; and of NEW_NODES, once needed
    out_of_fold: Scored
    _features: Features | None = None

    def score(self, pairs: np.ndarray, threads: Threads) -> np.ndarray:
        """Higher is likelier: about the log odds that a pair is a link that training would hide."""
        batches = [pairs[start : start + BATCH] for start in range(0, len(pairs), BATCH)]
        with threadpool_limits(1):  # BLAS rounds differently on more threads
            scores = [self._score(batch, threads) for batch in batches]
        return np.concatenate([np.empty(0, np.float32), *scores])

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
        tail = graph.pairs.distinct(sampler.draw(np.random.default_rng(self.seed)))
        tail = tail[warm(tail) & ~graph.pairs.is_among(tail, head)]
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
        if has_node_data(self.graph) and not self.graph.degrees.all():
            with threadpool_limits(1):
                self._for_new_nodes(Threads())
        parts = {name: scorer.arrays() for name, scorer in self.scorers.items()}
        parts["out_of_fold"] = self.out_of_fold._asdict()
        flat = {f"{part}.{key}": v for part, arrays in parts.items() for key, v in arrays.items()}
        return flat | {"seed": np.array(self.seed)}

    @classmethod
    def from_arrays(cls, graph: Graph, arrays: Mapping[str, np.ndarray]) -> "Ranker":
        parts: dict[str, dict[str, np.ndarray]] = {}
        for name, values in arrays.items():
            part, _, key = name.partition(".")
            parts.setdefault(part, {})[key] = values
        names = parts.keys() & {LINKS, DIRECTION, NEW_NODES}
        scorers = {name: Scorer.from_arrays(parts[name]) for name in names}
        scored = Scored(**parts["out_of_fold"])
        return cls(graph, suited(graph), int(arrays["seed"]), scorers, scored)

    def _score(self, pairs: np.ndarray, threads: Threads) -> np.ndarray:
        graph, degrees = self.graph, self.graph.degrees
        self._features = self._features or Features(graph, self.blocks, self.seed, threads)
        columns = self._features.columns(pairs, threads)
        scores = self.scorers[LINKS].score(columns, threads)
        if has_node_data(graph) and (new := (degrees == 0)[pairs].any(axis=1)).any():
            # That model hid all of a node's links, where the other hides one or so.
            of_new = {name: values[new] for name, values in columns.items()}
            scores[new] = self._for_new_nodes(threads).score(of_new, threads)
            scores[new] -= np.log(degrees[degrees > 0].mean())
        if DIRECTION in self.scorers:
            odds = self.scorers[DIRECTION].score(columns, threads)
            scores -= DIRECTION_WEIGHT * np.logaddexp(0, -odds)
        return scores

    def _for_new_nodes(self, threads: Threads) -> Scorer:
        if NEW_NODES not in self.scorers:
            seed = derive_seed(self.seed, NEW_NODES)
            folds = lessons.first_links(self.graph, np.random.default_rng(seed))
            self.scorers[NEW_NODES] = fit_scorer(folds, self.blocks, seed, threads)[0]
        return self.scorers[NEW_NODES]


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
        scorer, out_of_fold = fit_scorer(practice, blocks, seed, threads)
        scorers = {LINKS: scorer}
        if graph.directed:
            scorers[DIRECTION] = fit_direction(practice, seed, threads)
    return Ranker(graph, blocks, seed, scorers, out_of_fold)
