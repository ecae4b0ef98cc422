"""What each kind of data, and each related network, added to a model's ranking."""

from collections.abc import Sequence

import numpy as np

from pulink.evaluation.metrics import Ranking
from pulink.graph.kinds import without
from pulink.predictor.features.metapaths import used_relations
from pulink.predictor.validation.results import Effect, effect
from pulink.predictor.validation.trials import Trial

SAMPLE = 10_000  # of the best-ranked pairs, and as many of the others, to judge a related network


def effect_of_kind(kind: str, trials: list[Trial]) -> Effect:
    """Each trial's model is trained again without that data."""

    def ranking(trial: Trial) -> Ranking:
        ranker = trial.ranker
        if kind in ranker.ignored:
            return trial.ranking(trial.scores)
        return trial.ranking(ranker.clone(without(ranker.graph, kind)).score(trial.pairs))

    return effect([trial.ranking(trial.scores) for trial in trials], [*map(ranking, trials)])


def effects_of_relations(names: Sequence[str], trials: list[Trial]) -> dict[str, Effect]:
    """There may be dozens, so each trial's model only scores again without a network's links."""
    trials = [*map(_thinned, trials)]

    def ranking(name: str, trial: Trial) -> Ranking:
        if name not in used_relations(trial.ranker.used):
            return trial.ranking(trial.scores)
        return trial.ranking(trial.ranker.without_relation(name).score(trial.pairs))

    whole = [trial.ranking(trial.scores) for trial in trials]
    return {name: effect(whole, [ranking(name, trial) for trial in trials]) for name in names}


def _thinned(trial: Trial) -> Trial:
    """All links and the best-ranked pairs, and an even sample that stands for the rest."""
    order = np.argsort(-trial.scores, kind="stable")
    rest = order[~trial.linked[order]][SAMPLE:]
    step, factors = 1 + len(rest) // SAMPLE, np.ones(len(order))
    factors[rest] = 0
    factors[rest[step // 2 :: step]] = step
    kept = factors > 0
    return trial._replace(
        pairs=trial.pairs[kept],
        scores=trial.scores[kept],
        weights=(trial.weights * factors)[kept],
        linked=trial.linked[kept],
    )
