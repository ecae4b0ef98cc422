"""The study's figures."""

from collections.abc import Iterable
from itertools import cycle
from math import ceil
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from pulink.evaluation.verdict import LEVEL
from pulink.files import StrPath
from pulink.reporting.figures import COLOURS, MARKERS, figure
from pulink.study.standings import TALLIES, printed

COLUMNS = 3
LINE_HEIGHT = 0.135  # inches
PLAIN = "{x:g}"  # logarithmic axes would write their numbers as formulas
WIDE_RANGE = 30  # values further apart than this factor get a logarithmic axis


def draw_leads(met: pd.DataFrame, focus: str, paths: Iterable[StrPath]) -> None:
    """A line for each row: the lead over the strongest rival, as a share of that rival's value."""
    leads = 100 * met[["lead", "low", "high"]].astype(float).div(
        met.value.where(met.value > 0), axis=0
    )
    with figure(paths, height=1 + LINE_HEIGHT * len(met)) as (canvas, grid):
        axes = grid[0, 0]
        for (tally, title), look in zip(TALLIES.items(), _looks(TALLIES).values(), strict=True):
            if len(own := leads[met.tally == tally]):
                axes.hlines(own.index, own.low, own.high, color=look["color"])
                axes.plot(own.lead, own.index, label=title, **look)
        axes.axvline(0, color="black", linewidth=0.8)
        axes.set_yticks(met.index, met.test + ": " + met.network, fontsize=7)
        axes.set_xscale("symlog", linthresh=10)
        axes.xaxis.set_major_formatter(PLAIN)
        axes.set_ylim(len(met) - 0.5, -0.5)
        axes.set_xlabel(
            f"{focus}'s lead over the strongest rival in %, with its {LEVEL:.0%} interval"
        )
        canvas.legend(loc="outside upper center", ncols=len(TALLIES))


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
                last = met.iloc[-1]
                axes.annotate(
                    last.network,
                    (last.seconds, last.value),
                    (3, 0),
                    textcoords="offset points",
                    size=5,
                )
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
    """The lead, then each depth's precision. An honest validation lies on the diagonal."""
    depths, looks = checks.groupby("top"), _looks(checks.network.unique())
    with figure(paths, 1, 1 + len(depths), height=3.4) as (canvas, grid):
        first, *others = grid.flat
        ratios = checks.assign(real=checks.real_ratio, validated=checks.validated_ratio)
        _draw_checks(first, ratios, looks, 1.1 * np.nanmax([1, *ratios.real, *ratios.validated]))
        first.set_title("Ratio to the best baseline")
        for axes, (top, panel) in zip(others, depths, strict=True):
            axes.set_xscale("symlog", linthresh=0.01, linscale=0.3)
            axes.set_yscale("symlog", linthresh=0.01, linscale=0.3)
            _draw_checks(axes, panel, looks, 1)
            axes.set_title(f"Precision of the top {top:,}")
        canvas.legend(*first.get_legend_handles_labels(), loc="outside lower center", ncols=4)


def _draw_checks(axes: Axes, checks: pd.DataFrame, looks: dict[str, Any], top: float) -> None:
    for network, look in looks.items():
        own = checks[checks.network == network]
        axes.plot(own.real, own.validated, markersize=5, label=network, **look)
    axes.plot([0, top], [0, top], color="#bbbbbb", linewidth=0.8, zorder=1)
    axes.set(xlabel="Real", ylabel="Validated", xlim=(0, top), ylim=(0, top))
    axes.xaxis.set_major_formatter(PLAIN)
    axes.yaxis.set_major_formatter(PLAIN)


def _looks(names: Iterable[str]) -> dict[str, dict[str, Any]]:
    """A marker for each name. When the colours run out, they return as outlines."""
    return {
        name: {"color": colour, "marker": marker, "linestyle": "", "clip_on": False}
        | {"fillstyle": "full" if place < len(COLOURS) else "none"}
        for (place, name), colour, marker in zip(enumerate(names), cycle(COLOURS), cycle(MARKERS))
    }
