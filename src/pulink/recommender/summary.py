"""What summary.json holds, and the verdict in plain words."""

from typing import Any

import numpy as np

from pulink.evaluation.verdict import CHANCE, MODEL
from pulink.graph.graph import Graph
from pulink.recommender.metrics import DEPTH
from pulink.recommender.validation import Validation

TITLES = {
    MODEL: "pulink",
    "popularity": "popularity",
    "similar_items": "similar items",
    "ease": "EASE",
    "recent_ease": "EASE on recent items",
    CHANCE: "chance",
}


def summarise(graph: Graph, validation: Validation) -> dict[str, Any]:
    users, items = np.split(graph.degrees, [graph.n_left])  # type: ignore[list-item]
    metrics = None if validation.metrics is None else validation.metrics.to_dict("index")
    return {
        "users": int(np.count_nonzero(users)),
        "items": int(np.count_nonzero(items)),
        "ratings": len(graph.edges),
        "notes": list(graph.notes),
        "verdict": _verdict(validation.by_time, metrics),
        "validation": validation._asdict() | {"metrics": metrics},
    }


def _verdict(by_time: bool, metrics: dict[str, dict[str, Any]] | None) -> list[str]:
    if metrics is None:
        return [
            "The lists cannot be checked: too few users have several items. Treat them as guesses."
        ]
    rivals = [name for name in metrics if name not in (MODEL, CHANCE)]
    best = max(rivals, key=lambda name: metrics[name]["ndcg_at_10"])
    ours, rival, title = metrics[MODEL], metrics[best], TITLES[best]

    def right(name: str) -> str:
        return f"{DEPTH * metrics[name]['precision_at_10']:.2g}"

    if rival["outcome"] == "behind" and rival["beats_chance"]:
        judgement = f"pulink is behind that method, so prefer {title} on this data."
    elif not ours["beats_chance"]:
        judgement = "pulink did no better than chance, so do not rely on these lists."
    elif rival["outcome"] == "ahead":
        judgement = "pulink is ahead of that method by more than the noise of the test."
    else:
        judgement = "pulink beat chance, but the test cannot tell it from that method."
    fifth = "the last fifth" if by_time else "a random fifth"
    return [
        f"In a test, {right(MODEL)} of a user's {DEPTH} recommendations were right on average.",
        f"The test hid {fifth} of each user's items, and counted a recommendation as right if it "
        f"was one of them. Chance gets {right(CHANCE)} right, and the best simple method, {title}, "
        f"gets {right(best)}. {judgement}",
        "The test asks which items users chose, not whether they liked them."
        + ("" if by_time else " With no times to order them, it is not a forecast."),
    ]
