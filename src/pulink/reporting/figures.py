"""The look that all figures share: fit to print, and readable without colour."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import cycle
from typing import Any

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from pulink.files import StrPath, atomic

# Okabe and Ito's palette. Markers and dashes repeat what the colours say.
COLOURS = ["#000000", "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9"]
MARKERS = "os^DvPX"
DASHES = ["-", "--", "-.", ":"]
STYLE: dict[Any, Any] = {
    "axes.axisbelow": True,
    "axes.grid": True,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 9,
    "figure.titlesize": 9,
    "font.size": 8,
    "grid.color": "#e6e6e6",
    "legend.frameon": False,
    "lines.linewidth": 1.2,
    "lines.markersize": 3.5,
    "pdf.fonttype": 42,
    "savefig.dpi": 200,
    "text.parse_math": False,  # users' names may hold dollar signs
}
PAGE_WIDTH = 7.2  # inches


@contextmanager
def figure(
    paths: Iterable[StrPath], rows: int = 1, columns: int = 1, *, height: float = 2.6
) -> Iterator[tuple[Figure, np.ndarray]]:
    """Yield a page-wide figure and its 2-D grid of axes, then save it to each of `paths`."""
    with mpl.rc_context(STYLE):
        canvas = Figure(figsize=(PAGE_WIDTH, height * rows), layout="constrained")
        yield canvas, canvas.subplots(rows, columns, squeeze=False)
        for path in paths:
            with atomic(path) as scratch:
                canvas.savefig(scratch, metadata={"CreationDate": None})


def draw_bands(axes: Axes, runs: pd.DataFrame, x: str, y: str, by: str) -> None:
    """A line of mean `y` against `x` for each value of `by`, in a band of one deviation."""
    looks = zip(cycle(COLOURS), cycle(MARKERS), cycle(DASHES))
    for (label, group), (colour, marker, dash) in zip(
        runs.groupby(by, sort=False), looks, strict=False
    ):
        values = group.groupby(x)[y]
        mean, spread = values.mean(), values.std().fillna(0)
        axes.plot(mean.index, mean, color=colour, marker=marker, linestyle=dash, label=str(label))
        axes.fill_between(mean.index, mean - spread, mean + spread, color=colour, alpha=0.15, lw=0)
