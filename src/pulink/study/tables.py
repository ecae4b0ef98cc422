"""The study's tables, each as a frame with its caption and the cells to set in bold."""

from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd

from pulink.evaluation.comparison import LEVEL
from pulink.reporting.tables import SPREAD, best_cells
from pulink.study.plan import Row
from pulink.study.standings import contests, printed, spoken

HIDDEN = {
    "random": "{:.0%} of the links, drawn at random,",
    "degree": "{:.0%} of the links, mostly between nodes of low degree,",
    "nodes": "all links of {:.0%} of the nodes",
    "future": "the last {:.0%} of the new links",
    "latest": "the items that each user rated last",
    "later": "the links found since",
    "given": "the given test links",
}
AGAINST = {
    "sampled": "as many random non-edges",
    "share": "the same share of the non-edges",
    "all": "all non-edges",
    "reversed": "the same links reversed",
    "given": "the given non-edges",
}


class Table(NamedTuple):
    cells: pd.DataFrame
    caption: str
    best: pd.DataFrame | None = None


def overview(table: pd.DataFrame, focus: str) -> Table:
    met = contests(table)
    columns = {"Protocol": met.test, "Network": met.network, "Metric": met.metric.map(printed)}
    columns |= {focus: met.ours, "Strongest rival": met["name"], "Its value": met.value}
    cells = pd.DataFrame(columns | _leads(met) | {"Verdict": met.verdict})
    best = pd.DataFrame({focus: met.lead >= 0, "Its value": met.lead <= 0})
    caption = (
        f"{focus} beside the rival with the best test result in each row, with a paired "
        f"{LEVEL:.0%} interval of its lead. Ahead means that it beat every rival, and behind "
        "that one beat it."
    )
    return Table(cells.iloc[_by_protocol(met)], caption, best)


def protocol_table(table: pd.DataFrame, rows: Sequence[Row], focus: str) -> Table:
    """`rows` share one protocol."""
    protocol = rows[0].protocol
    lines = table[(table.protocol == rows[0].name) & table.shown]
    metrics = {printed(name): name for name in protocol.metrics}
    first = printed(protocol.metrics[0])
    columns = {"Network": lines.network, "Method": lines["name"]}
    columns |= {heading: lines[name] for heading, name in metrics.items()}
    columns[first + SPREAD] = lines[protocol.metrics[0] + SPREAD]
    warm = lines[f"warm_{protocol.metrics[0]}"]
    warm_heading = f"Warm {spoken(protocol.metrics[0])}"
    if warm.notna().any() and not warm.equals(lines[protocol.metrics[0]]):
        columns[warm_heading] = warm
    cells = pd.DataFrame(columns | {"CPU seconds": lines.seconds} | _leads(lines))
    ranked = [name for name in [*metrics, warm_heading] if name in cells]
    caption = (
        f"{protocol.title or rows[0].name}: {HIDDEN[protocol.hide].format(protocol.test)} "
        f"are ranked against {AGAINST[protocol.against]}. "
        f"{_repeats(rows)} The lead is {focus}'s {spoken(protocol.metrics[0])} less the method's, "
        f"with a paired {LEVEL:.0%} interval from low to high."
    )
    return Table(cells, caption, best_cells(cells, ranked, within=["Network"]))


def records_table(records: pd.DataFrame, focus: str) -> Table:
    cells = pd.DataFrame(
        {"Network": records.network, "Metric": records.metric.map(printed), focus: records.ours}
        | {"Published": records.value, "Method": records.method, "Source": records.source}
        | {"Its protocol": records.conditions}
    )
    ahead = records.ours >= records.value
    caption = f"Published results, which were not rerun, beside {focus}'s in this study."
    return Table(cells, caption, pd.DataFrame({focus: ahead, "Published": ~ahead}))


def validation_table(checks: pd.DataFrame) -> Table:
    cells = checks[["network", "test", "top", "validated", "claimed", "real"]]
    caption = (
        "The share of links at the top of pulink's ranking: as its own validation found it, as its "
        "probabilities claim where it gives any, and as it really turned out."
    )
    return Table(cells.rename(columns={"test": "protocol"}).rename(columns=str.capitalize), caption)


def _leads(lines: pd.DataFrame) -> dict[str, pd.Series]:
    return {name.capitalize(): lines[name].astype(float) for name in ("lead", "low", "high")}


def _by_protocol(lines: pd.DataFrame) -> list[int]:
    return list(pd.factorize(lines.protocol)[0].argsort(kind="stable"))


def _repeats(rows: Sequence[Row]) -> str:
    counts = " or ".join(map(str, sorted({row.splits for row in rows})))
    if counts == "1":
        return "One split."
    return (
        f"Mean and deviation over {counts} {'splits' if rows[0].protocol.is_random else 'seeds'}."
    )
