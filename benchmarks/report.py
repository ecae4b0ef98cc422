"""`python -m benchmarks.report` rewrites the tables and the figure of docs/performance.md.

It reads results.csv and measures nothing. A case without results is left out.
"""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tabulate import tabulate

from benchmarks.case import Case, is_noticeable
from benchmarks.cases import CASES, named
from benchmarks.results import RESULTS, Result, Sides, read_results
from benchmarks.worker import ROOT
from pulink.files import write_text
from pulink.reporting.figures import COLOURS, figure

PAGE = ROOT / "docs" / "performance.md"
FIGURE = ROOT / "docs" / "generated" / "performance.png"
# A row's label, and the cases among which it shows the one with the fastest peer.
FEATURES = {
    "`LinkPredictor`": "predict/library/27000-nodes",
    "`pulink predict`": "predict/command/27000-nodes",
    "`read_graph` with statistics": "inspect/library/1m-edges",
    "`pulink inspect`": "inspect/command/1m-edges",
    "Five classical scores": "scores/1m-pairs",
    "`PairForest`, 100 trees": "forest/drugbank",
    "`StandardPU`, forest": "pu/standardpu/pairforest/drugbank",
    "`BaggingPU`, forest": "pu/baggingpu/pairforest/drugbank",
    "`TwoStepPU`, forest": "pu/twosteppu/pairforest/drugbank",
    "`StandardPU`, logistic": "pu/standardpu/pairlogistic/1m-pairs",
    "`StandardPU`, SVM": "pu/standardpu/pairsvm/1m-pairs",
    "`StandardPU`, naive Bayes": "pu/standardpu/pairnaivebayes/1m-pairs",
    "`DeepWalk`": "walks/deepwalk/27000-nodes",
    "`Node2Vec`": "walks/node2vec/27000-nodes",
    "`LINE`": "embeddings/line/27000-nodes",
    "`GraphFactorisation`": "embeddings/graphfactorisation/27000-nodes",
    "`SDNE`": "embeddings/sdne/cora",
    "`Recommender`": "recommend",
    "`PMF`": "ratings/pmf/1m-ratings",
    "`BayesianPMF` with times": "ratings/bayesianpmf",
    "`NaturalNeighborOversampler`": "oversampler/100000-rare-points",
}
# A row's label, and the cases that it shows one by one.
COSTS = {
    "Against the first release": "release",
    "At the limit": "size/predict",
    "Two cores": "cores/predict",
    "With `--time`": "growth/time",
    "With `--nodes`": "growth/attributes",
    "With `--directed`": "growth/direction",
    "With its node table": "table",
    "`pulink query --for`": "query",
    "In the workflow": "workflow/predict",
}
SEARCHES = {"The top 1,000": "search/top", "Each node's top 10": "search/partners"}


class Row(NamedTuple):
    label: str
    case: Case
    ours: Result
    peer: Result | None = None

    @property
    def ratio(self) -> float:
        return self.peer.seconds / self.ours.seconds

    @property
    def misses(self) -> list[str]:
        return self.case.misses(self.ours, self.peer)

    def cells(self) -> dict[str, str]:
        case, sides = self.case, list(filter(None, [self.ours, self.peer]))
        quality = " / ".join(f"{side.quality:.3f}" for side in sides)
        return {
            "What": self.label,
            "Input": case.source,
            "Against": case.peer.name if case.peer else "",
            "Seconds": " / ".join(_rounded(side.seconds) for side in sides),
            "Ratio": _rounded(self.ratio) if case.peer else "",
            "Target": _rounded(case.speed) if case.peer and case.speed else "",
            "Quality": f"{case.quality.name} {quality}" if case.quality else "",
            "Peak MB": " / ".join(f"{side.peak_mb:,.0f}" for side in sides),
            "Missed": ", ".join(f"**{target}**" for target in self.misses),
        }


def measured(label: str, cases: Iterable[Case], results: dict[str, Sides]) -> list[Row]:
    """A row for each case whose sides all ran."""
    found = [(case, results[case.name]) for case in cases if case.name in results]
    return [
        Row(label, case, **sides)
        for case, sides in found
        if not any(side.failure for side in sides.values())
    ]


def against_fastest(results: dict[str, Sides]) -> list[Row]:
    groups = (measured(label, named([name]), results) for label, name in FEATURES.items())
    return [min(rows, key=lambda row: row.peer.seconds) for rows in groups if rows]


def page_text(text: str, results: dict[str, Sides]) -> str:
    """`text`, with each part between `<!-- name -->` and `<!-- end -->` written anew."""

    def rows_of(labels: dict[str, str]) -> list[Row]:
        return [row for key in labels for row in measured(key, named([labels[key]]), results)]

    searches = [
        {"Ranking": row.label, "Input": row.case.source, "Kept": f"{row.ours.quality:.1%}"}
        for row in rows_of(SEARCHES)
    ]
    parts = {
        "peers": _table([row.cells() for row in against_fastest(results)]),
        "costs": _table([row.cells() for row in rows_of(COSTS)]),
        "search": _table(searches),
        "totals": _totals(measured("", CASES, results)),
    }
    marked = rf"<!-- ({'|'.join(parts)}) -->.*?(?=<!-- end -->)"
    return re.sub(marked, lambda m: f"<!-- {m[1]} -->\n\n{parts[m[1]]}\n\n", text, flags=re.DOTALL)


def draw(rows: list[Row], path: Path) -> None:
    rows = sorted(rows, key=lambda row: row.ratio)
    labels = [f"{row.label.replace('`', '')} ({row.case.peer.name})" for row in rows]
    ratios = np.array([row.ratio for row in rows])
    with figure([path], height=0.6 + 0.19 * len(rows)) as (_, ((axes,),)):
        colours = np.where(ratios > 1, COLOURS[1], COLOURS[2])
        bars = axes.barh(labels, ratios - 1, left=1, height=0.6, color=colours)
        axes.bar_label(
            bars, [f"{_rounded(ratio)}\N{MULTIPLICATION SIGN}" for ratio in ratios], padding=3
        )
        axes.axvline(1, color=COLOURS[0], linewidth=0.8)
        axes.set(xscale="log", xlim=(ratios.min() / 2, ratios.max() * 2), ymargin=0.02)
        axes.set_xlabel("The peer's time over pulink's: right of 1, pulink is faster")
        axes.xaxis.set_major_formatter("{x:g}")
        axes.grid(axis="y", visible=False)


def _totals(rows: list[Row]) -> str:
    missed = sum(bool(row.misses) for row in rows)
    brief = sum(not is_noticeable(row.ours, row.peer) for row in rows if row.peer)
    machines = "; ".join(sorted({row.ours.machine.partition(", OpenBLAS")[0] for row in rows}))
    return (
        f"Of {len(CASES)} cases, {len(rows)} have results. {missed} of those miss a target, and "
        f"{brief} are too short for their speed to be judged.\nHardware: {machines}."
    )


def _table(rows: list[dict[str, str]]) -> str:
    """Markdown, without the columns that are empty throughout."""
    filled = [{key: row[key] for key in row if any(other[key] for other in rows)} for row in rows]
    return tabulate(filled, "keys", "github", disable_numparse=True) or "Not measured yet."


def _rounded(value: float) -> str:
    return np.format_float_positional(value, 3, fractional=False, trim="-")


if __name__ == "__main__":
    kept = read_results(RESULTS)
    write_text(PAGE, page_text(PAGE.read_text(encoding="utf-8"), kept))
    draw(against_fastest(kept), FIGURE)
