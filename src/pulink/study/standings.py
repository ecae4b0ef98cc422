"""Each method's standing in each row: what the tables, figures and conclusions are made of."""

from collections.abc import Sequence

import pandas as pd

from pulink.config.study import Predictor
from pulink.papers.links.labels import LABELS
from pulink.reporting.tables import SPREAD
from pulink.reporting.wording import as_title, in_words
from pulink.study.plan import Row

ROW = ["dataset", "protocol"]
BASELINES = "pulink.study.predictors.baselines.Baselines"
TALLIES = {"discoveries": "Real discoveries", "forecasts": "Forecasts", "hidden": "Hidden links"}
OUTDONE = "ahead, but below a published result"
VERDICTS = {  # for each outcome of a `Verdict`
    "ahead": "ahead",
    "level": "level",
    "degree": "level",
    "behind": "behind",
    "chance": "not clearly above chance",
    "unreliable": "not clearly above chance",
    "unchecked": "not judged",
}


def standings(
    rows: Sequence[Row], metrics: pd.DataFrame, leads: pd.DataFrame, focus: str
) -> pd.DataFrame:
    """A line for each row and method, with its means over the splits, and these columns:

    - Each metric is that of the pairs that verdicts rest on; `all_METRIC` counts every pair.
    - `value`: the protocol's first metric. `seconds` is a median, which leaves out the first
      split's imports.
    - `role`: "focus"; "edges only" for a predictor that was denied data; or else "rival".
    - `baseline`: whether it is a score that needs no training.
    - `shown`: whether it is its predictor's best method, as the strongest of the baselines is.
    - `network`, `test` and `name`: how the data set, the protocol and the method are printed.
    """
    lines, warm = [], {name[5:]: name for name in metrics if name.startswith("warm_")}
    for row in rows:
        runs = metrics[(metrics.dataset == row.dataset) & (metrics.protocol == row.name)]
        runs = runs.join(runs[list(warm)].add_prefix("all_"))
        if not row.protocol.counts_cold:
            runs = runs.assign(**{name: runs[column] for name, column in warm.items()})
        headline = row.protocol.metrics[0]
        for (predictor, method), own in runs.groupby(["predictor", "method"], sort=False):
            entry, values = row.predictors[predictor], own.select_dtypes("number")
            role = "edges only" if entry.edges_only else "rival"
            lines.append(
                {**values.mean(), **values.std().add_suffix(SPREAD)}
                | {"dataset": row.dataset, "protocol": row.name, "metric": headline}
                | {"predictor": predictor, "method": method, "value": own[headline].mean()}
                | {"role": "focus" if method == focus else role, "seconds": own.seconds.median()}
                | {"network": row.network.title or LABELS.get(row.dataset, row.dataset)}
                | {"test": row.protocol.title or row.name, "entrant": entry.title or predictor}
                | {"name": _name(predictor, entry, method), "baseline": entry.use == BASELINES}
                | {"tally": row.protocol.counted_among, "settings": list(own.settings.dropna())}
                | {"set_aside": own.set_aside.iloc[0]}
            )
    table = pd.DataFrame(lines)
    table = table.merge(leads.drop(columns="metric"), "left", [*ROW, "method"])
    places = table.groupby([*ROW, "predictor"]).value.rank(method="first", ascending=False)
    return table.assign(shown=~(places > 1))


def contests(table: pd.DataFrame, records: pd.DataFrame) -> pd.DataFrame:
    """A line for each row: that of its strongest rival, or of the focus if it ran alone.

    `ours` is the focus's value, and `ratio` that over the `best_baseline`'s `baseline_value`.
    `trained` is the best other rival's value. Rows come by tally, and then by protocol.
    """
    ranked = table.sort_values("value", ascending=False, kind="stable")
    rivals = ranked[ranked.role == "rival"]

    def best(lines: pd.DataFrame) -> pd.DataFrame:
        return lines.drop_duplicates(ROW).set_index(ROW)

    order = table.drop_duplicates(ROW)
    order = order.assign(a=order.tally.map(list(TALLIES).index), b=pd.factorize(order.protocol)[0])
    met = best(pd.concat([rivals, ranked])).loc[best(order.sort_values(["a", "b"])).index]
    baselines, outdone = best(rivals[rivals.baseline]), best(records[records.ours < records.value])
    verdict = met.verdict.fillna("unchecked").map(VERDICTS)
    met = met.assign(
        ours=best(table[table.role == "focus"]).value,
        best_baseline=baselines["name"],
        baseline_value=baselines.value,
        trained=best(rivals[~rivals.baseline]).value,
        verdict=verdict.mask((verdict == "ahead") & met.index.isin(outdone.index), OUTDONE),
    )
    return met.assign(ratio=met.ours / met.baseline_value).reset_index()


def beside_records(table: pd.DataFrame, records: pd.DataFrame) -> pd.DataFrame:
    """The published `records` of the rows that ran, with the focus's value on all pairs as `ours`.

    `judged` is its value on the pairs that verdicts rest on.
    """
    ours = table[table.role == "focus"].drop(columns=["method", "metric", "value"])
    joined = records.merge(ours, "left", ROW)
    columns = {
        name: pd.Series(
            [line.get(prefix + line.metric) for _, line in joined.iterrows()], dtype=float
        )
        for name, prefix in (("ours", "all_"), ("judged", ""))
    }
    networks = table.drop_duplicates("dataset").set_index("dataset").network
    return joined.assign(**columns, network=joined.dataset.map(networks))


def beside_real_leads(checks: pd.DataFrame, table: pd.DataFrame) -> pd.DataFrame:
    """`checks` with `real_ratio`: pulink's average precision over the best baseline's."""
    own = table[table.predictor == "pulink"].set_index(ROW)
    best = table[table.baseline].groupby(ROW).average_precision.max()
    real = own[["network", "test"]].assign(real_ratio=own.average_precision / best)
    return checks.merge(real.reset_index(), on=ROW)


def printed(metric: str) -> str:
    """A metric's name as a heading."""
    kind, _, depth = metric.partition("_at_")
    return as_title(kind) + (f"@{int(depth):,}" if depth else "")


def spoken(metric: str) -> str:
    """A metric's name within a sentence."""
    return printed(metric) if "_at_" in metric else in_words(metric)


def _name(predictor: str, entry: Predictor, method: str) -> str:
    if entry.use == BASELINES:
        return as_title(method)
    if method == (entry.method or predictor):
        return entry.title or method
    return f"{entry.title}: {method}" if entry.title else method
