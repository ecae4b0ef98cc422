"""How the config's names are printed. Any other name is printed as it is."""

import pandas as pd

from pulink.reporting.tables import SPREAD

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
    "degree_product": "Degree product",
    "common_neighbours": "Common neighbours",
    "resource_allocation": "Resource allocation",
    "jaccard": "Jaccard",
    "adamic_adar": "Adamic-Adar",
    "personalised_pagerank": "Personalised PageRank",
    "l3": "Paths of three (L3)",
    "aupr_hard": "AUPR (hard)",
    "auc_hard": "AUC (hard)",
    "f1": "F1",
    "accuracy": "Accuracy",
    "roc_auc": "ROC AUC",
    "average_precision": "Average precision",
}
PROTOCOLS = {
    "published": "published: the embedding saw the test edges",
    "leak_free": "leak_free: no test or hidden edge was seen",
}
LEAK_NOTE = "Under published, the embedding saw the test edges."


def label(name: str) -> str:
    return LABELS.get(name, name)


def labelled(table: pd.DataFrame) -> pd.DataFrame:
    """`table` with its names and headings as they are printed."""

    def heading(column: str) -> str:
        name = column.removesuffix(SPREAD)
        return LABELS.get(name, name.replace("_", " ").capitalize()) + column[len(name) :]

    return table.replace(LABELS).rename(columns=heading)
