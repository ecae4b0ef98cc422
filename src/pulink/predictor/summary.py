"""What a run found, as plain data and in plain words."""

from typing import Any

import numpy as np
import pandas as pd

from pulink.predictor.model import LinkPredictor
from pulink.predictor.validation import MODEL, Validation

ERRORS = 3.0  # standard errors, and no fewer: the precisions of edges are not independent
FEWEST_EDGES = 30
DEGREE = "degree_product"


def summarise(model: LinkPredictor, validation: Validation) -> dict[str, Any]:
    graph, missing = model.graph_, model.missing_
    assumed, basis = model.assumed_missing()
    metrics = validation.metrics.round(6).astype(object).where(validation.metrics.notna(), None)
    best = best_classical(validation)
    return {
        "nodes": int(np.count_nonzero(graph.degrees)),
        "isolated": int(np.count_nonzero(graph.degrees == 0)),
        "edges": len(graph.edges),
        "bipartite": graph.n_left is not None,
        "notes": list(graph.notes),
        "seed": model.random_state,
        "verdict": [_on_ranking(validation), _on_missing(model), _on_probabilities(model)],
        "estimated_missing": missing.estimate,
        "estimated_missing_interval": missing.interval,
        "estimated_missing_reason": missing.reason,
        "missing_at_most": missing.at_most,
        "probabilities_assume": {"missing": round(assumed, 1), "basis": basis},
        "validation": {
            "held_out_edges": len(validation.precisions),
            "rounds": validation.rounds,
            "candidates": validation.candidates,
            "all_pairs": validation.all_pairs,
            "candidate_recall": round(validation.candidate_recall, 6),
            MODEL: metrics[MODEL].to_dict(),
            DEGREE: metrics[DEGREE].to_dict(),
            "best_classical": {"name": best, **metrics[best].to_dict()},
        },
    }


def best_classical(validation: Validation) -> str:
    return str(validation.metrics.loc["average_precision"].drop(MODEL).idxmax())


def in_words(name: str) -> str:
    return {"adamic_adar": "Adamic-Adar", "jaccard": "Jaccard", "roc_auc": "ROC AUC"}.get(
        name, name.replace("_", " ")
    )


def _is_positive(gains: pd.Series) -> bool:
    return bool(gains.mean() > ERRORS * gains.sem())


def _on_ranking(validation: Validation) -> str:
    precisions, best = validation.precisions, best_classical(validation)
    ours, rival = precisions[MODEL], in_words(best)

    def against(name: str) -> str:
        averages = validation.metrics.loc["average_precision"]
        return f"average precision {averages[MODEL]:.3g} against {averages[name]:.3g}"

    if len(ours) < FEWEST_EDGES:
        return f"With {len(ours)} edges the ranking cannot be checked. Do not rely on it."
    if _is_positive(precisions[best] - ours):
        return f"On hidden edges the model did worse than {rival} ({against(best)}): prefer that."
    if not _is_positive(validation.wins[MODEL] - 0.5):
        return (
            f"The model was not clearly better than chance on {len(ours):,} hidden edges. "
            "Do not rely on this ranking."
        )
    if not _is_positive(ours - precisions[DEGREE]):
        return (
            f"Degree alone finds hidden edges about as well as the model ({against(DEGREE)}), "
            "so the ranking may say little more than which nodes have many links."
        )
    if not _is_positive(ours - precisions[best]):
        return (
            f"The model finds hidden edges better than degree alone, and about as well as {rival} "
            f"({against(best)})."
        )
    return (
        f"The model finds hidden edges better than every classical score ({against(best)} for "
        f"{rival}, the best of them)."
    )


def _on_missing(model: LinkPredictor) -> str:
    estimate, interval, at_most, reason = model.missing_
    if interval is None:
        return (
            f"The number of missing links cannot be estimated: {reason}. If links go missing at "
            f"random, it is at most {at_most:,}."
        )
    return (
        f"About {estimate:,} links are missing ({interval[0]:,} to {interval[1]:,}), if links go "
        "missing at random and the pairs that look most like links all are links."
    )


def _on_probabilities(model: LinkPredictor) -> str:
    assumed, basis = model.assumed_missing()
    if basis == "estimated":
        return "The probabilities rest on a figure a little under that estimate."
    share = assumed / (assumed + len(model.graph_.edges))
    premise = f"The probabilities assume that {100 * share:.2g}% of all links are missing"
    if basis == "cautious":
        return f"{premise}, which is a cautious guess. If you know the share, pass --missing-share."
    if assumed > model.missing_.at_most:
        return f"{premise}, as you gave. That is more than the data allow, so they are too high."
    return f"{premise}, as you gave."
