"""What each block and main constant of the predictor is worth. docs/method.md has the tables.

Run `python -m benchmarks.ablation [FOLDER]`, with the folder that holds the study's downloads.
"""

import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
import pandas as pd
import yaml
from scipy.stats import gmean

from pulink.config.study import Protocol, StudyNetwork
from pulink.graph.baselines import classical_scores
from pulink.predictor.features.matrix import BLOCKS, Features
from pulink.predictor.ranking import prior, ranker
from pulink.study.layouts import load_dataset
from pulink.study.metrics import Metrics
from pulink.study.protocols import make_split
from pulink.study.tasks import Task, Truth
from pulink.threads import Threads

Case = tuple[str, str]  # a network of the study, and a protocol

STUDY = yaml.safe_load(Path("config/config.yaml").read_text(encoding="utf-8"))["study"]
FOLDER = Path(sys.argv[1] if len(sys.argv) > 1 else "resources/downloads")
NON_EDGES = 100_000
LATER = [(name, "releases") for name in ("gpcr", "ic", "hetionet", "clover", "hmdd")]
RANDOM = [(name, "all_pairs") for name in ("usair", "celegans", "router")]
SIMILAR = [("gpcr", "later"), ("gpcr", "cells"), ("gpcr", "new_drugs")]
WORDS = [("cora_words", "all_pairs")]
# Blocks for one kind of network, on such a network.
FOR_SOME = {"Distances": [("power", "all_pairs")], "Ridge": [("drugbank_ddi", "all_pairs")]}
WITH_DATA = {
    "Similarities": SIMILAR + WORDS,
    "SimilarNodes": SIMILAR + WORDS,
    "Weights": [("email_counts", "all_pairs")],
    "History": [("college_msg", "future")],
    "Direction": [("cora_directed", "all_pairs")],
    "Metapaths": [("rephetio_drugcentral", "rephetio")],
}
SOURCES = {
    "DrugBank": ["drugbank_targets", "drugbank_interactions"],
    "Yamanishi": ["gpcr", "ic"],
    **{name: [name] for name in ("side_effects", "hmdd", "hetionet", "trrust", "clover")},
}
GRID = list(product((0, 0.25, 0.5, 0.75), (0, 1.5, 3)))  # the prior's WEIGHT and COMMUNITY


@cache
def split(case: Case) -> tuple[Task, Truth, Protocol]:
    network = StudyNetwork(**STUDY["networks"][case[0]])
    protocol = Protocol(**STUDY["protocols"][case[1]])
    files = [str(FOLDER / str(name)) for name in (network.source, *network.companions)]
    return *make_split(load_dataset(network, files), protocol, NON_EDGES, 0, 0), protocol


def precision(case: Case, scores: np.ndarray) -> float:
    _, truth, protocol = split(case)
    return Metrics(truth, scores, protocol).judged.value("average_precision")


@cache
def whole(case: Case) -> ranker.Ranker:
    return ranker.train(split(case)[0].observed, 0, Threads())


@cache
def usual(case: Case) -> float:
    return precision(case, whole(case).score(split(case)[0].pairs))


def kept(change: AbstractContextManager, cases: list[Case], retrain: bool) -> float:
    """The average precision with the `change`, as a share of that without."""
    before, after = [usual(case) for case in cases], []
    with change:
        for case in cases:
            task = split(case)[0]
            model = ranker.train(task.observed, 0, Threads()) if retrain else whole(case)
            after.append(precision(case, model.score(task.pairs)))
    return gmean(after) / gmean(before)


def without_block(name: str) -> AbstractContextManager:
    """The scorers of links lack its features. The prior and the scorer of direction keep them."""
    fit = ranker.fit_scorer

    def fit_without(folds: Any, blocks: Any, *rest: Any) -> Any:
        return fit(folds, [block for block in blocks if block.__name__ != name], *rest)

    return patch.object(ranker, "fit_scorer", fit_without)


def with_boosting(**settings: Any) -> AbstractContextManager:
    changed = ranker.BOOSTING[ranker.BLOCK]._replace(**settings)
    return patch.dict(ranker.BOOSTING, {ranker.BLOCK: changed})


def of_the_links() -> Iterator[tuple[str, AbstractContextManager, bool]]:
    """Each change's name, the change, and whether it calls for training again."""
    for block in BLOCKS:
        if block.__name__ not in WITH_DATA:
            yield block.__name__, without_block(block.__name__), True
    yield "Hiding in blocks", patch.object(ranker, "hidden_blocks", ranker.hidden_edges), True
    yield "Shrinkage", with_boosting(shrinkage=0), True
    yield "Damping", with_boosting(damping=0), True
    yield "Monotone constraints", with_boosting(monotone=False), True
    yield "The scorer of single links", patch.object(ranker, "second_weight", lambda _: 0), False
    yield "The prior", patch.object(prior, "WEIGHT", 0), False
    yield "Its communities", patch.object(prior, "COMMUNITY", 0), False


def over_the_grid(name: str) -> list[float]:
    """Average precision over the best classical score's: as it is, then for each of GRID."""
    case = name, "releases"
    task, model = split(case)[0], whole(case)
    graph, pairs = task.observed, task.pairs
    best = max(precision(case, scores) for scores in classical_scores(graph, pairs).values())
    columns = model._features.columns(pairs, Threads())
    found = [usual(case)]
    with patch.object(Features, "columns", lambda *_: columns):  # they do not change
        for weight, community in GRID:
            with patch.multiple(prior, WEIGHT=weight, COMMUNITY=community):
                found.append(precision(case, model.score(pairs)))
    return [value / best for value in found]


def leaving_one_source_out() -> pd.DataFrame:
    """Each pair's ratio, and that with the prior's constants chosen on the other sources."""
    ratios = pd.DataFrame({name: over_the_grid(name) for one in SOURCES.values() for name in one})
    grid, left_out = ratios[1:], {}
    for names in SOURCES.values():
        left_out |= dict(grid.loc[grid.drop(columns=names).prod(axis=1).idxmax(), names])
    table = pd.DataFrame({"as it is": ratios.loc[0], "source left out": left_out})
    return pd.concat([table, table.apply(gmean).to_frame("geometric mean").T])


def on_the_nine() -> None:
    print(leaving_one_source_out().round(3))
    nine = [(name, "releases") for names in SOURCES.values() for name in names]
    loose = kept(with_boosting(shrinkage=0, damping=0), nine, True)
    print(f"Without shrinkage and damping: {loose:.3f}")


def main() -> None:
    print("| Without | Later links | Links hidden at random |\n|---|---|---|")
    for name, change, retrain in of_the_links():
        shares = (f"{kept(change, cases, retrain):.2f}" for cases in (LATER, RANDOM))
        print("|", name, "|", " | ".join(shares), "|", flush=True)
    for name, cases in (FOR_SOME | WITH_DATA).items():
        shares = (f"{'/'.join(one)} {kept(without_block(name), [one], True):.2f}" for one in cases)
        print(name, *shares, sep="  ", flush=True)
    on_the_nine()


if __name__ == "__main__":
    main()
