"""The study's two figures."""

from collections.abc import Iterable
from itertools import cycle
from math import ceil
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from pulink.files import StrPath
from pulink.reporting.figures import COLOURS, MARKERS, figure
from pulink.study.standings import printed

COLUMNS = 4
PLAIN = "{x:g}"  # logarithmic axes would write their numbers as formulas
WIDE_RANGE = 30  # values further apart than this factor get a logarithmic axis


def draw_accuracy_against_time(table: pd.DataFrame, paths: Iterable[StrPath]) -> None:
    """A panel for each protocol. A grey line joins the methods that met on one network."""
    lines = table[table.shown]
    looks = _looks(lines.entrant.unique())
    panels = lines.groupby("protocol", sort=False)
    columns = min(COLUMNS, len(panels))
    height = 1.85 if len(panels) > COLUMNS else 2.8
    with figure(paths, ceil(len(panels) / columns), columns, height=height) as (canvas, grid):
        handles = {}
        for axes, (_, panel) in zip(grid.flat, panels, strict=False):
            for _, met in panel.sort_values("seconds").groupby("dataset"):
                axes.plot(met.seconds, met.value, color="#bbbbbb", linewidth=0.6)
            for entrant, own in panel.groupby("entrant", sort=False):
                (handles[entrant],) = axes.plot(own.seconds, own.value, **looks[entrant])
            axes.set(xscale="log", xlabel="CPU seconds", ylabel=printed(panel.metric.iloc[0]))
            decades = np.log10(panel.seconds.clip(lower=1e-6))
            axes.set_xlim(10 ** np.floor(decades.min()), 10 ** np.floor(decades.max() + 1))
            axes.set_title(panel.test.iloc[0], fontsize=8)
            axes.xaxis.set_major_formatter(PLAIN)
            axes.tick_params(which="minor", labelbottom=False, labelleft=False)
            if panel.value.max() > WIDE_RANGE * panel.value.min() > 0:
                axes.set_yscale("log")
                axes.yaxis.set_major_formatter(PLAIN)
        for axes in grid.flat[len(panels) :]:
            axes.remove()
        canvas.legend(handles.values(), handles, loc="outside upper center", ncols=COLUMNS)


def draw_validated_against_real(checks: pd.DataFrame, paths: Iterable[StrPath]) -> None:
    """A panel for each depth of the ranking. An honest validation lies on the diagonal."""
    panels = checks.groupby("top")
    with figure(paths, 1, len(panels), height=3.4) as (canvas, grid):
        for axes, (top, panel) in zip(grid.flat, panels, strict=True):
            _draw_checks(axes, panel, checks.network.unique())
            axes.set_title(f"Precision of the top {top:,}")
        legend = dict(zip(*grid[0, 0].get_legend_handles_labels()[::-1], strict=True))
        canvas.legend(legend.values(), legend, loc="outside right upper")


def _draw_checks(axes: Axes, checks: pd.DataFrame, networks: Iterable[str]) -> None:
    for network, look in _looks(networks).items():
        own = checks[checks.network == network]
        axes.plot(own.real, own.validated, markersize=5, label=network, **look)
    axes.plot([0, 1], [0, 1], color="#bbbbbb", linewidth=0.8, zorder=1)
    axes.set(xlabel="Real", ylabel="Validated", xlim=(0, 1), ylim=(0, 1))
    axes.set_xscale("symlog", linthresh=0.01, linscale=0.3)
    axes.set_yscale("symlog", linthresh=0.01, linscale=0.3)
    axes.xaxis.set_major_formatter(PLAIN)
    axes.yaxis.set_major_formatter(PLAIN)


def _looks(names: Iterable[str]) -> dict[str, dict[str, Any]]:
    """A marker for each name. When the colours run out, they return as outlines."""
    return {
        name: {"color": colour, "marker": marker, "linestyle": "", "clip_on": False}
        | {"fillstyle": "full" if place < len(COLOURS) else "none"}
        for (place, name), colour, marker in zip(enumerate(names), cycle(COLOURS), cycle(MARKERS))
    }
