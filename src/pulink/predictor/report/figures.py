"""The figures of one test, as the plain data of summary.json."""

from dataclasses import replace

import numpy as np
import pandas as pd

from pulink.evaluation.holdouts import HORIZON
from pulink.evaluation.metrics import Ranking
from pulink.evaluation.periods import time_unit
from pulink.evaluation.verdict import CHANCE, DEGREE, LEVEL, MODEL, Verdict
from pulink.graph.data import Events
from pulink.io.tables.times import format_time
from pulink.predictor.model import LinkPredictor
from pulink.predictor.report.checks import Facts
from pulink.predictor.validation.calibration import cross_validated, reliability
from pulink.predictor.validation.results import Effect, NodeValidation, Validation
from pulink.reporting.wording import duration


def of_test(found: Validation, events: Events | None, rank_by: str | None) -> Facts:
    metrics, best = found.metrics, found.verdict.best_rival if found.rounds else None
    shown = found.curves.filter(dict.fromkeys([MODEL, best, DEGREE])) if best else None
    return {
        "test": found.test,
        "hiding": found.hiding,
        "outcome": found.outcome,
        "unchecked_reason": found.obstacle,
        "level": LEVEL,
        "hidden_share": HORIZON,
        "held_out_edges": found.held_out,
        "cold_edges": found.cold,
        "rounds": len(found.rounds),
        "candidates": found.candidates,
        "all_pairs": found.all_pairs,
        "candidate_recall": found.candidate_recall,
        "chance": best and found.chance,
        "period": _of_period(found.period, events) if found.period and events else None,
        MODEL: dict(metrics[MODEL]),
        DEGREE: dict(metrics[DEGREE]) if DEGREE in metrics else None,
        "best_classical": {"name": best, **metrics[best or DEGREE]},
        "baselines": metrics.drop(columns=MODEL).to_dict() if best else {},
        "lead": best and found.verdict.lead(best)._asdict(),
        "rank_by": best and _of_simple_score(found.verdict, rank_by),
        "curves": None if shown is None else shown.reset_index(names="recall").to_dict("list"),
        "calibration": None if found.calibration is None else _of_bins(found.calibration),
        "claimed": dict(pd.DataFrame(found.promised).mean(axis=1)) or None,
        "periods": _of_periods(found, best, events) if best and events else [],
        "added": _of_effects(found.added),
        "relations": _of_effects(found.relations),
        "with_related": found.with_related,
        "by_node": found.by_node and _of_nodes(found.by_node, rank_by),
        "new_nodes": found.new_nodes and _of_nodes(found.new_nodes, rank_by),
        "forecast": found.forecast and of_test(found.forecast, events, None),
        "notes": found.notes,
    }


def _of_period(length: float, events: Events) -> Facts:
    return {"length": length, "words": duration(length, time_unit(events))}


def _of_periods(found: Validation, best: str, events: Events) -> list[Facts]:
    """The precision at 100 in each period, earliest first."""
    return [
        {
            "after": format_time(start, events.dated),
            MODEL: found.rounds[number][MODEL].precision_at(100),
            "best_classical": found.rounds[number][best].precision_at(100),
            "promised": found.promised.get(number, {}).get("precision_at_100"),
        }
        for number, start in enumerate(found.starts)
    ][::-1]


def _of_effects(effects: dict[str, Effect]) -> Facts:
    return {
        name: {"without": without, **gain._asdict(), "outcome": gain.outcome}
        for name, (without, gain) in effects.items()
    }


def _of_nodes(found: NodeValidation, rank_by: str | None) -> Facts:
    metrics, best = found.metrics, found.verdict.best_rival
    return {
        "nodes": found.nodes,
        "outcome": found.verdict.outcome,
        **{name: dict(metrics[name]) for name in (MODEL, DEGREE, CHANCE)},
        "best_classical": {"name": best, **metrics[best]},
        "baselines": metrics.drop(columns=[MODEL, CHANCE]).to_dict(),
        "lead": found.verdict.lead(best)._asdict(),
        "relations": _of_effects(found.relations),
        "rank_by": _of_simple_score(found.verdict, rank_by),
    }


def _of_simple_score(verdict: Verdict, name: str | None) -> Facts | None:
    """How the score by which the user lists fared against chance, and then against the model."""
    if name is None or name not in verdict.values:
        return None
    lead = replace(verdict, model=name).lead(MODEL).outcome
    return {"name": name, "outcome": lead if verdict.beats_chance(name) else "unreliable"}


def of_tested(model: LinkPredictor) -> Facts | None:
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
