"""What summary.json holds, and the verdict in plain words."""

from typing import Any

import numpy as np

from pulink.evaluation.ndcg import DEPTH
from pulink.evaluation.periods import time_unit
from pulink.evaluation.verdict import CHANCE, LEVEL, MODEL
from pulink.graph.graph import Graph
from pulink.predictor.features.similarity import has_node_data
from pulink.recommender.validation import ListValidation
from pulink.reporting.wording import duration, in_words, judgement

METRIC = "ndcg_at_10"


def summarise(graph: Graph, test: ListValidation, rank_by: str | None = None) -> dict[str, Any]:
    """`rank_by` is the simple method that made the lists, if the model did not."""
    users, items = np.split(graph.degrees, [graph.n_left or 0])
    metrics = None if test.metrics is None else test.metrics.to_dict("index")
    hidden = _hidden_in_words(graph, test)
    return {
        "users": int(np.count_nonzero(users)),
        "items": int(np.count_nonzero(items)),
        "ratings": len(graph.edges),
        "notes": list(graph.notes),
        "rank_by": rank_by,
        "verdict": _verdict(graph, test, hidden, rank_by),
        "validation": test._asdict() | {"metrics": metrics, "level": LEVEL, "words": hidden},
    }


def _hidden_in_words(graph: Graph, test: ListValidation) -> str:
    if graph.events is not None and test.period:
        return f"everything chosen in the last {duration(test.period, time_unit(graph.events))}"
    return f"{'the last' if test.test == 'last_fifth' else 'a random'} fifth of each user's items"


def _verdict(graph: Graph, test: ListValidation, hidden: str, rank_by: str | None) -> list[str]:
    if test.metrics is None or test.best_baseline is None:
        return [
            "The lists cannot be checked: too few users have several items. Treat them as guesses."
        ]
    gains, right = test.metrics[METRIC].to_dict(), DEPTH * test.metrics["precision_at_10"]
    judged = judgement(test.outcome, METRIC, gains, test.best_baseline, "these lists")
    if rank_by:
        beat = "beat" if test.metrics.at[rank_by, "beats_chance"] else "did not clearly beat"
        judged = (
            f"These lists go by {in_words(rank_by)}, which {beat} chance. Its {in_words(METRIC)} "
            f"was {gains[rank_by]:.3g}, against {gains[MODEL]:.3g} for the model and "
            f"{gains[test.best_baseline]:.3g} for the best simple method."
        )
    return [
        f"In a test, {right[rank_by or MODEL]:.2g} of a user's {DEPTH} recommendations were right "
        f"on average, where chance gets {right[CHANCE]:.2g}. {judged}",
        f"The test hid {hidden}, and counted a recommendation as right if the user chose that item "
        "for the first time. It asks what users chose, not whether they liked it.",
        *_limits(graph, test),
    ]


def _limits(graph: Graph, test: ListValidation) -> list[str]:
    limits = []
    if test.test == "random_fifth":
        limits.append("With no times to order a user's items, it is not a forecast.")
    if test.test == "last_fifth":
        limits.append(
            "Too few users came back for a test at one date. Every method saw what other users "
            "chose later on, so expect fewer hits in a live service."
        )
    if test.new_users:
        limits.append(
            f"Of the period's users, {test.new_users:.0%} were new and are not in the test. Such "
            "users get what is popular now."
        )
    if has_node_data(graph) and test.outcome == "ahead":
        limits.append(
            "If the node tables hold anything worked out from these ratings, such as an item's "
            "mean, the test flatters the model."
        )
    return [" ".join(limits)] if limits else []
