"""The fitted model, which scores pairs of node numbers and finds the best of them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from pulink.evaluation.holdouts import HORIZON
from pulink.evaluation.periods import hide_period
from pulink.graph.graph import Graph
from pulink.graph.kinds import described, without
from pulink.graph.pairs import Pairs
from pulink.graph.selection import first_of_each
from pulink.predictor.features.block import Columns
from pulink.predictor.features.matrix import BLOCKS, Blocks, Features
from pulink.predictor.features.similarity import has_node_data
from pulink.predictor.ranking.candidates import find_candidates, node_quotas
from pulink.predictor.ranking.prior import with_prior
from pulink.predictor.ranking.scorer import Scorer
from pulink.predictor.ranking.trees import Boosting
from pulink.predictor.training.examples import (
    HeldOutScores,
    ScorePairs,
    fit_direction,
    fit_scorer,
    score_out_of_fold,
)
from pulink.predictor.training.folds import (
    hidden_blocks,
    hidden_edges,
    hidden_nodes,
    hidden_periods,
)
from pulink.predictor.training.metapaths import with_metapaths
from pulink.predictor.training.relevance import irrelevant
from pulink.predictor.training.sampling import Sampler, walk_graphs
from pulink.seeds import derive_seed
from pulink.threads import Threads

BATCH = 2**20  # pairs whose features are held at a time
ALL_PAIRS = 5_000_000  # up to this many, a ranking without a limit scores them all
EXACT_TOP = 1000  # the depth to which `Ranker.sample` holds every pair
HEAD = (200_000, 500_000)  # a sample has a candidate for two links, within these bounds,
CANDIDATES_PER_NODE, CANDIDATES_PER_ROW = 3, 40  # and at least so many for each node and row
TAIL = 25_000  # draws of each kind for the rest
MOST_CANDIDATES = 40_000_000
VOTERS_PER_CANDIDATE = 4  # an obscure node's best partners may rest on a single, distant voter

# The scorers of links go by what they hid in training.
BLOCK, PERIOD, SINGLE, NEW_NODES, DIRECTION = "block", "period", "single", "new_nodes", "direction"
SHALLOW = Boosting(max_depth=3, min_child_weight=30, eta=0.15, damping=0.6)
# Hidden links only resemble those to be found, so a model that fits them closely does worse. And
# among the likeliest pairs the unlabeled ones are often links, which trees would learn to demote.
BOOSTING = {
    BLOCK: SHALLOW._replace(damping=2, shrinkage=0.02, monotone=True),
    PERIOD: SHALLOW._replace(shrinkage=0.03),
    SINGLE: SHALLOW,
    NEW_NODES: SHALLOW,
    DIRECTION: SHALLOW,
}
DIRECTION_WEIGHT = 0.7  # of the log chance that a link between two nodes points the way asked


class WeightedSample(NamedTuple):
    """Distinct open pairs whose nodes both have a link, standing for all such pairs.

    The likeliest pairs are all there, each with a weight of 1. The rest are drawn at random, each
    standing for `weights` pairs.
    """

    pairs: np.ndarray
    scores: np.ndarray
    weights: np.ndarray


@dataclass(eq=False)
class Ranker:
    """Made by `train`."""

    graph: Graph
    seed: int
    threads: Threads
    ignored: list[str]  # kinds of data that have nothing to do with the links
    blocks: Blocks
    scorers: dict[str, Scorer]  # by the keys of BOOSTING; that of NEW_NODES is made once needed
    horizon: float | None = None  # the length of the period to forecast, if the user chose it

    @cached_property
    def used(self) -> Graph:
        """The graph without the data that was set aside."""
        return without(self.graph, *self.ignored)

    @cached_property
    def blank(self) -> np.ndarray:
        """A mask of the nodes with no link and no data that the model uses."""
        return (self.graph.degrees == 0) & ~described(self.used)

    @property
    def listable(self) -> Pairs:
        """Its open pairs are those that a list may hold."""
        return self.graph.pairs

    def clone(self, graph: Graph) -> "Ranker":
        """A model with the same settings, trained afresh on `graph`."""
        return train(graph, self.seed, self.threads, horizon=self.horizon)

    def without_relation(self, name: str) -> "Ranker":
        """The same model, not trained again, on the graph less one related network's links."""
        assert self.graph.related is not None
        return replace(self, graph=replace(self.graph, related=self.graph.related.emptied(name)))

    @cached_property
    def before_last_period(self) -> "Ranker":
        return self.clone(hide_period(self.graph, self.horizon).observed)

    def score(self, pairs: np.ndarray) -> np.ndarray:
        """Higher is likelier: about the log odds of a link, if HORIZON more links are found."""
        # Each batch walks from all its nodes anew, so a sample's pairs should fit in one.
        size = max(BATCH, (CANDIDATES_PER_NODE + 1) * self.graph.n_nodes)
        batches = [pairs[start : start + size] for start in range(0, len(pairs), size)]
        with threadpool_limits(1):  # BLAS rounds differently on more threads
            scores = [self._score(batch) for batch in batches]
        return np.concatenate([np.empty(0, np.float32), *scores])

    @cached_property
    def sample(self) -> WeightedSample:
        return self.sample_to(EXACT_TOP)

    def sample_to(self, top: int | None) -> WeightedSample:
        """A sample of the open pairs that holds the `top` best."""
        graph, linked = self.used, self.used.reached
        usual = max(np.clip(len(graph.edges) // 2, *HEAD), CANDIDATES_PER_NODE * graph.n_nodes)
        budget = max(usual, CANDIDATES_PER_ROW * top if top else ALL_PAIRS)
        if graph.pairs.n_open <= budget + (4 * TAIL if top else 0):
            head, tail, chances = graph.pairs.all_open(), graph.edges[:0], np.ones(0)
        else:
            head = find_candidates(graph, node_quotas(graph, budget), self.threads)
            sampler = Sampler(graph, walk_graphs(graph), TAIL)
            tail = graph.pairs.distinct(sampler.draw(np.random.default_rng(_own(self.seed))))
            tail = tail[~graph.pairs.is_among(tail, head)]
            chances = sampler.chance(tail, self.threads)
        pairs, weights = np.concatenate([head, tail]), np.append(np.ones(len(head)), 1 / chances)
        warm = linked[pairs].all(axis=1)
        return WeightedSample(pairs[warm], self.score(pairs[warm]), weights[warm])

    def best_partners(self, nodes: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
        """Each node's `count` best open pairs, starting with it, best first; and their scores.

        A node's rows do not depend on the other `nodes`.
        """
        graph, n = self.used, self.graph.n_nodes
        if graph.pairs.n_open <= ALL_PAIRS:
            pairs = graph.pairs.all_open()
        else:
            quota = max(min(CANDIDATES_PER_ROW * max(count, 10), MOST_CANDIDATES // n), 2 * count)
            quotas, voters = np.full(n, min(quota, n)), VOTERS_PER_CANDIDATE * quota
            pairs = find_candidates(graph, quotas, self.threads, voters)
        asked = np.isin(np.arange(n), nodes)
        pairs = pairs[asked[pairs].any(axis=1)]
        scores = self.score(pairs)
        if not graph.directed:
            pairs, scores = np.concatenate([pairs, pairs[:, ::-1]]), np.tile(scores, 2)
        best = first_of_each(pairs[:, 0], count, -scores)
        best = best[asked[pairs[best, 0]]]
        return pairs[best], scores[best]

    @cached_property
    def out_of_fold(self) -> HeldOutScores:
        """How random links, or with times recent ones, rank among the open pairs once hidden."""

        def score(pairs: np.ndarray, columns: Columns, threads: Threads) -> np.ndarray:
            return self._blend(columns, lambda one: one.score_out_of_fold(pairs, columns, threads))

        return self._held_out(score)

    @cached_property
    def out_of_fold_at_random(self) -> HeldOutScores:
        """The same without times, by the one scorer that is trained to find random links."""
        return self._held_out(self.scorers[SINGLE].score_out_of_fold)

    def arrays(self) -> dict[str, np.ndarray]:
        """All that was learned, for `from_arrays`."""
        if has_node_data(self.used) and not self.graph.degrees.all():
            with threadpool_limits(1):
                self._for_new_nodes()
        scorers = self.scorers.items()
        flat = {f"{name}.{k}": v for name, scorer in scorers for k, v in scorer.arrays().items()}
        return flat | {
            "ignored": np.array(self.ignored, str),
            "horizon": np.array(self.horizon or 0),
        }

    @classmethod
    def from_arrays(cls, graph: Graph, seed: int, arrays: Mapping[str, np.ndarray]) -> "Ranker":
        parts: dict[str, dict[str, np.ndarray]] = {}
        for name, values in arrays.items():
            part, _, key = name.partition(".")
            parts.setdefault(part, {})[key] = values
        names = parts.keys() & BOOSTING.keys()
        scorers = {name: Scorer.from_arrays(parts[name]) for name in names}
        ignored = arrays["ignored"].tolist()
        blocks, horizon = suited(without(graph, *ignored)), float(arrays["horizon"]) or None
        return cls(graph, seed, Threads(), ignored, blocks, scorers, horizon)

    @cached_property
    def _features(self) -> Features:
        return Features(self.used, self.blocks, _own(self.seed), self.threads)

    def _score(self, pairs: np.ndarray) -> np.ndarray:
        graph, degrees, threads = self.used, self.graph.degrees, self.threads
        columns = self._features.columns(pairs, threads)
        scores = self._blend(columns, lambda scorer: scorer.score(columns, threads))
        if has_node_data(graph) and (new := (degrees == 0)[pairs].any(axis=1)).any():
            # That model hid all of a node's links, where the other hides one or so.
            of_new = {name: values[new] for name, values in columns.items()}
            scores[new] = self._for_new_nodes().score(of_new, threads)
            scores[new] -= np.log(degrees[degrees > 0].mean())
        if DIRECTION in self.scorers:
            odds = self.scorers[DIRECTION].score(columns, threads)
            scores -= DIRECTION_WEIGHT * np.logaddexp(0, -odds)
        # Training holds no pair of a blank node, so it goes by its partner's links.
        blank = self.blank[pairs].any(axis=1)
        scores[blank] = np.log(HORIZON * (degrees[pairs[blank]].sum(axis=1) + 0.5) / degrees.sum())
        return scores

    def _blend(self, columns: Columns, score: Callable[[Scorer], np.ndarray]) -> np.ndarray:
        """A weighted mean of log odds, so that no one guess at how links are found decides."""
        scores = with_prior(score(self.scorers[BLOCK]), self.used, columns)
        second = score(self.scorers[SINGLE if self.used.events is None else PERIOD])
        return scores + second_weight(self.used) * (second - scores)

    def _held_out(self, score: ScorePairs) -> HeldOutScores:
        graph, seed = self.used, _own(self.seed)
        if graph.events is None:
            folds = hidden_edges(graph, np.random.default_rng(seed))
        else:
            folds = hidden_periods(graph, self.horizon)
        with threadpool_limits(1):
            return score_out_of_fold(score, folds, self.blocks, seed, self.threads)

    def _for_new_nodes(self) -> Scorer:
        if NEW_NODES not in self.scorers:
            seed, boosting = derive_seed(_own(self.seed), NEW_NODES), BOOSTING[NEW_NODES]
            folds = hidden_nodes(self.used, np.random.default_rng(seed))
            self.scorers[NEW_NODES] = fit_scorer(folds, self.blocks, boosting, seed, self.threads)
        return self.scorers[NEW_NODES]


def suited(graph: Graph) -> Blocks:
    return [block for block in BLOCKS if block.suits(graph)]


def second_weight(graph: Graph) -> float:
    """The weight of the scorer of periods, or else of single links, beside that of blocks."""
    if graph.events is not None:
        return 0.8
    return 0.2 if graph.related is None else 0.85  # related paths pass the twins that a block hides


def train(graph: Graph, seed: int, threads: Threads, horizon: float | None = None) -> Ranker:
    """Learn from hidden blocks of links, and from the last periods or else from single links."""
    own = _own(seed)
    with threadpool_limits(1):
        graph = with_metapaths(graph, np.random.default_rng(own))
        ignored = irrelevant(graph, np.random.default_rng(own), horizon)
        used, rng = without(graph, *ignored), np.random.default_rng(own)
        blocks, untimed = suited(used), without(used, "time")
        efforts = (1, 0.5) if second_weight(used) < 0.5 else (0.5, 1)  # the lesser scorer gets half
        folds = hidden_blocks(untimed, rng, efforts[0])
        scorers = {BLOCK: fit_scorer(folds, suited(untimed), BOOSTING[BLOCK], own, threads)}
        if used.events is not None:
            folds = hidden_periods(used, horizon)
            scorers[PERIOD] = fit_scorer(folds, blocks, BOOSTING[PERIOD], own, threads)
        else:
            folds = hidden_edges(used, rng, efforts[1])
            scorers[SINGLE] = fit_scorer(folds, blocks, BOOSTING[SINGLE], own, threads)
        if graph.directed:
            scorers[DIRECTION] = fit_direction(folds, BOOSTING[DIRECTION], own, threads)
    return Ranker(graph, seed, threads, ignored, blocks, scorers, horizon)


def _own(seed: int) -> int:
    """A seed apart from those with which a caller hides links."""
    return derive_seed(seed, "ranker")
