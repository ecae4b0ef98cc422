"""How the config's names are printed. Any other name is printed as it is."""

from collections.abc import Mapping

import pandas as pd

from pulink.reporting.tables import SPREAD
from pulink.reporting.wording import as_title

CLASSICAL = (
    "degree_product",
    "common_neighbours",
    "resource_allocation",
    "jaccard",
    "adamic_adar",
    "personalised_pagerank",
    "l3",
)
LABELS = {
    "drugbank": "DrugBank",
    "karate": "Karate",
    "cora": "Cora",
    "sdne": "SDNE",
    "deepwalk": "DeepWalk",
    "line": "LINE",
    "gf": "GF",
    **{name: name.upper() for name in ("rf", "svm", "lr", "dt", "nb")},
    "none": "No PU",
    "standard": "Standard-PU",
    "bagging": "Bagging-PU",
    "two_step": "TwoStep-PU",
    "tuned": "No PU, tuned threshold",
    "no_classifier": "No classifier",
    "published": "Leaky",
    "leak_free": "Leak-free",
    "pulink": "pulink",
    **{name: as_title(name) for name in (*CLASSICAL, "chance")},
    "top": "Share right in the top 1,000",
    "aupr_hard": "AUPR (hard)",
    "auc_hard": "AUC (hard)",
    "f1": "F1",
    "accuracy": "Accuracy",
    "roc_auc": "ROC AUC",
    "average_precision": "Average precision",
}
PROTOCOLS = {
    "published": "Leaky: the embedding saw the test links",
    "leak_free": "Leak-free: no test or hidden link was seen",
}
LEAK_NOTE = "Under the leaky protocol the embedding saw the test links, as the paper's seems to."


def label(name: str) -> str:
    return LABELS.get(name, name)


def labelled(table: pd.DataFrame, labels: Mapping[str, str] = LABELS) -> pd.DataFrame:
    """`table` with its names and headings as they are printed."""

    def heading(column: str) -> str:
        name = column.removesuffix(SPREAD)
        return LABELS.get(name, name.replace("_", " ").capitalize()) + column[len(name) :]

    return table.replace(labels).rename(columns=heading)
