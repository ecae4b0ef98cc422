"""A page's plots as a PDF file, for a paper."""

from collections.abc import Mapping
from io import BytesIO

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from pulink.reporting.figures import COLOURS, DASHES, PAGE_WIDTH, STYLE
from pulink.reporting.page.plots import Plot


def plots_pdf(plots: Mapping[str, Plot]) -> bytes:
    """A column-wide page for each plot, under its title."""
    file, size = BytesIO(), (PAGE_WIDTH / 2, 3)
    with mpl.rc_context(STYLE), PdfPages(file, metadata={"CreationDate": None}) as pdf:
        for title, plot in plots.items():
            canvas = Figure(size, layout="constrained")
            _draw(canvas.add_subplot(title=title), plot)
            pdf.savefig(canvas)
        if not plots:
            pdf.savefig(Figure(size).suptitle("No test could be made.").figure)
    return file.getvalue()


def _draw(axes: Axes, plot: Plot) -> None:
    for number, (name, points) in enumerate(plot.lines.items(), 1):
        look = (COLOURS[number], DASHES[(number - 1) % 3])
        colour, dash = look if number < len(plot.lines) else (COLOURS[0], ":")
        axes.plot(*np.transpose(points), color=colour, linestyle=dash, label=name)
    for x, y, low, high in plot.dots:
        axes.plot([x, x], [low, high], x, y, "o", color=COLOURS[1], clip_on=False)
    for axis, (title, ticks, labels) in ((axes.xaxis, plot.x), (axes.yaxis, plot.y)):
        axis.set(label_text=title, ticks=ticks, ticklabels=labels)
    axes.set(xlim=(0, plot.x.ticks[-1]), ylim=(0, plot.y.ticks[-1]))
    axes.legend()
