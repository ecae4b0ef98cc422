"""The self-contained page that goes with a ranking."""

import numpy as np
import pandas as pd

from pulink.graph.graph import Graph
from pulink.predictor.ranking.evidence import listed_pairs
from pulink.predictor.report.checks import (
    LINKS,
    TESTS,
    Facts,
    checks_of,
    groups,
    main_check,
    tests_of,
    whole_list_check,
)
from pulink.predictor.report.columns import shown_columns
from pulink.predictor.report.glossary import glossary
from pulink.predictor.report.nodes import finder
from pulink.predictor.report.pictures import pictures
from pulink.predictor.report.plots import plots
from pulink.reporting.page.render import ROWS, render_page
from pulink.reporting.wording import amount, listed


def render_report(name: str, graph: Graph, links: pd.DataFrame, summary: Facts) -> str:
    best = _carried(links, summary["rows"])
    scored = best.dropna(subset="score")
    counts = (scored["shared_neighbours"] + scored["paths_of_three"]).to_numpy(int)
    drawn = pictures(graph, listed_pairs(graph, scored), counts)
    table, columns = shown_columns(graph, best, summary)
    return render_page(
        "predictor/report/templates/report.html.jinja",
        name=name,
        summary=summary,
        links=table,
        columns=columns,
        pictures=list(map(dict(zip(scored.index, drawn, strict=True)).get, best.index)),
        finder=finder(graph, best, summary),
        total=len(links),
        amount=amount,
        listed=listed,
        glossary=glossary(summary),
        TESTS=TESTS,
        LINKS=LINKS,
        tests=tests_of(summary),
        plots=plots(summary),
        whole=whole_list_check(summary),
        main=main_check(summary),
        checks_by_group={group: checks_of(summary, group) for group in groups(summary)},
    )


def _carried(links: pd.DataFrame, rows: Facts) -> pd.DataFrame:
    """The rows that fit on the page: the best, or the whole lists of the nodes that come first."""
    if rows["question"] != "per_node":
        return links.sort_values("rank", kind="stable").head(ROWS)
    own = "target" if rows["incoming"] else "source"
    turns = links.groupby(links.columns.intersection([own, "source_side"]).tolist(), sort=False)
    return links.iloc[np.sort(np.argsort(turns.ngroup().to_numpy(), kind="stable")[:ROWS])]
