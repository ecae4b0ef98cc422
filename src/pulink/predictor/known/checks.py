"""Tests of both answers, beside simple scores: on the last periods, and on planted links."""

from contextlib import suppress
from dataclasses import replace
from typing import Literal

import numpy as np
from scipy.special import expit

from pulink.evaluation.metrics import Ranking
from pulink.evaluation.negatives import matched_non_edges
from pulink.evaluation.periods import period_bounds
from pulink.evaluation.verdict import MODEL
from pulink.graph.graph import Graph
from pulink.predictor.baselines import baseline_scores
from pulink.predictor.features.block import Columns
from pulink.predictor.known.doubts import support, without_itself
from pulink.predictor.known.repeats import NoRepeats, decayed_counts, recorded, repeat_scores
from pulink.predictor.ranking.ranker import Ranker
from pulink.predictor.validation.results import MOST_ROUNDS, Test, Validation, promised_precisions
from pulink.predictor.validation.trials import FEWEST_LINKS
from pulink.seeds import derive_seed

Planting = Literal["random", "degree"]

PLANTED = 0.05  # false links for each known one


def validate_repeats(ranker: Ranker, length: float, periods: int = 1) -> Validation:
    """How the links that were known before each of the last `periods` were ranked for it."""
    graph, rounds, starts, promised = ranker.graph, [], [], []
    assert graph.events is not None
    for back in range(periods):
        start, stop = period_bounds(graph.events, length, back)
        before = graph.with_events(graph.events.time <= start)
        repeated = recorded(graph, start, stop)[graph.first_times <= start]
        if min(repeated.sum(), (~repeated).sum()) < 2:
            continue
        with suppress(NoRepeats):
            scores = repeat_scores(before, length, ranker.seed, ranker.threads, now=start)
            rounds.append((repeated, {MODEL: scores, **decayed_counts(before, start, length)}))
            starts.append(start)
            promised.append(promised_precisions(expit(scores)))
    found = _measured("repeats", rounds)
    return replace(found, period=length, starts=starts, promised=dict(enumerate(promised)))


def validate_doubts(ranker: Ranker, planting: Planting) -> Validation:
    """Add false links, train a clone with them, and see whether they get the least support."""

    def doubts(rest: Ranker, pairs: np.ndarray) -> Columns:
        scores = {MODEL: support(rest, pairs), **baseline_scores(rest.graph, pairs, rest.threads)}
        return {name: -values.astype(float) for name, values in scores.items()}

    graph, rounds = ranker.graph, []
    rng = np.random.default_rng(derive_seed(ranker.seed, "planting", planting))
    count = max(round(PLANTED * len(graph.edges)), 2)
    for _ in range(min(-(-2 * FEWEST_LINKS // count), MOST_ROUNDS)):
        false = _false_links(graph, count, planting, rng)
        links, scores = without_itself(ranker.clone(_with_links(graph, false, rng)), doubts)
        planted = graph.pairs.is_among(links, false)
        if min(planted.sum(), (~planted).sum()) > 1:
            rounds.append((planted, scores))
    return _measured("planted_random" if planting == "random" else "planted_degree", rounds)


def _false_links(
    graph: Graph, count: int, planting: Planting, rng: np.random.Generator
) -> np.ndarray:
    """Open pairs of linked nodes. Where links go both ways, false ones do so as often."""
    if planting == "degree":
        pairs = matched_non_edges(graph, graph.pairs, graph.edges, count, rng)
    else:
        linked = [side[graph.degrees[side] > 0] for side, _ in graph.pairs.sides]
        ends = [rng.choice(nodes, len(graph.edges)) for nodes in (linked[0], linked[-1])]
        pairs = matched_non_edges(graph, graph.pairs, np.column_stack(ends), count, rng)
    returned = graph.directed and graph.pairs.is_link(graph.edges[:, ::-1]).mean()
    pairs = np.concatenate([pairs, pairs[rng.random(len(pairs)) < returned, ::-1]])
    return graph.pairs.distinct(pairs[graph.pairs.is_open(pairs)])


def _with_links(graph: Graph, links: np.ndarray, rng: np.random.Generator) -> Graph:
    """The new links get the weights of random known ones."""
    edges = np.concatenate([graph.edges, links])
    order, weights = np.argsort(graph.pairs.keys(edges)), graph.weights
    if weights is not None:
        weights = np.append(weights, rng.choice(weights, len(links)))[order]
    return replace(graph, edges=edges[order], weights=weights)


def _measured(test: Test, rounds: list[tuple[np.ndarray, Columns]]) -> Validation:
    """A round is a mask of the links that should rank first, and each method's scores."""
    sought = sum(int(mask.sum()) for mask, _ in rounds)
    if sought < FEWEST_LINKS:
        return Validation(
            test, sought, 0, obstacle=f"that takes {FEWEST_LINKS} of them, and there are {sought}"
        )
    return Validation(
        test,
        sought,
        cold=0,
        rounds=[{name: Ranking(mask, of[name]) for name in of} for mask, of in rounds],
        candidates=round(np.mean([len(mask) for mask, _ in rounds])),
        all_pairs=True,
    )
