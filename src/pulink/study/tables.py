"""The study's tables, each as a frame with its caption and the cells to set in bold."""

import json
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd

from pulink.evaluation.verdict import LEVEL
from pulink.reporting.tables import SPREAD, best_cells
from pulink.reporting.wording import listed
from pulink.study.negatives import HARD
from pulink.study.plan import Row
from pulink.study.standings import VERDICTS, printed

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
    "degree": "as many non-edges with the same degrees",
    "hard": f"up to {HARD} hard non-edges of their own",
    "share": "the same share of the non-edges",
    "all": "all non-edges",
    "lists": "all other items, in each user's list",
    "reversed": "the same links reversed",
    "given": "the given non-edges",
    "own": "the non-edges given for each",
}


class Table(NamedTuple):
    cells: pd.DataFrame
    caption: str
    best: pd.DataFrame | None = None


def overview(met: pd.DataFrame, focus: str) -> Table:
    rival = met.role == "rival"
    cells = pd.DataFrame(
        _places(met)
        | {focus: met.ours, "Strongest rival": met["name"][rival], "Its value": met.value[rival]}
        | {name.capitalize(): met[name][rival].astype(float) for name in ("lead", "low", "high")}
        | {"Verdict": met.verdict}
    )
    best = pd.DataFrame({focus: met.ours >= met.value, "Its value": met.ours <= met.value})
    caption = (
        f"{focus} beside the rival with the best test result in each row, with a paired "
        f"{LEVEL:.0%} interval of its lead."
    )
    return Table(cells, caption, best)


def discoveries(met: pd.DataFrame, focus: str) -> Table:
    met = met[met.tally == "discoveries"]
    values = {focus: met.ours, "Trained rival": met.trained, "Best baseline": met.baseline_value}
    cells = pd.DataFrame(
        _places(met)
        | {
            "Known": met.observed_links.round().astype(int),
            "New": met.test_links.round().astype(int),
        }
        | values
        | {"Which": met.best_baseline, "Ratio": met.ratio.map("{:.2f}".format, "ignore")}
        | {"Verdict": met.verdict}
    )
    caption = (
        f"Links that were really found later. The ratio is {focus}'s value over the best "
        "baseline's; the verdict is against the strongest rival, trained or not."
    )
    return Table(cells, caption, cells[list(values)].eq(cells[list(values)].max(axis=1), axis=0))


def protocol_table(table: pd.DataFrame, rows: Sequence[Row]) -> Table:
    """Methods by networks, in a block for each metric. `rows` share one protocol."""
    protocol, lines = rows[0].protocol, table[table.protocol == rows[0].name]
    first = lines.drop_duplicates("dataset")
    networks = first.network.where(~first.network.duplicated(keep=False), first.dataset)
    headings = dict(zip(first.dataset, networks, strict=True))
    blocks = [_block(lines, headings, metric) for metric in protocol.metrics]
    cells = pd.concat(blocks, ignore_index=True)
    if len(rows) == 1:
        cells = cells.drop(columns="Mean rank")
    ranks = ["Mean rank"] if len(rows) > 1 else []
    best = best_cells(cells, list(networks), ranks, within=["Metric"])
    pairs = "All pairs count" if protocol.counts_cold else "Only warm pairs count"
    against = AGAINST[protocol.against]
    if protocol.hide == "given" and protocol.against == "sampled":
        against = f"the non-edges that their file marks, or else {against}"
    elif protocol.against in ("sampled", "degree"):
        short = first.network[first.non_edges < first.all_test_links]
        against += f" (fewer on {listed(short)})" if len(short) else ""
    caption = (
        f"{protocol.title or rows[0].name}: {HIDDEN[protocol.hide].format(protocol.test)} are "
        f"ranked against {against}. {pairs}. {_repeats(rows)}"
    )
    return Table(cells, caption, best)


def times_table(table: pd.DataFrame) -> Table:
    lines = table.drop_duplicates(["dataset", "protocol", "entrant"])
    seconds = lines.pivot_table("seconds", ["test", "network"], "entrant", sort=False)
    cells = (
        seconds.map("{:.2f}".format, "ignore").rename_axis(["Protocol", "Network"]).reset_index()
    )
    return Table(cells, "The median CPU seconds of a split, with those of any grid's trials.")


def settings_table(table: pd.DataFrame) -> Table:
    def choices(settings: list[str]) -> str:
        return "; ".join(
            ", ".join(f"{name}={value}" for name, value in json.loads(chosen).items())
            + f" ({count} of {len(settings)})"
            for chosen, count in Counter(settings).most_common()
        )

    lines = table[table.shown & (table.settings.map(len) > 0)]
    cells = {"Protocol": lines.test, "Network": lines.network, "Method": lines.entrant}
    caption = "The settings that were chosen on validation links, and in how many of the splits."
    return Table(pd.DataFrame(cells | {"Chosen": lines.settings.map(choices)}), caption)


def records_table(records: pd.DataFrame, focus: str) -> Table:
    cells = pd.DataFrame(
        {"Network": records.network, "Metric": records.metric.map(printed), focus: records.ours}
        | {"Published": records.value, "Method": records.method, "Source": records.source}
        | {"Its protocol": records.conditions, f"{focus}, as judged here": records.judged}
    )
    best = {focus: records.ours >= records.value, "Published": records.ours <= records.value}
    caption = f"Published results, which were not rerun, beside {focus}'s on all test pairs."
    return Table(cells, caption, pd.DataFrame(best))


def validation_table(checks: pd.DataFrame) -> Table:
    cells = checks[["network", "test", "top", "validated", "claimed", "real"]]
    caption = (
        "The share of links at the top of pulink's ranking: as its own validation found it, as its "
        "probabilities claim where it gives any, and as it really turned out."
    )
    return Table(cells.rename(columns={"test": "protocol"}).rename(columns=str.capitalize), caption)


def validated_leads_table(checks: pd.DataFrame) -> Table:
    lines = checks.drop_duplicates(["dataset", "protocol"])
    cells = pd.DataFrame(
        {"Network": lines.network, "Protocol": lines.test}
        | {"Validation's verdict": lines.validated_outcome.map(VERDICTS)}
        | {"Validated ratio": lines.validated_ratio.map("{:.2f}".format, "ignore")}
        | {"Real ratio": lines.real_ratio.map("{:.2f}".format, "ignore")}
    )
    caption = (
        "pulink's average precision over the best baseline's: as its own validation found it, and "
        "as it really turned out."
    )
    return Table(cells, caption)


def _places(met: pd.DataFrame) -> dict[str, pd.Series]:
    return {"Protocol": met.test, "Network": met.network, "Metric": met.metric.map(printed)}


def _block(lines: pd.DataFrame, headings: dict[str, str], metric: str) -> pd.DataFrame:
    """Ranks are among the methods that ran on every network."""
    names = lines.drop_duplicates("method").set_index("method")["name"]
    block = pd.DataFrame({"Metric": printed(metric), "Method": names})
    for dataset, own in lines.set_index("method").groupby("dataset", sort=False):
        block[headings[dataset]] = own[metric]
        block[headings[dataset] + SPREAD] = own[metric + SPREAD]
    ranks = block[list(headings.values())].dropna().rank(ascending=False)
    return block.assign(**{"Mean rank": ranks.mean(axis=1)})


def _repeats(rows: Sequence[Row]) -> str:
    counts = " or ".join(map(str, sorted({row.splits for row in rows})))
    if counts == "1":
        return "One split."
    return (
        f"Mean and deviation over {counts} {'splits' if rows[0].protocol.is_random else 'seeds'}."
    )
