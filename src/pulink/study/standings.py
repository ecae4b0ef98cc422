"""Each method's standing in each row: what the tables, figures and conclusions are made of."""

from collections.abc import Sequence

import pandas as pd

from pulink.papers.links.labels import LABELS
from pulink.study.plan import Row

ROW = ["dataset", "protocol"]
METRIC_NAMES = {
    "aupr": "AUPR",
    "mrr": "MRR",
    "hits": "Hits",
    "precision": "Precision",
    "ndcg": "NDCG",
}
BASELINES = {
    "out_in_degree_product": "Out-degree times in-degree",
    "reciprocity": "Reciprocity",
    "recent_degree_product": "Recent degree product",
    "recent_resource_allocation": "Recent resource allocation",
    "attribute_similarity": "Attribute similarity",
    "similar_nodes_vote": "Five most similar nodes' vote",
}


def standings(
    rows: Sequence[Row], metrics: pd.DataFrame, leads: pd.DataFrame, focus: str
) -> pd.DataFrame:
    """A line for each row and method, with its means over the splits, and these columns:

    - `value`: the mean of the protocol's first metric. `seconds` is a median, which leaves out
      the first split's imports.
    - `role`: "focus"; "edges only" for a predictor that was denied data; or else "rival".
    - `shown`: whether it is its predictor's best method, as the strongest of the baselines is.
    - `network`, `test` and `name`: how the data set, the protocol and the method are printed.
    """
    lines = []
    for row in rows:
        runs = metrics[(metrics.dataset == row.dataset) & (metrics.protocol == row.name)]
        headline = row.protocol.metrics[0]
        for (predictor, method), own in runs.groupby(["predictor", "method"], sort=False):
            entry, values = row.predictors[predictor], own.select_dtypes("number")
            titled = entry.title and method == (entry.method or predictor)
            role = "edges only" if entry.edges_only else "rival"
            lines.append(
                {**values.mean(), **values.std().add_suffix("_sd")}
                | {"dataset": row.dataset, "protocol": row.name, "metric": headline}
                | {"predictor": predictor, "method": method, "value": own[headline].mean()}
                | {"role": "focus" if method == focus else role, "seconds": own.seconds.median()}
                | {"network": row.network.title or LABELS.get(row.dataset, row.dataset)}
                | {"test": row.protocol.title or row.name, "entrant": entry.title or predictor}
                | {"name": entry.title if titled else printed(method)}
            )
    table = pd.DataFrame(lines)
    table = table.merge(leads.drop(columns="metric"), "left", [*ROW, "method"])
    places = table.groupby([*ROW, "predictor"]).value.rank(method="first", ascending=False)
    return table.assign(shown=~(places > 1))


def contests(table: pd.DataFrame) -> pd.DataFrame:
    """For each row with a rival: the strongest one, with the focus's value as `ours`.

    `verdict` is "behind" if any rival beat the focus, "ahead" if it beat them all, or "level".
    """
    rivals = table[(table.role == "rival") & table.lead.notna()]
    by_row = rivals.groupby(ROW, sort=False)
    verdicts = by_row.outcome.agg(
        lambda outcomes: next(o for o in ("behind", "level", "ahead") if o in set(outcomes))
    )
    strongest = rivals.loc[by_row.lead.idxmin()]
    return strongest.assign(ours=strongest.value + strongest.lead, verdict=verdicts.to_numpy())


def beside_records(table: pd.DataFrame, records: pd.DataFrame) -> pd.DataFrame:
    """The published `records` of the rows that ran, each with the focus's value as `ours`."""
    ours = table[table.role == "focus"].drop(columns=["method", "metric", "value"])
    joined = records.merge(ours, on=ROW)
    values = [line.get(line.metric) for _, line in joined.iterrows()]
    return joined.assign(ours=pd.Series(values, dtype=float))


def printed(name: str) -> str:
    """How a metric or a baseline is printed. A user's own name is printed as it is."""
    kind, _, depth = name.partition("_at_")
    if kind in METRIC_NAMES:
        return METRIC_NAMES[kind] + (f"@{int(depth):,}" if depth.isdigit() else "")
    return LABELS.get(name) or BASELINES.get(name, name)


def spoken(metric: str) -> str:
    """How a metric is printed within a sentence."""
    return printed(metric).lower() if "precision" in metric else printed(metric)
