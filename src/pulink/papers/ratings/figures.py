"""The paper's Figs 2 and 3."""

from collections.abc import Iterable

import pandas as pd

from pulink.files import StrPath
from pulink.reporting.figures import draw_bands, figure


def draw_fig2(runs: pd.DataFrame, paths: Iterable[StrPath], title: str) -> None:
    with figure(paths) as (_, [[axes]]):
        draw_bands(axes, runs, "regularization", "RMSE", by="n_factors")
        axes.set(xscale="log", xlabel="λ", ylabel="Test RMSE", title=title)
        ticks = runs["regularization"].unique()
        axes.set_xticks(ticks, [f"{tick:g}" for tick in ticks])
        axes.minorticks_off()
        axes.legend(title="Dimension")


def draw_fig3(runs: pd.DataFrame, paths: Iterable[StrPath], title: str) -> None:
    labels = {"n_epochs": "Iterations", "n_factors": "Dimension"}
    with figure(paths, columns=2, height=3) as (canvas, [panels]):
        canvas.suptitle(title)
        for axes, x, by in zip(panels, labels, reversed(labels), strict=True):
            draw_bands(axes, runs, x, "RMSE", by)
            axes.set(xlabel=labels[x], ylabel="Test RMSE", xticks=runs[x].unique())
            axes.legend(title=labels[by], loc="upper left", bbox_to_anchor=(1, 1))
