"""The self-contained page that goes with a ranking."""

from base64 import b64encode
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd
from jinja2 import Template
from matplotlib.axes import Axes
from scipy.special import betaincinv

from pulink.predictor.summary import DEGREE, best_classical, in_words
from pulink.predictor.validation import MODEL, Validation
from pulink.reporting.figures import COLOURS, DASHES, figure

ROWS = 50
FEWEST_PAIRS = 5  # in a bin of the calibration plot


def render_report(
    name: str, summary: dict[str, Any], links: pd.DataFrame, validation: Validation
) -> str:
    source = files("pulink.predictor").joinpath("report.html.jinja").read_text(encoding="utf-8")
    shown = list(dict.fromkeys([MODEL, best_classical(validation), DEGREE]))
    best = links.sort_values("rank").head(ROWS)
    return Template(source, autoescape=True, trim_blocks=True, lstrip_blocks=True).render(
        name=name,
        summary=summary,
        metrics=validation.metrics[shown].dropna().rename(index=in_words, columns=in_words),
        plots=_plots(validation, shown),
        links=best.astype(object).where(best.notna(), None).to_dict("records"),
        total=len(links),
    )


def _plots(validation: Validation, shown: list[str]) -> str:
    """Both plots as one PNG in base 64."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "plots.png")
        with figure([path], columns=2, height=3) as (_, axes):
            _draw_curves(axes[0, 0], validation.curves[shown])
            _draw_calibration(axes[0, 1], validation.calibration)
        return b64encode(path.read_bytes()).decode()


def _draw_curves(axes: Axes, curves: pd.DataFrame) -> None:
    for name, colour, dash in zip(curves, COLOURS, DASHES, strict=False):
        axes.plot(curves[name], color=colour, linestyle=dash, label=in_words(name))
    axes.set(title="Precision and recall", xlabel="Share of hidden edges found", xlim=(0, 1))
    axes.set(ylabel="Share of the list that is hidden edges", ylim=(0, None))
    axes.legend()


def _draw_calibration(axes: Axes, bins: pd.DataFrame) -> None:
    pairs, predicted, found = bins[bins["pairs"] >= FEWEST_PAIRS].to_numpy().T
    low, high = betaincinv(found + 0.5, pairs - found + 0.5, [[0.025], [0.975]])  # Jeffreys
    axes.vlines(predicted / pairs, low, high, color=COLOURS[1], label="95% interval")
    axes.plot(predicted / pairs, found / pairs, "o", color=COLOURS[1])
    edge = min(1.1 * np.max([*high, *(predicted / pairs), 0.01]), 1.02)
    axes.plot([0, edge], [0, edge], color="grey", linestyle=":", label="exact")
    axes.set(title="Calibration", xlabel="Predicted chance of being a hidden edge")
    axes.set(ylabel="Share that were", xlim=(-edge / 50, edge), ylim=(-edge / 50, edge))
    axes.legend()
