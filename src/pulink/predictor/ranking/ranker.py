"""The fitted model, which scores pairs of node numbers and finds the best of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from pulink.evaluation.holdouts import Holdout
from pulink.graph.graph import Graph
from pulink.graph.kinds import without
from pulink.graph.selection import first_of_each
from pulink.predictor.features.matrix import BLOCKS, Blocks, Features
from pulink.predictor.features.similarity import has_node_data
from pulink.predictor.ranking.candidates import leads, shares
from pulink.predictor.ranking.scorer import Scorer
from pulink.predictor.training import folds as lessons
from pulink.predictor.training.examples import Scored, fit_direction, fit_scorer, score_out_of_fold
from pulink.predictor.training.relevance import irrelevant
from pulink.predictor.training.routes import routes
from pulink.predictor.training.sampling import Sampler
from pulink.seeds import derive_seed
from pulink.threads import Threads

BATCH = 2**20  # pairs whose features are held at a time
ALL_PAIRS = 5_000_000  # up to this many, a ranking without a limit scores them all
HEAD = (200_000, 500_000)  # a survey has a lead for two links, within these bounds
TAIL = 25_000  # draws of each kind for the rest
LEADS_PER_NODE, LEADS_PER_ROW = 3, 40  # and at least so many, for each node and each row listed
MOST_LEADS = 40_000_000
VOTERS_PER_LEAD = 4  # an obscure node's best partners may rest on a single, distant voter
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
    """Made by `train`."""

    graph: Graph
    ignored: list[str]  # kinds of data that have nothing to do with the links
    blocks: Blocks
    seed: int
    scorers: dict[str, Scorer]  # of LINKS; of DIRECTION, if any; and of NEW_NODES, once needed
    _features: Features | None = None

    @cached_property
    def used(self) -> Graph:
        return reduce(without, self.ignored, self.graph)

    def score(self, pairs: np.ndarray, threads: Threads) -> np.ndarray:
        """Higher is likelier: about the log odds that a pair is a link that training would hide."""
        # Each batch walks from all its nodes anew, so a survey's pairs should fit in one.
        size = max(BATCH, (LEADS_PER_NODE + 1) * self.graph.n_nodes)
        batches = [pairs[start : start + size] for start in range(0, len(pairs), size)]
        with threadpool_limits(1):  # BLAS rounds differently on more threads
            scores = [self._score(batch, threads) for batch in batches]
        return np.concatenate([np.empty(0, np.float32), *scores])

    def survey(self, top: int | None, threads: Threads) -> Survey:
        """A survey that holds the `top` best pairs."""
        graph, linked = self.used, self.graph.degrees > 0
        usual = max(np.clip(len(graph.edges) // 2, *HEAD), LEADS_PER_NODE * graph.n_nodes)
        budget = max(usual, LEADS_PER_ROW * top if top else ALL_PAIRS)
        if graph.pairs.n_open <= budget + (4 * TAIL if top else 0):
            head, tail, chances = graph.pairs.all_open(), graph.edges[:0], np.ones(0)
        else:
            head = leads(graph, shares(graph, budget), threads)
            sampler = Sampler(graph, routes(graph), TAIL)
            tail = graph.pairs.distinct(sampler.draw(np.random.default_rng(self.seed)))
            tail = tail[~graph.pairs.is_among(tail, head)]
            chances = sampler.chance(tail, threads)
        pairs, weights = np.concatenate([head, tail]), np.append(np.ones(len(head)), 1 / chances)
        warm = linked[pairs].all(axis=1)
        return Survey(pairs[warm], self.score(pairs[warm], threads), weights[warm])

    def best_partners(
        self, nodes: np.ndarray, count: int, threads: Threads
    ) -> tuple[np.ndarray, np.ndarray]:
        """Each node's `count` best open pairs, starting with it, best first; and their scores.

        Partners without a link come last. A node's rows do not depend on the other `nodes`.
        """
        graph, n = self.used, self.graph.n_nodes
        if graph.pairs.n_open <= ALL_PAIRS:
            pairs = graph.pairs.all_open()
        else:
            quota = max(min(LEADS_PER_ROW * max(count, 10), MOST_LEADS // n), 2 * count)
            pairs = leads(graph, np.full(n, min(quota, n)), threads, VOTERS_PER_LEAD * quota)
        asked = np.isin(np.arange(n), nodes)
        pairs = pairs[asked[pairs].any(axis=1)]
        scores = self.score(pairs, threads)
        if not graph.directed:
            pairs, scores = np.concatenate([pairs, pairs[:, ::-1]]), np.tile(scores, 2)
        best = first_of_each(pairs[:, 0], count, graph.degrees[pairs[:, 1]] == 0, -scores)
        best = best[asked[pairs[best, 0]]]
        return pairs[best], scores[best]

    def out_of_fold(self, threads: Threads) -> Scored:
        """How the links that training hid rank among the open pairs whose nodes keep a link."""
        practice = lessons.for_graph(self.used, np.random.default_rng(self.seed))
        with threadpool_limits(1):
            return score_out_of_fold(self.scorers[LINKS], practice, self.blocks, self.seed, threads)

    def arrays(self) -> dict[str, np.ndarray]:
        """All that was learned, for `from_arrays`."""
        if has_node_data(self.used) and not self.graph.degrees.all():
            with threadpool_limits(1):
                self._for_new_nodes(Threads())
        scorers = self.scorers.items()
        flat = {f"{name}.{k}": v for name, scorer in scorers for k, v in scorer.arrays().items()}
        return flat | {"seed": np.array(self.seed), "ignored": np.array(self.ignored, str)}

    @classmethod
    def from_arrays(cls, graph: Graph, arrays: Mapping[str, np.ndarray]) -> "Ranker":
        parts: dict[str, dict[str, np.ndarray]] = {}
        for name, values in arrays.items():
            part, _, key = name.partition(".")
            parts.setdefault(part, {})[key] = values
        names = parts.keys() & {LINKS, DIRECTION, NEW_NODES}
        scorers = {name: Scorer.from_arrays(parts[name]) for name in names}
        ignored = arrays["ignored"].tolist()
        blocks = suited(reduce(without, ignored, graph))
        return cls(graph, ignored, blocks, int(arrays["seed"]), scorers)

    def _score(self, pairs: np.ndarray, threads: Threads) -> np.ndarray:
        graph, degrees = self.used, self.graph.degrees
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
            folds = lessons.first_links(self.used, np.random.default_rng(seed))
            self.scorers[NEW_NODES] = fit_scorer(folds, self.blocks, seed, threads)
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
    seed = derive_seed(seed, "ranker")
    with threadpool_limits(1):
        ignored = [] if holdouts else irrelevant(graph, np.random.default_rng(seed))
        used = reduce(without, ignored, graph)
        if holdouts:
            practice = [lessons.Lesson(holdout, holdout.is_warm) for holdout in holdouts]
        else:
            practice = lessons.for_graph(used, np.random.default_rng(seed))
        blocks = blocks or suited(used)
        scorers = {LINKS: fit_scorer(practice, blocks, seed, threads)}
        if graph.directed:
            scorers[DIRECTION] = fit_direction(practice, seed, threads)
    return Ranker(graph, ignored, blocks, seed, scorers)
