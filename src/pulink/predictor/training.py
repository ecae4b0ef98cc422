"""From lessons to a scorer."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pulink.graph.pairs import find
from pulink.predictor.features.matrix import Blocks, Features
from pulink.predictor.features.similarity import routes
from pulink.predictor.lessons import ENOUGH_LINKS, Lesson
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


def fit_scorer(
    lessons: Sequence[Lesson], blocks: Blocks, seed: int, threads: Threads
) -> tuple[Scorer, Scored]:
    """A scorer, and its out-of-fold scores of the pairs whose nodes both kept a link."""
    from pulink.predictor.learner import Examples, learn  # scoring alone needs no XGBoost

    outer, inner = (threads, Threads()) if len(lessons) > 1 else (Threads(), threads)

    def study(number: int) -> Examples:
        graph, stream = lessons[number].holdout.observed, derive_seed(seed, "lesson", number)
        pairs, linked, rate = _draw(lessons[number], np.random.default_rng(stream), inner)
        features = Features(graph, blocks, stream, inner)
        return Examples(pairs, linked, rate, features.columns(pairs, inner))

    parts = outer.map(study, range(len(lessons)), "Practising")
    warm = np.concatenate(
        [one.holdout.is_warm(p.pairs) for one, p in zip(lessons, parts, strict=True)]
    )
    pairs, linked, rate = (np.concatenate([part[i] for part in parts]) for i in range(3))
    columns = {n: np.concatenate([p.columns.pop(n) for p in parts]) for n in list(parts[0].columns)}
    scorer, scores = learn(
        Examples(pairs, linked, rate, columns), derive_seed(seed, "trees"), threads
    )
    unlabeled = warm & ~linked
    return scorer, Scored(
        scores[warm & linked], scores[unlabeled], 1 / (len(parts) * rate[unlabeled])
    )


def _draw(lesson: Lesson, rng: np.random.Generator, threads: Threads) -> tuple[np.ndarray, ...]:
    """A lesson's hidden links and unlabeled pairs, which of them are linked, and their rates."""
    (graph, hidden), wanted = lesson.holdout, lesson.wanted or (lambda p: np.ones(len(p), bool))
    links = hidden[wanted(hidden)]
    links = links[np.sort(rng.permutation(len(links))[:ENOUGH_LINKS])]
    draws = max(len(links), min(10 * len(links), FEWEST_DRAWS), 1)
    ways = routes(graph)
    kept = wanted(Sampler(graph, ways, 500).draw(rng)).mean() if lesson.wanted else 1
    sampler = Sampler(graph, ways, int(draws / max(kept, 1 / MOST_BOOST) * 4 / (1 + 3 * len(ways))))
    drawn = sampler.draw(rng)
    drawn = drawn[wanted(drawn) & (find(graph.pairs.keys(drawn), graph.pairs.keys(hidden)) < 0)]
    pairs = np.concatenate([links, drawn])
    return pairs, np.arange(len(pairs)) < len(links), sampler.rate(pairs, threads)
