"""How well the recommender foresees hidden choices, beside chance and simple methods."""

from dataclasses import replace
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from pulink.evaluation.holdouts import Holdout
from pulink.evaluation.ndcg import DEPTH, chance_hits, list_hits, normalised_gain, recall
from pulink.evaluation.per_user import of_some_users
from pulink.evaluation.verdict import CHANCE, MODEL, Outcome, Verdict
from pulink.graph.graph import Graph
from pulink.graph.pairs import find
from pulink.recommender.baselines import Baseline, baselines_for
from pulink.recommender.estimates import fit_estimates
from pulink.recommender.histories import Histories, by_user, numbered, shrunk_means
from pulink.recommender.holdouts import FEWEST_USERS, can_test_by_date, hide_last
from pulink.recommender.lists import Excluded
from pulink.recommender.ranking import TooFewRatings, train
from pulink.recommender.reading import Scale, has_ratings
from pulink.seeds import derive_seed
from pulink.threads import Threads

MOST_USERS = 10_000


class ListValidation(NamedTuple):
    """The result of one test. With too few ratings for one, `metrics` is None.

    Attributes:
        test: What was hidden: all ratings from one date on, or a fifth of each user's.
        users: How many users were tested.
        hidden: How many of their ratings were to be found.
        period: The time from that date to the last rating.
        new_users: The share of the period's users who had no earlier rating, and were left out.
        unfindable: The share of the others' hidden ratings that was left out, being of new items.
        outcome: What the test lets one say of pulink, beside chance and `best_baseline`.
        metrics: A row for each method: its NDCG, precision and recall at 10. `lead` is pulink's
            NDCG less the row's, with an interval, and `outcome` says how pulink fared.
        settings: What each baseline chose on the ratings that were not hidden.
        ratings: The error of the predicted ratings, that of `baseline_rmse` from the means of users
            and items, and the share of ratings within their intervals.
    """

    test: Literal["last_period", "last_fifth", "random_fifth"]
    users: int = 0
    hidden: int = 0
    period: float | None = None
    new_users: float = 0.0
    unfindable: float = 0.0
    outcome: Outcome = "unchecked"
    best_baseline: str | None = None
    metrics: pd.DataFrame | None = None
    settings: dict[str, dict] | None = None
    ratings: dict[str, float] | None = None


def validate(graph: Graph, scale: Scale, seed: int, threads: Threads) -> ListValidation:
    seed, by_date = derive_seed(seed, "validation"), can_test_by_date(graph)
    holdout = hide_last(graph, by_date, seed)
    found = _described(graph, holdout, by_date, seed)
    observed, links = holdout.observed, of_some_users(holdout.warm, MOST_USERS, seed)
    tested, hidden = by_user(Histories.of(observed, seed), numbered(graph, links))
    if tested.n_users < FEWEST_USERS:
        return found
    try:
        ranker = train(observed, seed, threads)
    except TooFewRatings:
        return found
    lists = {MODEL: ranker.best_items(tested, DEPTH, Excluded.nothing(tested), threads)[0]}

    def rival(kind: type[Baseline]) -> tuple[np.ndarray, dict]:
        baseline = kind(by_date=by_date, random_state=seed).fit(observed)
        return baseline.score_.best_items(tested, DEPTH), baseline.settings_

    kinds = baselines_for(graph)
    with threadpool_limits(1):  # BLAS rounds differently on more threads
        rivals = dict(zip(kinds, threads.map(rival, [*kinds.values()], "Baselines"), strict=True))
    lists |= {name: own for name, (own, _) in rivals.items()}
    hits = {name: list_hits(hidden, own) for name, own in lists.items()}
    n_items = np.count_nonzero(observed.degrees[graph.n_left :])
    hits[CHANCE] = chance_hits(hidden, n_items - tested.lengths)
    gains = pd.DataFrame({name: normalised_gain(own, hidden) for name, own in hits.items()})
    verdict = Verdict(gains.drop(columns=CHANCE), gains.sub(gains[CHANCE], axis=0))
    errors = None
    if has_ratings(graph, scale):
        predicted = fit_estimates(observed, seed).of(tested, hidden, np.zeros(tested.n_users, bool))
        errors = _rating_errors(graph, observed, links, predicted, scale)
    return found._replace(
        users=tested.n_users,
        hidden=len(hidden),
        outcome=verdict.outcome,
        best_baseline=verdict.best_rival,
        metrics=_metrics(hits, hidden, replace(verdict, values=gains)),
        settings={name: settings for name, (_, settings) in rivals.items()},
        ratings=errors,
    )


def _described(graph: Graph, holdout: Holdout, by_date: bool, seed: int) -> ListValidation:
    """What was hidden, and how much of it no method could have found."""
    (observed, hidden), linked = holdout, holdout.observed.degrees > 0
    of_known = hidden[linked[hidden[:, 0]]]
    unfindable = np.count_nonzero(~linked[of_known[:, 1]]) / max(len(of_known), 1)
    if not by_date:
        ordered = Histories.of(graph, seed).is_timed
        return ListValidation("last_fifth" if ordered else "random_fifth", unfindable=unfindable)
    return ListValidation(
        "last_period",
        period=float(graph.first_times.max() - observed.first_times.max()),
        new_users=float(np.mean(~linked[np.unique(hidden[:, 0])])),
        unfindable=unfindable,
    )


def _metrics(hits: dict[str, np.ndarray], hidden: np.ndarray, verdict: Verdict) -> pd.DataFrame:
    rows = {}
    for name, found in hits.items():
        lead = verdict.lead(name)
        rows[name] = {
            "ndcg_at_10": verdict.values[name].mean(),
            "precision_at_10": found.mean(),
            "recall_at_10": recall(found, hidden).mean(),
            "lead": lead.gain,
            "lead_low": lead.low,
            "lead_high": lead.high,
            "outcome": lead.outcome,
            "beats_chance": verdict.beats_chance(name),
        }
    return pd.DataFrame.from_dict(rows, orient="index")


def _rating_errors(
    graph: Graph, observed: Graph, links: np.ndarray, predicted: np.ndarray, scale: Scale
) -> dict[str, float]:
    assert graph.weights is not None and observed.weights is not None
    truth = graph.weights[find(graph.pairs.keys(links), graph.pairs.keys(graph.edges))]
    (rating, low, high), (users, items) = predicted.T, observed.edges.T
    means = shrunk_means(items, observed.weights, graph.n_nodes)
    offsets = shrunk_means(users, observed.weights - means[items], graph.n_nodes)
    simple = offsets[links[:, 0]] + means[links[:, 1]]
    return {
        "rmse": scale.star * float(np.sqrt(np.mean((truth - rating) ** 2))),
        "baseline_rmse": scale.star * float(np.sqrt(np.mean((truth - simple) ** 2))),
        "interval_coverage": float(((low <= truth) & (truth <= high)).mean()),
    }
