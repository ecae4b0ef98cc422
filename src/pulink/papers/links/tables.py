"""Tables 1 to 4 and the controls."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from pulink.evaluation.metrics import METRICS
from pulink.files import StrPath
from pulink.papers.links.grid import NO_CLASSIFIER
from pulink.papers.links.labels import LABELS, LEAK_NOTE, labelled
from pulink.papers.links.views import Views
from pulink.reporting.tables import best_cells, summarise, write_table
from pulink.reporting.wording import listed

Captioned = tuple[pd.DataFrame, str]

NETWORK_CAPTION = (
    "Table 1. The networks. As in the paper, links count each edge once in each direction, and the "
    "average degree is twice links over nodes. The mean degree is the usual one."
)
METRIC_NOTE = (
    "Mean ± deviation over folds. The first four metrics are the paper's, from 0/1 predictions. "
    + LEAK_NOTE
)
LEAST_F1 = 0.1  # under which a model finds almost no link
EMPTY_NOTE = (
    f"A model with an F1 under {LEAST_F1} finds almost no link. Its hard AUPR, which can still be "
    "near 0.5, is no merit."
)
# Each table's title, and the columns that name a row.
LAYOUTS = {
    "table2": ("Table 2. Classifiers on {dataset}, with {embedding}.", "classifier", "method"),
    "table3": ("Table 3. Embeddings on {dataset}, with {classifier}.", "method", "embedding"),
    "table4": ("Table 4. Networks, with {embedding} and {classifier}.", "dataset", "method"),
    "controls": (
        "Controls, with {embedding} and {classifier}. The tuned threshold has the best F1 on "
        "held-out observed labels. Classical scores see the edges that the embedding sees, and "
        "have no threshold.",
        "dataset",
        "method",
    ),
}


def network_table(datasets: Sequence[str], statistics: Sequence[Mapping[str, Any]]) -> pd.DataFrame:
    """Table 1, from each network's statistics."""
    table = pd.DataFrame(statistics).assign(dataset=datasets)
    return table[["dataset", "nodes", "edges"]].assign(
        links=2 * table.edges,
        average_degree=2 * table.average_degree,
        mean_degree=table.average_degree,
        clustering=table.clustering,
        assortativity=table.assortativity.astype(float),
    )


def metric_table(views: Views, name: str) -> Captioned:
    """One of `LAYOUTS`, and its caption."""
    title, *keys = LAYOUTS[name]
    runs = {
        "table2": views.by_classifier,
        "table3": views.by_embedding,
        "table4": views.by_dataset,
        "controls": views.controls,
    }[name]
    keys = ["protocol", *keys]
    title = title.format(**{key: views.name(key) for key in views.focus})
    if NO_CLASSIFIER in set(runs.classifier) and "classifier" not in keys:
        alone = runs.method[runs.classifier == NO_CLASSIFIER].unique()
        title += f" No classifier is used by {listed(map(views.label, alone))}."
    return grouped(summarise(runs, keys, METRICS), keys), f"{title} {METRIC_NOTE}{views.remark}"


def grouped(table: pd.DataFrame, keys: Sequence[str]) -> pd.DataFrame:
    """Rows with equal keys together, each key's values in the order that they first appear."""
    return table.sort_values(list(keys), key=lambda column: pd.factorize(column)[0], kind="stable")


def write_labelled(
    paths: Sequence[StrPath], table: pd.DataFrame, caption: str, labels: Mapping[str, str] = LABELS
) -> None:
    """The config's names in the CSV, which comes first in `paths`, and labels in print."""
    write_table(table, paths[:1], caption)
    merits = table
    if "f1" in table and (empty := table.f1 < LEAST_F1).any():
        merits = table.assign(aupr_hard=table.aupr_hard.mask(empty))
        table = table.assign(note=empty.map({True: "finds almost no link", False: ""}))
        caption = f"{caption} {EMPTY_NOTE}"
    # Networks and protocols differ in difficulty, so a metric has a best value within each.
    within = [name for name in ("protocol", "source", "dataset") if name in table]
    best = best_cells(merits, highest=[name for name in METRICS if name in table], within=within)
    write_table(labelled(table, labels), paths[1:], caption, labelled(best))
