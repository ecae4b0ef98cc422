"""How well the recommender foresees each user's last fifth, beside chance and simple methods."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn.metrics import root_mean_squared_error
from threadpoolctl import threadpool_limits

from pulink.evaluation.ndcg import DEPTH, list_hits, normalised_gain
from pulink.evaluation.per_user import hide_latest, of_some_users
from pulink.evaluation.verdict import CHANCE, MODEL, Outcome, Verdict
from pulink.graph.graph import Graph
from pulink.graph.pairs import find
from pulink.recommender.baselines import EASE, Baseline, Popularity, RecentEASE, SimilarItems
from pulink.recommender.estimates import RatingEstimates
from pulink.recommender.histories import Histories, shrunk_means
from pulink.recommender.ranking import ItemRanker, TooFewRatings
from pulink.seeds import derive_seed
from pulink.threads import Threads

BASELINES = {"popularity": Popularity, "similar_items": SimilarItems, "ease": EASE}
FEWEST_USERS, MOST_USERS = 20, 10_000


class ListValidation(NamedTuple):
    """The result of one test. With too few ratings for one, `metrics` is None.

    Attributes:
        by_time: Whether each user's latest ratings were hidden, and not random ones.
        users: How many users were tested.
        hidden: How many of their ratings were to be found.
        unfindable: The share of hidden ratings that was left out, as their item had no other.
        metrics: A row for each method: its NDCG, precision and recall at 10. `lead` is pulink's
            NDCG less the row's, with an interval, and `outcome` says how pulink fared.
        settings: What each baseline chose on the ratings that were not hidden.
        ratings: The error of the predicted ratings, that of `baseline_rmse` from the means of users
            and items, and the share of ratings within their intervals.
        outcome: What the test lets one say of pulink, beside chance and `best_baseline`.
    """

    by_time: bool
    users: int = 0
    hidden: int = 0
    unfindable: float = 0.0
    metrics: pd.DataFrame | None = None
    settings: dict[str, dict] | None = None
    ratings: dict[str, float] | None = None
    outcome: Outcome = "unchecked"
    best_baseline: str | None = None


def validate(graph: Graph, unit: float, seed: int, threads: Threads) -> ListValidation:
    """`unit` is the size of 1 in the graph's weights, on the scale that errors are given in."""
    seed = derive_seed(seed, "validation")
    holdout, by_time = hide_latest(graph, seed), Histories(graph, seed).is_timed
    observed, hidden = holdout.observed, of_some_users(holdout.warm, MOST_USERS, seed)
    users = np.unique(hidden[:, 0])
    if len(users) < FEWEST_USERS:
        return ListValidation(by_time)
    try:
        lists = {MODEL: ItemRanker(observed, seed, threads).best_items(users, DEPTH)[0]}
    except TooFewRatings:
        return ListValidation(by_time)

    def rival(kind: type[Baseline]) -> tuple[np.ndarray, dict]:
        model = kind(random_state=seed).fit(observed)
        return model.best_items(users, DEPTH), model.settings_

    kinds = BASELINES | ({"recent_ease": RecentEASE} if by_time else {})
    with threadpool_limits(1):  # BLAS rounds differently on more threads
        rivals = dict(zip(kinds, threads.map(rival, [*kinds.values()], "Baselines"), strict=True))
    lists |= {name: found for name, (found, _) in rivals.items()}
    hits = {name: list_hits(hidden, found) for name, found in lists.items()}
    hits[CHANCE] = _chance_hits(observed, hidden)
    gains = pd.DataFrame({name: normalised_gain(found, hidden) for name, found in hits.items()})
    verdict = Verdict(gains.drop(columns=CHANCE), gains.sub(gains[CHANCE], axis=0))
    return ListValidation(
        by_time,
        len(users),
        len(hidden),
        float(1 - holdout.is_warm(holdout.hidden).mean()),
        _metrics(hits, hidden, replace(verdict, values=gains)),
        {name: settings for name, (_, settings) in rivals.items()},
        None if graph.weights is None else _rating_errors(graph, observed, hidden, unit, seed),
        verdict.outcome,
        verdict.best_rival,
    )


def _chance_hits(observed: Graph, hidden: np.ndarray) -> np.ndarray:
    """What `list_hits` gives on average for lists in random order."""
    users, counts = np.unique(hidden[:, 0], return_counts=True)
    choices = np.count_nonzero(observed.degrees[observed.n_left :]) - observed.degrees[users]
    return (counts / choices)[:, None] * (np.arange(DEPTH) < choices[:, None])


def _metrics(hits: dict[str, np.ndarray], hidden: np.ndarray, verdict: Verdict) -> pd.DataFrame:
    counts = np.unique(hidden[:, 0], return_counts=True)[1]
    rows = {}
    for name, found in hits.items():
        lead = verdict.lead(name)
        rows[name] = {
            "ndcg_at_10": verdict.values[name].mean(),
            "precision_at_10": found.mean(),
            "recall_at_10": (found.sum(axis=1) / counts).mean(),
            "lead": lead.gain,
            "lead_low": lead.low,
            "lead_high": lead.high,
            "outcome": lead.outcome,
            "beats_chance": verdict.beats_chance(name),
        }
    return pd.DataFrame.from_dict(rows, orient="index")


def _rating_errors(
    graph: Graph, observed: Graph, hidden: np.ndarray, unit: float, seed: int
) -> dict[str, float]:
    assert graph.weights is not None and observed.weights is not None
    truth = graph.weights[find(graph.pairs.keys(hidden), graph.pairs.keys(graph.edges))]
    predicted, low, high = RatingEstimates(observed, seed).of(hidden).to_numpy().T
    users, items = observed.edges.T
    means = shrunk_means(items, observed.weights, graph.n_nodes)
    offsets = shrunk_means(users, observed.weights - means[items], graph.n_nodes)
    simple = offsets[hidden[:, 0]] + means[hidden[:, 1]]
    return {
        "rmse": unit * root_mean_squared_error(truth, predicted),
        "baseline_rmse": unit * root_mean_squared_error(truth, simple),
        "interval_coverage": float(((low <= truth) & (truth <= high)).mean()),
    }
