"""The pairs of each fold that the model learns from, and the scorers that it fits to them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

import numpy as np

from pulink.predictor.features.block import Columns
from pulink.predictor.features.direction import Direction
from pulink.predictor.features.matrix import Blocks, Features
from pulink.predictor.ranking.scorer import Scorer
from pulink.predictor.ranking.trees import Boosting
from pulink.predictor.training.folds import MOST_HIDDEN, TrainingFold
from pulink.predictor.training.sampling import Sampler, walk_graphs
from pulink.seeds import derive_seed
from pulink.threads import Threads

FEWEST_DRAWS = 1500  # of each kind in a fold, or ten for each link if that is fewer
CHECK_DRAWS = 6  # times as many, to tell how deep in the ranking the hidden links lie
MOST_BOOST = 10  # of the draws, where a fold is about few of the pairs


class HeldOutScores(NamedTuple):
    """Scores of held-out edges, and of unlabeled pairs that each stand for `weights` pairs."""

    edges: np.ndarray
    unlabeled: np.ndarray
    weights: np.ndarray


class _Drawn(NamedTuple):
    pairs: np.ndarray
    linked: np.ndarray
    rate: np.ndarray  # how often such a pair is expected to be drawn as unlabeled


Draw = Callable[[TrainingFold, np.random.Generator, Threads], _Drawn]
ScorePairs = Callable[[np.ndarray, Columns, Threads], np.ndarray]
Result = TypeVar("Result")


def fit_scorer(
    folds: Sequence[TrainingFold], blocks: Blocks, boosting: Boosting, seed: int, threads: Threads
) -> Scorer:
    """A scorer of the log odds that an open pair is a hidden link, in a fold of size 1."""

    def draw(fold: TrainingFold, rng: np.random.Generator, threads: Threads) -> _Drawn:
        drawn = _among_unlabeled(fold, rng, threads)
        return drawn._replace(rate=drawn.rate / fold.size)

    return _fit(folds, blocks, draw, boosting, seed, threads)


def fit_direction(
    folds: Sequence[TrainingFold], boosting: Boosting, seed: int, threads: Threads
) -> Scorer:
    """A scorer of the log odds that a link between u and v points from u to v.

    Among all open pairs a link's reverse is too rare for `fit_scorer` to learn much from.
    """
    return _fit(folds, [Direction], _among_reversals, boosting, seed, threads)


def score_out_of_fold(
    score: ScorePairs,
    folds: Sequence[TrainingFold],
    blocks: Blocks,
    seed: int,
    threads: Threads,
) -> HeldOutScores:
    """How the folds' links rank among a larger sample of the pairs whose nodes keep a link."""
    warm = [fold._replace(wanted=fold.holdout.is_warm) for fold in folds]
    draw = partial(_among_unlabeled, times=CHECK_DRAWS)
    (_, linked, rate), parts = _describe(warm, blocks, draw, score, seed, threads)
    scores = np.concatenate(parts)
    return HeldOutScores(scores[linked], scores[~linked], 1 / (len(folds) * rate[~linked]))


def _fit(
    folds: Sequence[TrainingFold],
    blocks: Blocks,
    draw: Draw,
    boosting: Boosting,
    seed: int,
    threads: Threads,
) -> Scorer:
    from pulink.predictor.training.learner import Examples, learn  # scoring alone needs no XGBoost

    drawn, parts = _describe(folds, blocks, draw, lambda _, columns, __: columns, seed, threads)
    columns = {name: np.concatenate([part.pop(name) for part in parts]) for name in [*parts[0]]}
    return learn(Examples(*drawn, columns), boosting, derive_seed(seed, "trees"), threads)


def _describe(
    folds: Sequence[TrainingFold],
    blocks: Blocks,
    draw: Draw,
    keep: Callable[[np.ndarray, Columns, Threads], Result],
    seed: int,
    threads: Threads,
) -> tuple[_Drawn, Sequence[Result]]:
    """The pairs drawn from all folds, and for each fold what to `keep` of their features."""
    outer, inner = (threads, Threads()) if len(folds) > 1 else (Threads(), threads)

    def describe(number: int) -> tuple[_Drawn, Result]:
        fold, stream = folds[number], derive_seed(seed, "fold", number)
        drawn = draw(fold, np.random.default_rng(stream), inner)
        features = Features(fold.holdout.observed, blocks, stream, inner)
        return drawn, keep(drawn.pairs, features.columns(drawn.pairs, inner), inner)

    draws, kept = zip(*outer.map(describe, range(len(folds)), "Training"), strict=True)
    return _Drawn(*map(np.concatenate, zip(*draws, strict=True))), kept


def _among_unlabeled(
    fold: TrainingFold, rng: np.random.Generator, threads: Threads, times: int = 1
) -> _Drawn:
    (graph, hidden), links = fold.holdout, _some_links(fold, rng)
    walked = walk_graphs(graph)
    draws = max(len(links) / len(walked), min(10 * len(links), FEWEST_DRAWS), 1)
    kept = fold.wanted(Sampler(graph, walked, 500).draw(rng))
    boost = min((1 + len(kept)) / (1 + kept.sum()), MOST_BOOST)
    sampler = Sampler(graph, walked, int(times * boost * draws))
    drawn = sampler.draw(rng)
    pairs = np.concatenate(
        [links, drawn[fold.wanted(drawn) & ~graph.pairs.is_among(drawn, hidden)]]
    )
    return _Drawn(pairs, np.arange(len(pairs)) < len(links), sampler.rate(pairs, threads))


def _among_reversals(fold: TrainingFold, rng: np.random.Generator, threads: Threads) -> _Drawn:
    (graph, hidden), links = fold.holdout, _some_links(fold, rng)
    turned = links[:, ::-1]
    pairs = np.concatenate(
        [links, turned[graph.pairs.is_open(turned) & ~graph.pairs.is_among(turned, hidden)]]
    )
    return _Drawn(pairs, np.arange(len(pairs)) < len(links), np.ones(len(pairs)))


def _some_links(fold: TrainingFold, rng: np.random.Generator) -> np.ndarray:
    links = fold.holdout.hidden[fold.wanted(fold.holdout.hidden)]
    return links[np.sort(rng.permutation(len(links))[:MOST_HIDDEN])]
