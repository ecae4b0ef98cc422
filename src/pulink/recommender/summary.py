"""What summary.json holds, and the verdict in plain words."""

from typing import Any

import numpy as np

from pulink.evaluation.ndcg import DEPTH
from pulink.evaluation.verdict import CHANCE, LEVEL, MODEL
from pulink.graph.graph import Graph
from pulink.recommender.validation import ListValidation
from pulink.reporting.wording import in_words

JUDGEMENTS = {
    "behind": "pulink is behind that method, so prefer {rival} on this data.",
    "chance": "Every method did no better than chance, so do not rely on these lists.",
    "unreliable": "pulink did no better than chance, so do not rely on these lists.",
    "ahead": "pulink is ahead of that method by more than the noise of the test.",
    "level": "pulink beat chance, but the test cannot tell it from that method.",
}


def summarise(graph: Graph, validation: ListValidation) -> dict[str, Any]:
    users, items = np.split(graph.degrees, [graph.n_left])  # type: ignore[list-item]
    metrics = None if validation.metrics is None else validation.metrics.to_dict("index")
    return {
        "users": int(np.count_nonzero(users)),
        "items": int(np.count_nonzero(items)),
        "ratings": len(graph.edges),
        "notes": list(graph.notes),
        "verdict": _verdict(validation),
        "validation": validation._asdict() | {"metrics": metrics, "level": LEVEL},
    }


def _verdict(test: ListValidation) -> list[str]:
    by_time, metrics, best = test.by_time, test.metrics, test.best_baseline
    if metrics is None or best is None:
        return [
            "The lists cannot be checked: too few users have several items. Treat them as guesses."
        ]
    title = in_words(best)

    def right(name: str) -> str:
        return f"{DEPTH * metrics.at[name, 'precision_at_10']:.2g}"

    judgement = JUDGEMENTS[test.outcome].format(rival=title)
    fifth = "the last fifth" if by_time else "a random fifth"
    return [
        f"In a test, {right(MODEL)} of a user's {DEPTH} recommendations were right on average.",
        f"The test hid {fifth} of each user's items, and counted a recommendation as right if it "
        f"was one of them. Chance gets {right(CHANCE)} right, and the best simple method, {title}, "
        f"gets {right(best)}. {judgement}",
        "The test asks which items users chose, not whether they liked them."
        + ("" if by_time else " With no times to order them, it is not a forecast."),
    ]
