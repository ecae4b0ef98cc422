"""How well the model finds edges that were hidden from it, beside the classical scores."""

from math import ceil
from typing import NamedTuple

import numpy as np
import pandas as pd

from pulink.graph.baselines import classical_scores
from pulink.graph.graph import Graph
from pulink.predictor.candidates import candidate_pairs
from pulink.predictor.crossfit import CrossFit
from pulink.predictor.metrics import edge_precisions, edge_wins, precision_at
from pulink.seeds import derive_seed
from pulink.threads import Threads

MODEL = "pulink"
FOLDS = 10
ENOUGH_EDGES = 300  # a small network is validated on several folds, to hide this many in all
DEPTHS = (10, 100, 1000)
NON_EDGES = 200_000  # sampled for ROC AUC
CHANCES = np.array([0, 0.01, 0.03, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1])


class Validation(NamedTuple):
    """Every table has a column for the model and for each classical score, except `calibration`."""

    rounds: int
    candidates: int  # in a round
    all_pairs: bool  # whether every unlinked pair was a candidate
    candidate_recall: float  # the share of the hidden edges among the candidates
    metrics: pd.DataFrame  # a row for each metric; a precision deeper than the ranking is NaN
    precisions: pd.DataFrame  # a row for each hidden edge: the precision down to its rank
    wins: pd.DataFrame  # a row for each hidden edge: the share of non-edges that it beats
    curves: pd.DataFrame  # precision, indexed by recall
    calibration: pd.DataFrame  # for bins of probability: pairs, predicted and found


def validate(graph: Graph, seed: int, threads: Threads) -> Validation:
    m, rng = len(graph.edges), np.random.default_rng(derive_seed(seed, "validation"))
    folds = np.array_split(rng.permutation(m), min(FOLDS, m))[: ceil(FOLDS * ENOUGH_EDGES / m)]
    non_edges = graph.pairs.sample(NON_EDGES, rng)
    rounds = [
        _round(graph, fold, non_edges, derive_seed(seed, "validation", i), threads)
        for i, fold in enumerate(folds)
    ]

    def stacked(table: str) -> pd.DataFrame:
        return pd.concat([getattr(one, table) for one in rounds])

    return Validation(
        rounds=len(rounds),
        candidates=rounds[0].candidates,
        all_pairs=all(one.all_pairs for one in rounds),
        candidate_recall=float(np.mean([one.candidate_recall for one in rounds])),
        metrics=stacked("metrics").groupby(level=0, sort=False).mean(),
        precisions=stacked("precisions").reset_index(drop=True),
        wins=stacked("wins").reset_index(drop=True),
        curves=stacked("curves").groupby(level=0).mean(),
        calibration=stacked("calibration").groupby(level=0).sum().query("pairs > 0"),
    )


def _round(
    graph: Graph, fold: np.ndarray, non_edges: np.ndarray, seed: int, threads: Threads
) -> Validation:
    hidden, rest = graph.edges[fold], graph.with_edges(np.delete(graph.edges, fold, axis=0))
    model, candidates = CrossFit(rest, seed, threads), candidate_pairs(rest, threads)
    linked = graph.adjacency[candidates[:, 0], candidates[:, 1]] > 0
    found = rest.with_edges(candidates[linked]).adjacency[hidden[:, 0], hidden[:, 1]] > 0
    pairs = np.concatenate([candidates, hidden, non_edges])
    scores = {MODEL: model.score(pairs), **classical_scores(rest, pairs)}

    precisions, wins, metrics, curves = {}, {}, {}, {}
    recalls = np.linspace(0, 1, 101)[1:]
    for name, values in scores.items():
        ranked, of_hidden, of_non_edges = np.split(values, np.cumsum([len(linked), len(fold)]))
        ranked, hits = np.sort(ranked), of_hidden[found]
        precisions[name] = np.zeros(len(fold))  # an edge that is no candidate is never reached
        precisions[name][found] = edge_precisions(hits, ranked)
        wins[name] = edge_wins(of_hidden, of_non_edges)
        metrics[name] = {
            **{f"precision_at_{depth}": precision_at(depth, hits, ranked) for depth in DEPTHS},
            "average_precision": precisions[name].mean(),
            "roc_auc": wins[name].mean(),
        }
        in_order = precisions[name][np.lexsort([-of_hidden, ~found])]
        curves[name] = in_order[np.ceil(recalls * len(fold) - 1e-9).astype(int) - 1]

    chances = model.calibration.probability(scores[MODEL][: len(linked)], len(fold))
    bins = np.searchsorted(CHANCES[1:], chances)
    sums = {"pairs": None, "predicted": chances, "found": linked}
    return Validation(
        rounds=1,
        candidates=len(candidates),
        all_pairs=len(candidates) == rest.pairs.n_open,
        candidate_recall=found.mean(),
        metrics=pd.DataFrame(metrics),
        precisions=pd.DataFrame(precisions),
        wins=pd.DataFrame(wins),
        curves=pd.DataFrame(curves, recalls),
        calibration=pd.DataFrame({name: np.bincount(bins, sums[name]) for name in sums}),
    )
