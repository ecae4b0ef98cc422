"""The study's two figures."""

from collections.abc import Iterable
from itertools import cycle
from math import ceil

import pandas as pd
from matplotlib.axes import Axes

from pulink.files import StrPath
from pulink.reporting.figures import COLOURS, MARKERS, figure
from pulink.study.standings import printed

COLUMNS = 4
WIDE_RANGE = 30  # values further apart than this factor get a logarithmic axis


def draw_accuracy_against_time(table: pd.DataFrame, paths: Iterable[StrPath]) -> None:
    """A panel for each protocol. A grey line joins the methods that met on one network."""
    lines = table[table.shown]
    looks = dict(zip(lines.entrant.unique(), zip(cycle(COLOURS), cycle(MARKERS))))  # noqa: B905
    panels = lines.groupby("protocol", sort=False)
    columns = min(COLUMNS, len(panels))
    height = 1.85 if len(panels) > COLUMNS else 2.8
    with figure(paths, ceil(len(panels) / columns), columns, height=height) as (canvas, grid):
        handles = {}
        for axes, (_, panel) in zip(grid.flat, panels, strict=False):
            for _, met in panel.sort_values("seconds").groupby("dataset"):
                axes.plot(met.seconds, met.value, color="#bbbbbb", linewidth=0.6)
            for entrant, own in panel.groupby("entrant", sort=False):
                colour, marker = looks[entrant]
                (handles[entrant],) = axes.plot(own.seconds, own.value, marker, color=colour)
            axes.set(xscale="log", xlabel="CPU seconds", ylabel=printed(panel.metric.iloc[0]))
            axes.set_title(panel.test.iloc[0], fontsize=8)
            axes.tick_params(which="minor", labelbottom=False, labelleft=False)
            if panel.value.max() > WIDE_RANGE * panel.value.min() > 0:
                axes.set_yscale("log")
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
    for network, colour, marker in zip(networks, cycle(COLOURS), cycle(MARKERS)):
        own = checks[checks.network == network]
        axes.plot(own.real, own.validated, marker, color=colour, markersize=5, label=network)
    axes.plot([0, 1], [0, 1], color="#bbbbbb", linewidth=0.8, zorder=1)
    axes.set(xlabel="Real", ylabel="Validated", xlim=(0, 1), ylim=(0, 1))
    axes.set_xscale("symlog", linthresh=0.01, linscale=0.3)
    axes.set_yscale("symlog", linthresh=0.01, linscale=0.3)
