"""From lessons to a scorer."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from pulink.predictor.features.block import Columns
from pulink.predictor.features.direction import Direction
from pulink.predictor.features.matrix import Blocks, Features
from pulink.predictor.lessons import ENOUGH_LINKS, Lesson
from pulink.predictor.routes import routes
from pulink.predictor.sampling import Sampler
from pulink.predictor.scorer import Scorer
from pulink.seeds import derive_seed
from pulink.threads import Threads

FEWEST_DRAWS = 1500  # of each kind in a lesson, or ten for each link if that is fewer
MOST_BOOST = 10  # of the draws, where a lesson is about few of the pairs


class Scored(NamedTuple):
    """Scores of held-out edges, and of unlabeled pairs that each stand for `weights` pairs."""

    edges: np.ndarray
    unlabeled: np.ndarray
    weights: np.ndarray


class _Drawn(NamedTuple):
    pairs: np.ndarray
    linked: np.ndarray
    rate: np.ndarray  # how often such a pair is expected to be drawn as unlabeled


def fit_scorer(
    lessons: Sequence[Lesson], blocks: Blocks, seed: int, threads: Threads
) -> tuple[Scorer, Scored]:
    """A scorer, and its out-of-fold scores of the pairs whose nodes both kept a link."""
    scorer, scores, drawn, warm = _fit(lessons, blocks, _among_unlabeled, seed, threads)
    unlabeled = warm & ~drawn.linked
    weights = 1 / (len(lessons) * drawn.rate[unlabeled])
    return scorer, Scored(scores[warm & drawn.linked], scores[unlabeled], weights)


def fit_direction(lessons: Sequence[Lesson], seed: int, threads: Threads) -> Scorer:
    """A scorer of the log odds that a link between u and v points from u to v.

    Among all open pairs a link's reverse is too rare for `fit_scorer` to learn much from.
    """
    return _fit(lessons, [Direction], _among_reversals, seed, threads)[0]


def _fit(
    lessons: Sequence[Lesson],
    blocks: Blocks,
    draw: Callable[[Lesson, np.random.Generator, Threads], _Drawn],
    seed: int,
    threads: Threads,
) -> tuple[Scorer, np.ndarray, _Drawn, np.ndarray]:
    """The scorer; and the pairs' out-of-fold scores, what was drawn, and which pairs are warm."""
    from pulink.predictor.learner import Examples, learn  # scoring alone needs no XGBoost

    outer, inner = (threads, Threads()) if len(lessons) > 1 else (Threads(), threads)

    def describe(number: int) -> tuple[_Drawn, np.ndarray, Columns]:
        holdout, stream = lessons[number].holdout, derive_seed(seed, "lesson", number)
        drawn = draw(lessons[number], np.random.default_rng(stream), inner)
        features = Features(holdout.observed, blocks, stream, inner)
        return drawn, holdout.is_warm(drawn.pairs), features.columns(drawn.pairs, inner)

    draws, warm, parts = zip(*outer.map(describe, range(len(lessons)), "Practising"), strict=True)
    drawn = _Drawn(*map(np.concatenate, zip(*draws, strict=True)))
    columns = {name: np.concatenate([part.pop(name) for part in parts]) for name in [*parts[0]]}
    scorer, scores = learn(
        Examples(*drawn, columns), lessons[0].boosting, derive_seed(seed, "trees"), threads
    )
    return scorer, scores, drawn, np.concatenate(warm)


def _among_unlabeled(lesson: Lesson, rng: np.random.Generator, threads: Threads) -> _Drawn:
    (graph, hidden), links = lesson.holdout, _some_links(lesson, rng)
    draws, ways = max(len(links), min(10 * len(links), FEWEST_DRAWS), 1), routes(graph)
    kept = lesson.wanted(Sampler(graph, ways, 500).draw(rng))
    sampler = Sampler(graph, ways, int(draws * min((1 + len(kept)) / (1 + kept.sum()), MOST_BOOST)))
    drawn = sampler.draw(rng)
    pairs = np.concatenate(
        [links, drawn[lesson.wanted(drawn) & ~graph.pairs.is_among(drawn, hidden)]]
    )
    return _Drawn(pairs, np.arange(len(pairs)) < len(links), sampler.rate(pairs, threads))


def _among_reversals(lesson: Lesson, rng: np.random.Generator, threads: Threads) -> _Drawn:
    (graph, hidden), links = lesson.holdout, _some_links(lesson, rng)
    turned = links[:, ::-1]
    pairs = np.concatenate(
        [links, turned[graph.pairs.is_open(turned) & ~graph.pairs.is_among(turned, hidden)]]
    )
    return _Drawn(pairs, np.arange(len(pairs)) < len(links), np.ones(len(pairs)))


def _some_links(lesson: Lesson, rng: np.random.Generator) -> np.ndarray:
    links = lesson.holdout.hidden[lesson.wanted(lesson.holdout.hidden)]
    return links[np.sort(rng.permutation(len(links))[:ENOUGH_LINKS])]
