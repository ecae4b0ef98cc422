"""Figures 3 and 4."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.ticker import MaxNLocator

from pulink.evaluation.metrics import HARD_METRICS
from pulink.files import StrPath
from pulink.papers.links.labels import LABELS, PROTOCOLS, label
from pulink.papers.links.tables import LEAST_F1
from pulink.papers.links.views import Views
from pulink.reporting.figures import draw_bands, figure


def pollution_figure(views: Views, paths: Sequence[StrPath]) -> None:
    runs = views.by_pollution.replace({"method": views.labels})
    runs["share"] = runs.groupby("pollution").hidden_share.transform("mean")
    n_edges = runs.hidden.sum() / runs.hidden_share.sum() if runs.hidden.any() else 1
    metrics = [*HARD_METRICS, "average_precision"]
    protocols = runs.groupby("protocol", sort=False)
    with figure(paths, len(metrics), len(protocols), height=1.6) as (canvas, grid):
        for column, (protocol, part) in zip(grid.T, protocols, strict=True):
            for axes, first, metric in zip(column, grid[:, 0], metrics, strict=True):
                axes.sharey(first)
                draw_bands(axes, part, "share", metric, by="method")
                first.set_ylabel(label(metric))
            means = part.groupby(["method", "share"], as_index=False)[["aupr_hard", "f1"]].mean()
            if len(empty := means[means.f1 < LEAST_F1]):
                mark = {"color": "#b00020", "markersize": 8, "label": "Finds almost no link"}
                column[0].plot(empty.share, empty.aupr_hard, "x", **mark)
            counts = column[0].secondary_xaxis(
                "top", (lambda s: s * n_edges, lambda n: n / n_edges)
            )
            counts.set_xlabel("Hidden positives (count)")
            counts.xaxis.set(major_locator=MaxNLocator(5, integer=True), major_formatter="{x:,.0f}")
            column[0].set_title(PROTOCOLS[protocol])
            column[-1].set_xlabel("Hidden positives (share of training edges)")
        lines = {line.get_label(): line for axes in grid[0] for line in axes.get_lines()}
        canvas.legend(lines.values(), lines.keys(), loc="outside lower center", ncols=5)
        canvas.suptitle(f"PU methods against pollution: {_setting(views)}", wrap=True)


def parameter_figure(views: Views, trees: pd.DataFrame, paths: Sequence[StrPath]) -> None:
    dimensions = views.by_dimension.astype({"dimension": int})
    protocols = dimensions.protocol.unique()
    with figure(paths, len(protocols), 2, height=2.3) as (canvas, grid):
        for (left, right), protocol in zip(grid, protocols, strict=True):
            right.sharey(left)
            for axes, runs, x in ((left, dimensions, "dimension"), (right, trees, "trees")):
                part = runs[runs.protocol == protocol]
                values = part.melt(x, ["aupr_hard", "f1", "average_precision"], "metric")
                draw_bands(axes, values.replace({"metric": LABELS}), x, "value", by="metric")
                axes.set_title(PROTOCOLS[protocol])
            ticks = np.unique(dimensions.dimension)
            left.set_xscale("log", base=2)
            left.set_xticks(ticks, ticks)
            left.set(xlabel="Embedding dimension d", ylabel="Score")
            right.set_xlabel(f"Number of trees k, at d = {views.focus['dimension']}")
        canvas.legend(*grid[0, 0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
        canvas.suptitle(f"Standard-PU against its two settings: {_setting(views)}", wrap=True)


def _setting(views: Views) -> str:
    focus = ", ".join(map(views.name, ("dataset", "embedding", "classifier")))
    return f"{focus}. Bands: one deviation over folds.{views.remark}"
