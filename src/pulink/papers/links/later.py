"""Whether the paper's predictions came true: its DrugBank network, against a later release."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from pulink.evaluation.metrics import Ranking
from pulink.evaluation.splits import OBSERVED, TEST, UNLABELED, Splits, make_splits
from pulink.evaluation.verdict import CHANCE, MODEL
from pulink.graph.graph import Graph
from pulink.papers.links.claims import CONTROL, over_plain
from pulink.papers.links.tables import Captioned
from pulink.papers.links.views import Views
from pulink.papers.verdicts import Contest, Judge

TOP = 1000
MEASURES = {
    "top": lambda ranking: ranking.precision_at(TOP),
    "average_precision": Ranking.average_precision,
    "roc_auc": Ranking.roc_auc,
}


def later_splits(
    graph: Graph, later: np.ndarray, kept: np.ndarray, folds: int, seed: int
) -> Splits:
    """Every known link trains. Each unlinked pair of `kept` nodes is tested by one fold.

    So a model never scores a pair that it was taught as unlabeled.
    """
    splits = make_splits(graph, pollution=0, folds=folds, seed=seed)
    roles = np.where(kept[splits.pairs].all(axis=1), splits.roles, np.int8(UNLABELED))
    roles[:, splits.linked] = OBSERVED
    return Splits(splits.pairs, splits.linked | graph.pairs.is_among(splits.pairs, later), roles)


def tested_pairs(splits: Splits) -> np.ndarray:
    """In the order of a file of scores."""
    return np.concatenate([splits.pairs[roles == TEST] for roles in splits.roles])


def rankings(splits: Splits, scores: Mapping[str, np.ndarray]) -> dict[str, Ranking]:
    """One ranking of all folds' pairs for each method, and one for chance."""
    linked = np.concatenate(splits.test_labels())
    scores = {**scores, CHANCE: np.zeros(len(linked))}
    return {method: Ranking(linked, values) for method, values in scores.items()}


def later_table(ranked: Mapping[str, Ranking], views: Views) -> Captioned:
    rows = [
        {"method": method} | {name: measure(ranking) for name, measure in MEASURES.items()}
        for method, ranking in ranked.items()
    ]
    caption = (
        "How the interactions that a later DrugBank (ogbl-ddi) added were ranked among the "
        "unlinked pairs of the paper's network. No method saw the later release. The paper's "
        f"methods use {views.name('embedding')} and {views.name('classifier')}.{views.remark}"
    )
    return pd.DataFrame(rows), caption


def later_claims(ranked: Mapping[str, Ranking], methods: list[str], judge: Judge) -> Captioned:
    """`methods` are the paper's. Jackknife values take the place of folds."""
    runs = pd.concat(
        pd.DataFrame({name: ranking.pseudo_values(measure) for name, measure in MEASURES.items()})
        .assign(method=method, dataset="drugbank")
        .reset_index(names="fold")
        for method, ranking in ranked.items()
    )

    def against(*rivals: str) -> list[Contest]:
        contenders = runs[runs.method.isin(["standard", *rivals])]
        return judge.contests(contenders, "method", "standard", [*MEASURES])

    classical = ranked.keys() - {*methods, MODEL, CHANCE}
    claims = {
        "its predictions came true more often than chance": against(CHANCE),
        "PU learning improves the ranking of later links": (
            over_plain(judge, runs[runs.method.isin(methods)], ["average_precision"])
        ),
        "the model foresees later links better than the classical scores": against(*classical),
    }
    table = judge.table({f"{CONTROL}: {claim}": found for claim, found in claims.items()})
    return table, f"The paper's predictions against a later DrugBank. {judge.rule}"
