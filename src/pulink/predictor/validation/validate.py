"""Tests of a fitted model: on links hidden from a clone of it, or on links found later."""

from dataclasses import replace

import numpy as np
import pandas as pd

from pulink.evaluation.holdouts import Holdout, hide_future
from pulink.graph.kinds import kinds_of_data, without
from pulink.predictor.features.metapaths import used_relations
from pulink.predictor.ranking.ranker import Ranker
from pulink.predictor.validation.by_node import Asked, by_node, on_new_nodes
from pulink.predictor.validation.calibration import reliability
from pulink.predictor.validation.effects import effect_of_kind, effects_of_relations
from pulink.predictor.validation.probability import Basis, from_last_period, from_share
from pulink.predictor.validation.results import DEPTHS, PRECISIONS, Test, Validation
from pulink.predictor.validation.trials import (
    FEWEST_LINKS,
    Trial,
    hide_rounds,
    hiding_for,
    last_period,
    run_rounds,
    run_trial,
)
from pulink.seeds import derive_seed


def validate(ranker: Ranker, basis: Basis | None, asked: Asked | None, brief: bool) -> Validation:
    """Hide some links, train a clone on the rest, and see where it and the baselines rank them."""
    test = _on_hidden_links if ranker.graph.events is None else _on_last_period
    found, trials = test(ranker, asked)
    if found.test == "last_period" and not found.rounds and ranker.used.events is None:
        forecast, (found, trials) = found, _on_hidden_links(ranker, asked)
        found.forecast = forecast
    if brief:
        return found
    if found.rounds:
        if found.hiding != "cliques":  # there the probabilities come from this very test
            _check_probabilities(found, trials, [_as_then(basis, trial) for trial in trials])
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


def _on_hidden_links(ranker: Ranker, asked: Asked | None) -> tuple[Validation, list[Trial]]:
    graph = without(ranker.graph, "time")
    hiding = hiding_for(graph)
    rounds = hide_rounds(graph, hiding, ranker.seed)
    trials = run_rounds(ranker, rounds)
    found = _count("hidden", [one.holdout for one in trials or rounds])
    found.hiding = hiding
    if not trials:
        found.obstacle = "they lie in too few cliques"
    _measure(found, trials, asked)
    return found, trials


def _on_last_period(ranker: Ranker, asked: Asked | None) -> tuple[Validation, list[Trial]]:
    events, holdout = ranker.graph.events, hide_future(ranker.graph)
    assert events is not None and holdout.observed.events is not None
    found = _count("last_period", [holdout])
    found.period = float(events.time[-1] - holdout.observed.events.time[-1])
    trials = [trial] if (trial := last_period(ranker)) else []
    if not trials:
        found.obstacle = "the links before them have too few distinct times to learn from"
    _measure(found, trials, asked)
    return found, trials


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


def _as_then(basis: Basis | None, trial: Trial) -> Basis | None:
    """The clone's own probabilities, made as the user's are, if its trial can check those."""
    observed, hidden = trial.holdout
    if basis is None or basis.name == "tested":
        return None
    if observed.events is not None:
        return from_last_period(trial.ranker) if basis.name == "time" else None
    return from_share(trial.ranker, len(hidden) / (len(hidden) + len(observed.edges)))


def _check_probabilities(found: Validation, trials: list[Trial], bases: list[Basis | None]) -> None:
    bins = []
    for trial, basis in zip(trials, bases, strict=True):
        if basis is None:
            return
        probabilities = basis.probabilities(trial.ranker.graph, trial.pairs, trial.scores)
        given = ~np.isnan(probabilities)
        bins.append(reliability(probabilities[given], trial.linked[given], trial.weights[given]))
        if basis.name == "time" and given.all():
            best = np.sort(probabilities[trial.weights == 1])[::-1]
            found.claimed = dict(zip(PRECISIONS, (best[:k].mean() for k in DEPTHS), strict=True))
    found.calibration = pd.concat(bins).groupby(level=0).sum()
