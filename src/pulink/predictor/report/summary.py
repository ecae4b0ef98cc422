"""What a run found, as the plain data of summary.json."""

from functools import reduce
from typing import Any

import numpy as np
import pandas as pd

from pulink.evaluation.holdouts import HORIZON
from pulink.evaluation.metrics import Ranking
from pulink.evaluation.verdict import CHANCE, DEGREE, LEVEL, MODEL
from pulink.graph.kinds import described, kinds_of_data, without
from pulink.predictor.model import LinkPredictor
from pulink.predictor.report.verdict import Facts, on_probabilities, paragraphs
from pulink.predictor.validation.calibration import cross_validated, reliability
from pulink.predictor.validation.missing import Missing
from pulink.predictor.validation.results import NodeValidation, Validation
from pulink.reporting.wording import duration


def summarise(
    model: LinkPredictor, validation: Validation, later: Validation | None = None
) -> Facts:
    graph, basis, new = model.graph_, model.basis_, model.graph_.degrees == 0
    dated = graph.events is not None and graph.events.dated
    missing = model.missing_ if model.missing_share == "estimate" else Missing(None, None)
    facts = _plain(
        {
            "nodes": np.sum(~new),
            "isolated": np.sum(new),
            "described_new_nodes": np.sum(new & described(reduce(without, model.ignored_, graph))),
            "edges": len(graph.edges),
            "bipartite": graph.n_left is not None,
            "directed": graph.directed,
            "data": kinds_of_data(graph),
            "ignored_data": model.ignored_,
            "notes": graph.notes,
            "seed": model.random_state,
            "missing_share": model.missing_share,
            "estimated_missing": missing.estimate,
            "estimated_missing_interval": missing.interval,
            "estimated_missing_reason": missing.reason,
            "probabilities_assume": basis and {"basis": basis.name, "missing": basis.missing},
            "tested": _of_tested(model),
            "validation": _of_test(validation, dated),
            "later": later and _of_test(later, dated),
        }
    )
    if basis:
        facts["probabilities_assume"]["meaning"] = on_probabilities(facts)
    return {"verdict": paragraphs(facts), **facts}


def _of_test(found: Validation, dated: bool) -> Facts:
    metrics, best = found.metrics, found.verdict.best_rival if found.rounds else None
    shown = found.curves[list(dict.fromkeys([MODEL, best, DEGREE]))] if best else None
    added = {kind: found.added_by(kind) for kind in found.without}
    return {
        "test": found.test,
        "outcome": found.outcome,
        "unchecked_reason": found.obstacle,
        "level": LEVEL,
        "horizon": HORIZON,
        "held_out_edges": found.held_out,
        "cold_edges": found.cold,
        "rounds": len(found.rounds),
        "candidates": found.candidates,
        "all_pairs": found.all_pairs,
        "candidate_recall": found.candidate_recall,
        "chance": best and found.chance,
        "period": found.period and {"length": found.period, "words": duration(found.period, dated)},
        MODEL: dict(metrics[MODEL]),
        DEGREE: dict(metrics[DEGREE]),
        "best_classical": {"name": best, **metrics[best or DEGREE]},
        "baselines": metrics.drop(columns=MODEL).to_dict() if best else {},
        "lead": best and found.verdict.lead(best)._asdict(),
        "curves": None if shown is None else shown.reset_index(names="recall").to_dict("list"),
        "calibration": None if found.calibration is None else _of_bins(found.calibration),
        "claimed": found.claimed,
        "added": {
            kind: {"without": metrics.at["average_precision", MODEL] - gain.gain}
            | {**gain._asdict(), "outcome": gain.outcome}
            for kind, gain in added.items()
        },
        "by_node": found.by_node and _of_nodes(found.by_node),
        "new_nodes": found.new_nodes and _of_nodes(found.new_nodes),
        "notes": found.notes,
    }


def _of_nodes(found: NodeValidation) -> Facts:
    metrics, best = found.metrics, found.verdict.best_rival
    return {
        "nodes": found.nodes,
        "outcome": found.verdict.outcome,
        **{name: dict(metrics[name]) for name in (MODEL, DEGREE, CHANCE)},
        "best_classical": {"name": best, **metrics[best]},
        "lead": found.verdict.lead(best)._asdict(),
    }


def _of_tested(model: LinkPredictor) -> Facts | None:
    if model.tested_ is None:
        return None
    pairs, positive = model.tested_
    scores = model.score_pairs(pairs)
    probabilities = cross_validated(scores, positive, model.random_state)
    bins = reliability(probabilities, positive, np.ones(len(pairs)))
    return {
        "pairs": len(pairs),
        "positive": positive.sum(),
        "roc_auc": Ranking(positive, scores).roc_auc(),
        "calibration_error": (bins["predicted"] - bins["found"]).abs().sum() / len(pairs),
        "calibration": _of_bins(bins),
        "notes": model.tested_notes_,
    }


def _of_bins(bins: pd.DataFrame) -> list[Facts]:
    return [
        {"pairs": round(pairs), "predicted": predicted / pairs, "found": found / pairs}
        for pairs, predicted, found in bins.itertuples(index=False)
    ]


def _plain(value: Any) -> Any:
    """As JSON holds it: Python's own types, six significant digits, and None for NaN."""
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, float | np.floating):
        return float(f"{value:.6g}") if np.isfinite(value) else None
    return value.item() if isinstance(value, np.generic) else value
