"""What a run found, as the plain data of summary.json."""

from typing import Any, get_args

import numpy as np
import pandas as pd

from pulink.errors import InputError
from pulink.graph.graph import Graph
from pulink.graph.kinds import described, kinds_of_data, without
from pulink.predictor.known.checks import Planting
from pulink.predictor.known.listing import LOG_ODDS
from pulink.predictor.model import LinkPredictor
from pulink.predictor.ranking.evidence import listed_pairs
from pulink.predictor.report.checks import TEST_KEYS, Facts, main_check
from pulink.predictor.report.figures import of_test, of_tested
from pulink.predictor.report.premises import on_probabilities
from pulink.predictor.report.verdict import paragraphs
from pulink.predictor.request import Request
from pulink.predictor.validation.missing import Missing
from pulink.predictor.validation.results import Validation


def check_list(
    model: LinkPredictor,
    request: Request,
    links: pd.DataFrame,
    later: Any = None,
    backtest: int | None = None,
) -> Facts:
    """Test the model on the question that `links` answer, and summarise."""
    if request.doubtful:
        return summarise(
            model, *map(model.validate_doubts, get_args(Planting)), links=links, request=request
        )
    question: dict[str, Any] = {
        "by_node": bool(request.per_node),
        "ids": request.for_ or None,
        "side": request.side,
        "incoming": bool(request.incoming),
    }
    tests = [model.validate(backtest=backtest, **question)]
    tests += [model.check_later(later, **question)] if later else []
    tests += [model.validate_repeats(backtest=backtest)] if request.repeats else []
    return summarise(model, *tests, links=links, request=request)


def summarise(
    model: LinkPredictor,
    *tests: Validation,
    links: pd.DataFrame | None = None,
    request: Request | None = None,
) -> Facts:
    """The verdict is about the rows of `links`, which answer `request`: by default, the top."""
    graph, request = model.graph_, request or Request()
    known = described(without(graph, *model.ignored_))
    rows = _of_rows(request.links(model) if links is None else links, request, graph, known)
    by_key = {
        found.test if found.test in TEST_KEYS else "validation": of_test(
            found, graph.events, request.rank_by
        )
        for found in tests
    }
    facts = _plain(
        _of_network(model, known)
        | {"seed": model.random_state, "horizon": model.horizon, "rows": rows}
        | _of_premises(model, request)
        | {key: by_key.get(key) for key in TEST_KEYS}
    )
    said = paragraphs(facts)
    if rows["with_probability"]:
        facts["probabilities_assume"]["meaning"] = on_probabilities(facts)
    else:
        facts["probabilities_assume"] = None
    main = main_check(facts)
    return {"verdict": said, "outcome": main.outcome if main else "unchecked", **facts}


def _of_network(model: LinkPredictor, known: np.ndarray) -> Facts:
    graph, new, used = model.graph_, model.graph_.degrees == 0, model.used_relations_
    reciprocity = graph.pairs.is_link(graph.edges[:, ::-1]).mean() if graph.directed else None
    relations = graph.related.relations if graph.related else ()
    return {
        "nodes": np.sum(~new),
        "isolated": np.sum(new),
        "described_new_nodes": np.sum(new & known),
        "edges": len(graph.edges),
        "only_links": np.sum((graph.degrees[graph.edges] == 1).any(axis=1)),
        "bipartite": graph.n_left is not None,
        "directed": graph.directed,
        "reciprocity": reciprocity,
        "data": kinds_of_data(graph),
        "ignored_data": model.ignored_,
        "derived_data": [{**one._asdict(), "sentence": str(one)} for one in model.derived_],
        "related": {one.name: one.name in used for one in relations},
        "notes": graph.notes,
    }


def _of_premises(model: LinkPredictor, request: Request) -> Facts:
    basis = model.basis_ or (LOG_ODDS if request.repeats else None)
    missing = model.missing_ if model.missing_share == "estimate" else Missing(None, None)
    return {
        "missing_share": model.missing_share,
        "estimated_missing": missing.estimate,
        "estimated_missing_interval": missing.interval,
        "estimated_missing_reason": missing.reason,
        "probabilities_assume": basis and {"basis": basis.name, "missing": basis.missing},
        "tested": of_tested(model),
    }


def _of_rows(links: pd.DataFrame, request: Request, graph: Graph, known: np.ndarray) -> Facts:
    """What was asked, and how many rows each `Group` has."""
    if links.empty and request.doubtful:
        raise InputError("no link can be judged: each is the only link of one of its nodes")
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
    repeats = scored["repeat"].sum() if request.repeats else 0
    return {
        "question": "per_node" if per_node else "pairs" if "status" in links else "top",
        "with_repeats": bool(request.repeats),
        "incoming": bool(request.incoming),
        "cap": request.cap,
        "rank_by": request.rank_by,
        "listed": len(links),
        "linked": 0 if request.doubtful else np.sum(~new) - repeats,
        "repeats": repeats,
        "doubtful": len(links) if request.doubtful else 0,
        "new": new.sum() - blank,
        "blank": blank,
        "new_partners": np.sum(bare.any(axis=1) & ~new),
        "with_probability": links["probability"].notna().sum(),
    }


def _plain(value: Any) -> Any:
    """As JSON holds it: Python's own types, six significant digits, and None for NaN."""
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, float | np.floating):
        return float(f"{value:.6g}") if np.isfinite(value) else None
    return value.item() if isinstance(value, np.generic) else value
