"""The self-contained page that goes with a ranking."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from pulink.graph.graph import Graph
from pulink.predictor.ranking.evidence import listed_pairs
from pulink.predictor.report.columns import shown_columns
from pulink.predictor.report.pictures import pictures
from pulink.reporting.page.plots import calibration_plot, precision_plot
from pulink.reporting.page.render import ROWS, render_page
from pulink.reporting.wording import amount, in_words, listed


def render_report(name: str, graph: Graph, links: pd.DataFrame, summary: Mapping[str, Any]) -> str:
    best = links.sort_values("rank", kind="stable").head(ROWS)
    if links["rank"].dropna().duplicated().any():  # each node has a list of its own
        best = best.sort_index()
    scored = best.dropna(subset="score")
    drawn = pictures(graph, listed_pairs(graph, scored))
    basis = summary["probabilities_assume"]
    table, columns = shown_columns(graph, best, basis["meaning"] if basis else "")
    return render_page(
        "predictor/report/templates/report.html.jinja",
        name=name,
        summary=summary,
        links=table,
        columns=columns,
        pictures=list(map(dict(zip(scored.index, drawn, strict=True)).get, best.index)),
        total=len(links),
        amount=amount,
        in_words=in_words,
        listed=listed,
        calibration_plot=calibration_plot,
        precision_plot=precision_plot,
    )
