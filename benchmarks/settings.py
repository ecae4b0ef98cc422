"""What the link paper's unstated settings do: `python -m benchmarks.settings`, after `make paper`.

It writes two tables to docs/generated/. Neither feeds back into the config.
"""

from pathlib import Path

import numpy as np
import pandas as pd
import yaml

from pulink.config.links import Links
from pulink.evaluation.metrics import HARD_METRICS, all_metrics
from pulink.evaluation.splits import OBSERVED, TEST, Splits, make_splits
from pulink.graph.store import load_graph
from pulink.papers.links.comparison import MODEL
from pulink.papers.links.embedding import embed
from pulink.papers.links.labels import LEAK_NOTE, labelled
from pulink.papers.links.scoring import score_folds
from pulink.reporting.tables import write_table

ROOT = Path(__file__).parents[1]
WORK = ROOT / "results" / "links" / "work"
CONFIG = yaml.safe_load((ROOT / "config" / "config.yaml").read_text())
LINKS, SEED = Links(**CONFIG["links"]).model_dump(), CONFIG["seed"]
PAPER = pd.read_csv(ROOT / "resources" / "published.csv")

# A cell that is far from the paper's, and the settings to change in it, one at a time.
ONE_ROUND = ("method", "max_iter", 1)
VARIATIONS = {
    ("drugbank", "sdne", "lr", "none"): [("split", "pollution", 0.28)],
    ("drugbank", "sdne", "lr", "two_step"): [("method", "quantile", 0.01)],
    ("drugbank", "sdne", "dt", "two_step"): [("classifier", "max_depth", 20)],
    ("drugbank", "gf", "rf", "two_step"): [ONE_ROUND],
    ("cora", "sdne", "rf", "standard"): [("method", "hold_out", 0.02), ("embedding", "beta", 20)],
    ("cora", "sdne", "rf", "two_step"): [ONE_ROUND],
    ("karate", "sdne", "rf", "two_step"): [ONE_ROUND],
}


def entry(section, name, settings):
    return LINKS[section][name] | {"settings": LINKS[section][name]["settings"] | settings}


def mean_metrics(splits, embeddings, method, classifier):
    labels = splits.test_labels()
    scores = score_folds(method, classifier, embeddings, splits, SEED)
    folds = np.split(scores, np.cumsum([len(fold) for fold in labels])[:-1])
    return pd.DataFrame(map(all_metrics, labels, folds)).mean()


def varied(dataset, embedding, classifier, method, part, key, value):
    def change(here):
        return {key: value} if part == here else {}

    graph = load_graph(WORK / dataset / "graph.npz")
    sampling = {name: LINKS["networks"][dataset][name] for name in ("non_edges", "repeats")}
    sampling |= {"pollution": LINKS["pollution"], "seed": SEED} | change("split")
    embedder = entry("embeddings", embedding, change("embedding"))
    return mean_metrics(
        make_splits(graph, **sampling),
        embed(embedder, graph, None, LINKS["dimension"], SEED),
        entry("methods", method, change("method")),
        entry("classifiers", classifier, change("classifier")),
    )[HARD_METRICS]


def variation_rows():
    paper = PAPER.groupby(MODEL).first()
    for cell, changes in VARIATIONS.items():
        about = dict(zip(MODEL, cell, strict=True))
        yield {**about, "change": "(the paper)", **paper.loc[cell, HARD_METRICS]}
        for part, key, value in changes:
            yield {**about, "change": f"{key} = {value}", **varied(*cell, part, key, value)}


def validation_split(splits):
    """A fifth of the first fold's training pairs, to be judged by their observed labels."""
    train = splits.roles[0] != TEST
    roles = splits.roles[:1, train]
    observed = roles[0] == OBSERVED
    roles[0, ::5] = TEST
    return Splits(splits.pairs[train], observed, roles)


def step_rows():
    for dataset in ("drugbank", "cora"):
        graph = load_graph(WORK / dataset / "graph.npz")
        splits = validation_split(Splits.load(WORK / dataset / "splits" / "random" / "0.25.npz"))
        row = {"dataset": dataset}
        for steps in (500, 2500):
            sdne = entry("embeddings", "sdne", {"steps": steps})
            embeddings = embed(sdne, graph, splits, LINKS["dimension"], SEED)
            plain = LINKS["methods"]["none"], LINKS["classifiers"]["rf"]
            row[f"{steps} steps"] = mean_metrics(splits, embeddings, *plain).average_precision
        yield row


if __name__ == "__main__":
    write_table(
        labelled(pd.DataFrame(variation_rows())),
        [ROOT / "docs" / "generated" / "variations.md"],
        f"Distant cells under published, with one setting changed. {LEAK_NOTE}",
    )
    write_table(
        labelled(pd.DataFrame(step_rows())),
        [ROOT / "docs" / "generated" / "sdne_steps.md"],
        "Average precision of the plain forest on a fifth of one fold's training pairs, held out "
        "from SDNE and the forest and judged by their observed labels.",
    )
