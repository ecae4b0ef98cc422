"""What a run found, as the plain data of summary.json."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from pulink.errors import InputError
from pulink.evaluation.holdouts import HORIZON
from pulink.evaluation.metrics import Ranking
from pulink.evaluation.periods import time_unit
from pulink.evaluation.verdict import CHANCE, DEGREE, LEVEL, MODEL, Verdict
from pulink.graph.data import Events
from pulink.graph.graph import Graph
from pulink.graph.kinds import described, kinds_of_data, without
from pulink.io.tables.times import format_time
from pulink.predictor.model import LinkPredictor
from pulink.predictor.ranking.evidence import listed_pairs
from pulink.predictor.report.checks import Facts, main_check
from pulink.predictor.report.premises import on_probabilities
from pulink.predictor.report.verdict import paragraphs
from pulink.predictor.request import Request
from pulink.predictor.validation.calibration import cross_validated, reliability
from pulink.predictor.validation.missing import Missing
from pulink.predictor.validation.results import Effect, NodeValidation, Validation
from pulink.reporting.wording import duration


def check_list(
    model: LinkPredictor,
    request: Request,
    links: pd.DataFrame,
    later: Any = None,
    backtest: int | None = None,
) -> Facts:
    """Test the model on the question that `links` answer, and summarise."""
    question = {
        "by_node": bool(request.per_node),
        "ids": request.for_ or None,
        "side": request.side,
        "incoming": bool(request.incoming),
    }
    checks = [
        model.validate(backtest=backtest, **question),
        later and model.check_later(later, **question),
    ]
    return summarise(model, *checks, links=links, request=request)


def summarise(
    model: LinkPredictor,
    validation: Validation,
    later: Validation | None = None,
    *,
    links: pd.DataFrame | None = None,
    request: Request | None = None,
) -> Facts:
    """The verdict is about the rows of `links`, which answer `request`: by default, the top."""
    graph, basis, new = model.graph_, model.basis_, model.graph_.degrees == 0
    known = described(without(graph, *model.ignored_))
    used = model.used_relations_
    missing = model.missing_ if model.missing_share == "estimate" else Missing(None, None)
    request = request or Request()
    rows = _of_rows(request.links(model) if links is None else links, request, graph, known)
    facts = _plain(
        {
            "nodes": np.sum(~new),
            "isolated": np.sum(new),
            "described_new_nodes": np.sum(new & known),
            "edges": len(graph.edges),
            "bipartite": graph.n_left is not None,
            "directed": graph.directed,
            "reciprocity": graph.pairs.is_link(graph.edges[:, ::-1]).mean()
            if graph.directed
            else None,
            "data": kinds_of_data(graph),
            "ignored_data": model.ignored_,
            "related": {one.name: one.name in used for one in graph.related.relations}
            if graph.related
            else {},
            "derived_data": [{**one._asdict(), "sentence": str(one)} for one in model.derived_],
            "notes": graph.notes,
            "seed": model.random_state,
            "rows": rows,
            "horizon": model.horizon,
            "missing_share": model.missing_share,
            "estimated_missing": missing.estimate,
            "estimated_missing_interval": missing.interval,
            "estimated_missing_reason": missing.reason,
            "probabilities_assume": basis and {"basis": basis.name, "missing": basis.missing},
            "tested": _of_tested(model),
            "validation": _of_test(validation, graph.events, request.rank_by),
            "later": later and _of_test(later, graph.events, request.rank_by),
        }
    )
    said = paragraphs(facts)
    if basis and rows["with_probability"]:
        facts["probabilities_assume"]["meaning"] = on_probabilities(facts)
    else:
        facts["probabilities_assume"] = None
    main = main_check(facts)
    return {"verdict": said, "outcome": main.outcome if main else "unchecked", **facts}


def _of_rows(links: pd.DataFrame, request: Request, graph: Graph, known: np.ndarray) -> Facts:
    """How many rows are about nodes that have links, about new nodes, and about blank ones."""
    if links.empty:
        raise InputError(
            "there is nothing to list: every pair that you ask about is already linked, tested or "
            "known not to be a link, or has a node without any link"
        )
    scored = links[links["score"].notna()]
    bare = (scored[["source_degree", "target_degree"]] == 0).to_numpy(bool)
    per_node = request.for_ or request.per_node
    ends = [int(bool(request.incoming))] if per_node else [0, 1]  # a node's list is about that node
    new = bare[:, ends].any(axis=1)
    blank = (bare[new] & ~known[listed_pairs(graph, scored[new])])[:, ends].any(axis=1).sum()
    return {
        "question": "per_node" if per_node else "pairs" if "status" in links else "top",
        "incoming": bool(request.incoming),
        "cap": request.cap,
        "rank_by": request.rank_by,
        "listed": len(links),
        "linked": np.sum(~new),
        "new": new.sum() - blank,
        "blank": blank,
        "new_partners": np.sum(bare.any(axis=1) & ~new),
        "with_probability": links["probability"].notna().sum(),
    }


def _of_test(found: Validation, events: Events | None, rank_by: str | None) -> Facts:
    metrics, best = found.metrics, found.verdict.best_rival if found.rounds else None
    shown = found.curves[list(dict.fromkeys([MODEL, best, DEGREE]))] if best else None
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
        DEGREE: dict(metrics[DEGREE]),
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
        "forecast": found.forecast and _of_test(found.forecast, events, None),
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
    if name is None:
        return None
    lead = replace(verdict, model=name).lead(MODEL).outcome
    return {"name": name, "outcome": lead if verdict.beats_chance(name) else "unreliable"}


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
