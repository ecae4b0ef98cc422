"""Tests of a fitted model: on links hidden from a clone of it, or on links found later."""

from dataclasses import replace

import numpy as np
import pandas as pd

from pulink.evaluation.holdouts import FOLDS, Holdout, hide_edges, hide_future, random_folds
from pulink.evaluation.metrics import Ranking
from pulink.graph.graph import Graph
from pulink.graph.kinds import kinds_of_data, without
from pulink.predictor.ranking.ranker import Ranker
from pulink.predictor.validation.by_node import by_node, on_new_nodes
from pulink.predictor.validation.calibration import reliability
from pulink.predictor.validation.probability import Basis, from_last_period, from_share
from pulink.predictor.validation.results import DEPTHS, MOST_ROUNDS, PRECISIONS, Test, Validation
from pulink.predictor.validation.trials import FEWEST_LINKS, Trial, last_period, run_trial
from pulink.seeds import derive_seed

LINKS_TO_HIDE = 130  # in up to MOST_ROUNDS rounds; more are run only to reach FEWEST_LINKS


def validate(
    ranker: Ranker, basis: Basis | None, asked: np.ndarray | None, brief: bool
) -> Validation:
    """Hide some links, train a clone on the rest, and see where it and the baselines rank them."""
    graph = ranker.graph
    if graph.events is None:
        holdouts = _random_holdouts(graph, derive_seed(ranker.seed, "validation"))
        found = _count("hidden", holdouts)
        usable = [one for one in holdouts if found.held_out >= FEWEST_LINKS and len(one.warm) > 1]
        trials = [run_trial(ranker.clone(one.observed), one) for one in usable]
    else:
        holdout = hide_future(graph)
        found = _count("last_period", [holdout])
        found.period = _length(graph, holdout)
        trials = [trial] if (trial := last_period(ranker)) else []
        if not trials:
            found.obstacle = "the links before them have too few distinct times to learn from"
    _measure(found, trials, asked)
    if brief:
        return found
    if found.rounds:
        _check_probabilities(found, trials, [_as_then(basis, trial) for trial in trials])
        for kind in kinds_of_data(ranker.used):
            found.without[kind] = [_ranking_without(kind, trial) for trial in trials]
    found.new_nodes = on_new_nodes(ranker, derive_seed(ranker.seed, "new nodes"))
    return found


def check_later(
    ranker: Ranker,
    basis: Basis | None,
    asked: np.ndarray | None,
    links: np.ndarray,
    tested: np.ndarray,
) -> Validation:
    """See where the model itself, and the baselines, rank `links` among the pairs not `tested`."""
    pairs = ranker.graph.pairs
    graph = replace(
        ranker.graph, non_links=pairs.distinct(np.vstack([ranker.graph.non_links, tested]))
    )
    holdout = Holdout(graph, links[~pairs.is_among(links, tested)])
    found = _count("later", [holdout])
    if count := len(links) - len(holdout.hidden):
        found.notes = (f"Left out, as tested pairs are not listed: {count:,}.",)
    trials = [run_trial(ranker, holdout)] if found.held_out >= FEWEST_LINKS else []
    _measure(found, trials, asked)
    if found.rounds and basis and basis.name == "time":  # the others do not speak of later links
        _check_probabilities(found, trials, [basis])
    everyone, seed = np.ones(ranker.graph.n_nodes, bool), derive_seed(ranker.seed, "new nodes")
    found.new_nodes = by_node([(ranker, holdout)], everyone, seed, new=True)
    return found


def _length(graph: Graph, holdout: Holdout) -> float:
    assert graph.events is not None and holdout.observed.events is not None
    return float(graph.events.time[-1] - holdout.observed.events.time[-1])


def _random_holdouts(graph: Graph, seed: int) -> list[Holdout]:
    holdouts, links = [], 0
    for fold in random_folds(len(graph.edges), FOLDS, np.random.default_rng(seed)):
        holdouts.append(hide_edges(graph, fold))
        links += len(holdouts[-1].warm)
        if links >= (LINKS_TO_HIDE if len(holdouts) < MOST_ROUNDS else FEWEST_LINKS):
            break
    return holdouts


def _count(test: Test, holdouts: list[Holdout]) -> Validation:
    warm = sum(len(holdout.warm) for holdout in holdouts)
    return Validation(test, warm, sum(len(holdout.hidden) for holdout in holdouts) - warm)


def _measure(found: Validation, trials: list[Trial], asked: np.ndarray | None) -> None:
    """Enter each score's rankings in `found`, or what stands in their way."""
    if found.held_out < FEWEST_LINKS:
        found.obstacle = (
            f"it takes {FEWEST_LINKS} between nodes that have other links, and there "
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


def _ranking_without(kind: str, trial: Trial) -> Ranking:
    ranker = trial.ranker
    if kind in ranker.ignored:
        return trial.ranking(trial.scores)
    return trial.ranking(ranker.clone(without(ranker.graph, kind)).score(trial.pairs))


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
        probabilities = basis.curve(trial.scores)
        bins.append(reliability(probabilities, trial.linked, trial.weights))
        if basis.name == "time":
            best = np.sort(probabilities[trial.weights == 1])[::-1]
            found.claimed = dict(zip(PRECISIONS, (best[:k].mean() for k in DEPTHS), strict=True))
    found.calibration = pd.concat(bins).groupby(level=0).sum()
