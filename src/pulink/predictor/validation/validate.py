"""Tests of a fitted model: on links hidden from a clone of it, or on links found later."""

from dataclasses import replace

import numpy as np
import pandas as pd

from pulink.evaluation.holdouts import Holdout
from pulink.graph.kinds import kinds_of_data, without
from pulink.predictor.features.metapaths import used_relations
from pulink.predictor.ranking.ranker import Ranker
from pulink.predictor.validation.backtest import end_of, last_periods, next_period, period_trial
from pulink.predictor.validation.by_node import Asked, by_node, on_new_nodes
from pulink.predictor.validation.calibration import reliability
from pulink.predictor.validation.effects import effect_of_kind, effects_of_relations
from pulink.predictor.validation.probability import Basis, from_period_before, from_share
from pulink.predictor.validation.results import Test, Validation, promised_precisions
from pulink.predictor.validation.trials import (
    FEWEST_LINKS,
    Trial,
    hide_rounds,
    hiding_for,
    run_rounds,
    run_trial,
)
from pulink.seeds import derive_seed


def validate(
    ranker: Ranker, basis: Basis | None, asked: Asked | None, brief: bool, periods: int = 1
) -> Validation:
    """Hide some links, train a clone on the rest, and see where it and the baselines rank them."""
    timed = ranker.graph.events is not None
    forecast, trials = _on_last_periods(ranker, basis, asked, periods) if timed else (None, [])
    if forecast and (forecast.rounds or ranker.used.events is not None):
        found, trials = forecast, trials[:1]  # the last period alone shows what the data added
    else:
        found, trials = _on_hidden_links(ranker, basis, asked)
        found.forecast = forecast
    if brief:
        return found
    if found.rounds:
        found.added = {kind: effect_of_kind(kind, trials) for kind in kinds_of_data(ranker.used)}
        if names := used_relations(ranker.used):
            found.relations = effects_of_relations(names, trials)
    found.new_nodes = on_new_nodes(ranker, asked, derive_seed(ranker.seed, "new nodes"))
    return found


def check_later(
    ranker: Ranker,
    basis: Basis | None,
    asked: Asked | None,
    links: np.ndarray,
    tested: np.ndarray,
) -> Validation:
    """See where the model itself, and the baselines, rank `links` among the pairs not `tested`."""
    pairs = ranker.graph.pairs
    graph = replace(
        ranker.graph, non_links=pairs.distinct(np.vstack([ranker.graph.non_links, tested]))
    )
    holdout = Holdout(graph, links[~pairs.is_among(links, tested)])
    listable = ranker.used.reached  # no link was hidden, so a node's lack of one tells nothing
    held_out = int(listable[holdout.hidden].all(axis=1).sum())
    found = Validation("later", held_out, len(holdout.hidden) - held_out)
    found.with_related = bool(listable[graph.degrees == 0].any())
    if count := len(links) - len(holdout.hidden):
        found.notes = (f"Tested pairs are not listed, so {count:,} of these links were left out.",)
    trials = [run_trial(ranker, holdout, nodes=listable)] if found.held_out >= FEWEST_LINKS else []
    _measure(found, trials, asked)
    if found.rounds and basis and basis.name == "time":  # the others do not speak of later links
        _check_probabilities(found, trials, [basis])
    asked = asked or Asked(np.ones(graph.n_nodes, bool))
    found.new_nodes = by_node(
        [(ranker, holdout)], asked, derive_seed(ranker.seed, "new nodes"), new=True
    )
    return found


def _on_hidden_links(
    ranker: Ranker, basis: Basis | None, asked: Asked | None
) -> tuple[Validation, list[Trial]]:
    graph = without(ranker.graph, "time")
    hiding = hiding_for(graph)
    rounds = hide_rounds(graph, hiding, ranker.seed)
    trials = run_rounds(ranker, rounds)
    found = _count("hidden", [one.holdout for one in trials or rounds])
    found.hiding = hiding
    if not trials:
        found.obstacle = f"they lie in too few {hiding}"
    _measure(found, trials, asked)
    # With cliques the probabilities come from this very test, so it cannot check them.
    if found.rounds and basis and basis.name in ("given", "estimated") and hiding == "blocks":
        # They assume that links went missing at random, and are checked on such links.
        lost = run_rounds(ranker, hide_rounds(graph, "random", ranker.seed))
        bases = [from_share(one.ranker, len(one.holdout.hidden) / len(graph.edges)) for one in lost]
        _check_probabilities(found, lost, bases)
    return found, trials


def _on_last_periods(
    ranker: Ranker, basis: Basis | None, asked: Asked | None, count: int
) -> tuple[Validation, list[Trial]]:
    """Each period's probabilities come from the period before it, as the user's do."""
    promises = basis is not None and basis.name == "time"
    periods = last_periods(ranker.graph, ranker.horizon, count + promises)
    found = _count("last_period", periods[:count])
    found.period = next_period(ranker)
    run = periods if found.held_out >= FEWEST_LINKS else []
    trials = [period_trial(ranker, period, period is periods[0]) for period in run]
    tested = {back: trial for back, trial in enumerate(trials[:count]) if trial}
    if not tested:
        found.obstacle = "the links before them have too few distinct times to learn from"
    _measure(found, [*tested.values()], asked)
    found.starts = [end_of(periods[back].observed) for back in tested]
    if found.rounds and promises:
        before = dict(enumerate(trials[1:]))
        bases = [from_period_before(one.ranker, before.get(back)) for back, one in tested.items()]
        _check_probabilities(found, [*tested.values()], bases)
    return found, [*tested.values()]


def _count(test: Test, holdouts: list[Holdout]) -> Validation:
    warm = sum(len(holdout.warm) for holdout in holdouts)
    return Validation(test, warm, sum(len(holdout.hidden) for holdout in holdouts) - warm)


def _measure(found: Validation, trials: list[Trial], asked: Asked | None) -> None:
    """Enter each score's rankings in `found`, or what stands in their way."""
    if found.held_out < FEWEST_LINKS and not trials:
        found.obstacle = (
            f"that takes {FEWEST_LINKS} of them between nodes that have other links, and there "
            f"{'is' if found.held_out == 1 else 'are'} {found.held_out}"
        )
    elif any(np.sum(~trial.linked) < 2 for trial in trials):
        found.obstacle = "hardly a pair is left unlinked to rank them against"
    if found.obstacle:
        return
    found.rounds = [trial.rankings() for trial in trials]
    found.candidates = round(np.mean([trial.weights.sum() for trial in trials]))
    found.all_pairs = all((trial.weights == 1).all() for trial in trials)
    found.candidate_recall = sum(trial.among_candidates for trial in trials) / found.held_out
    if asked is not None:
        rounds = [(trial.ranker, trial.holdout) for trial in trials]
        found.by_node = by_node(rounds, asked, derive_seed(trials[0].ranker.seed, "nodes"))


def _check_probabilities(found: Validation, trials: list[Trial], bases: list[Basis | None]) -> None:
    """Set each trial beside the probabilities that its own model would have given."""
    bins = []
    for number, (trial, basis) in enumerate(zip(trials, bases, strict=True)):
        if basis is None:
            continue
        probabilities = basis.probabilities(trial.ranker.graph, trial.pairs, trial.scores)
        given = ~np.isnan(probabilities)
        bins.append(reliability(probabilities[given], trial.linked[given], trial.weights[given]))
        if basis.name == "time" and given.all():
            found.promised[number] = promised_precisions(probabilities[trial.weights == 1])
    found.calibration = pd.concat(bins).groupby(level=0).sum() if bins else None
