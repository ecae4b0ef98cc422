"""Tests by node: where a node's hidden links rank among all its possible partners."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from pulink.evaluation.holdouts import FOLDS, Holdout, hide_nodes, random_folds
from pulink.evaluation.metrics import Ranking
from pulink.evaluation.verdict import CHANCE, DEGREE, MODEL
from pulink.graph.kinds import described
from pulink.predictor.baselines import baseline_scores
from pulink.predictor.features.metapaths import used_relations
from pulink.predictor.limits import can_learn
from pulink.predictor.ranking.ranker import Ranker
from pulink.predictor.validation.effects import effects_of_relations
from pulink.predictor.validation.results import MOST_ROUNDS, NodeValidation
from pulink.predictor.validation.trials import Trial

PAIRS = 1_000_000  # a test takes as many nodes as have so many pairs,
FEWEST_NODES, MOST_NODES = 10, 500  # within these bounds
ENOUGH_NODES = 40  # few nodes are hidden in several folds, to hide this many in all

NodeMetrics = tuple[dict[str, float], dict[str, float]]  # a node's MRR and Hits@10, by method


class Asked(NamedTuple):
    """The nodes whose own lists a test is about."""

    nodes: np.ndarray  # a mask
    end: int = 0  # of their pairs: 1 if they ask who links to them


def by_node(
    rounds: Sequence[tuple[Ranker, Holdout]],
    asked: Asked,
    seed: int,
    new: bool = False,
    relations: Sequence[str] = (),
) -> NodeValidation | None:
    """The test of the `asked` nodes that keep a link, or of the `new` ones."""
    rng, trials = np.random.default_rng(seed), []
    for ranker, holdout in rounds:
        graph, links = holdout
        linked = graph.degrees > 0
        links = links if graph.directed else np.concatenate([links, links[:, ::-1]])
        own, partners = links[:, asked.end], links[:, 1 - asked.end]
        own = own[(asked.nodes & (linked != new))[own] & linked[partners]]
        if len(own):
            width = max(len(other) for side, other in graph.pairs.sides if asked.nodes[side].any())
            count = np.clip(PAIRS // width, FEWEST_NODES, MOST_NODES) / len(rounds)
            nodes = np.sort(rng.permutation(np.unique(own))[: int(np.ceil(count))])
            trials.append(_trial(ranker, holdout, nodes, asked.end))
    measured = [metrics for trial in trials for metrics in _measure(trial, asked.end)]
    if len(measured) < FEWEST_NODES:
        return None
    mrr, hits = (pd.DataFrame(rows) for rows in zip(*measured, strict=True))
    tested = np.unique(np.concatenate([trial.groups for trial in trials]))
    several = [trial for trial in trials if np.ptp(trial.groups)]  # an interval takes two nodes
    effects = effects_of_relations(relations, several) if relations and several else {}
    return NodeValidation(mrr, hits, len(tested), effects)


def on_new_nodes(ranker: Ranker, asked: Asked | None, seed: int) -> NodeValidation | None:
    """Hide whole nodes like the new ones. With no data on those, there is nothing to test."""
    graph, known = ranker.graph, described(ranker.used)
    linked, alike = graph.degrees > 0, np.zeros(graph.n_nodes, bool)
    for side, _ in graph.pairs.sides:
        alike[side] = (known & linked)[side] & (known & ~linked)[side].any()
    if asked and (alike & asked.nodes).any():
        alike &= asked.nodes
    if len(nodes := np.flatnonzero(alike)) < FEWEST_NODES:
        return None
    folds = random_folds(len(nodes), FOLDS, np.random.default_rng(seed))
    folds = folds[: min(-(-ENOUGH_NODES // len(folds[0])), MOST_ROUNDS)]
    holdouts = [hide_nodes(graph, nodes[fold]) for fold in folds]
    rounds = [(ranker.clone(one.observed), one) for one in holdouts if can_learn(one.observed)]
    asked = Asked(alike, asked.end if asked else 0)
    return by_node(rounds, asked, seed, new=True, relations=used_relations(ranker.used))


def _trial(ranker: Ranker, holdout: Holdout, nodes: np.ndarray, end: int) -> Trial:
    """All open pairs of each of `nodes` in turn, but for those with a new partner."""
    graph = holdout.observed
    pairs = graph.pairs.open_from(nodes, end)
    pairs = pairs[graph.degrees[pairs[:, 1 - end]] > 0]
    linked = graph.pairs.is_among(pairs, holdout.hidden)
    return Trial(
        ranker,
        holdout,
        pairs=pairs,
        scores=ranker.score(pairs),
        weights=np.ones(len(pairs)),
        linked=linked,
        groups=pairs[linked, end],
        among_candidates=linked.sum(),
    )


def _measure(trial: Trial, end: int) -> list[NodeMetrics]:
    graph, pairs, linked = trial.ranker.graph, trial.pairs, trial.linked
    scores = {MODEL: trial.scores, **baseline_scores(graph, pairs, trial.ranker.threads)}
    # For one node the degree product ranks as the partner's degree, which serves a new node too.
    scores[DEGREE] = graph.degrees[pairs[:, 1 - end]]

    def measure(rows: np.ndarray) -> NodeMetrics:
        rankings = {name: Ranking(linked[rows], values[rows]) for name, values in scores.items()}
        places = np.arange(1, np.sum(~linked[rows]) + 2)  # by chance, each is as likely
        mrr = {name: ranking.mrr() for name, ranking in rankings.items()}
        hits = {name: ranking.hits_at(10) for name, ranking in rankings.items()}
        return mrr | {CHANCE: (1 / places).mean()}, hits | {CHANCE: (places <= 10).mean()}

    starts = 1 + np.flatnonzero(np.diff(pairs[:, end]))
    return [measure(rows) for rows in np.split(np.arange(len(pairs)), starts)]
