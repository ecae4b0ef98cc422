"""The files of a run: the table, its summary and report, and on request the network and plots."""

from collections.abc import Callable, Collection
from pathlib import Path

import pandas as pd

from pulink.graph.graph import Graph
from pulink.predictor.report.checks import Facts
from pulink.predictor.report.graphml import graphml
from pulink.predictor.report.page import render_report
from pulink.predictor.report.plots import plots
from pulink.reporting.folder import ResultFolder
from pulink.reporting.spreadsheets import csv_text, parquet_bytes

FILES = ("links.csv", "links.parquet", "report.html")
NETWORK, FIGURES = "network.graphml", "figures.pdf"


def check_outputs(
    path: Path,
    inputs: Collection[Path],
    with_network: bool,
    model: Path | None,
    with_figures: bool = False,
) -> ResultFolder:
    """Fail now, not after the work, if the results or the model could not be written safely."""
    names = (*FILES, *[NETWORK] * with_network, *[FIGURES] * with_figures)
    folder = ResultFolder(path, names, inputs, unwanted=[NETWORK, FIGURES], model=model)
    folder.check()
    return folder


def write_results(
    folder: ResultFolder,
    name: str,
    graph: Graph,
    links: pd.DataFrame,
    summary: Facts,
    save: Callable[[Path], None] | None = None,
) -> None:
    files: dict[str, str | bytes] = {
        "links.csv": csv_text(links, graph.ids),
        "links.parquet": parquet_bytes(links),
        "report.html": render_report(name, graph, links, summary),
    }
    if NETWORK in folder.names:
        files[NETWORK] = graphml(graph, links)
    if FIGURES in folder.names:
        from pulink.reporting.page.pdf import plots_pdf  # matplotlib is slow to import

        files[FIGURES] = plots_pdf(plots(summary))
    folder.write(summary, files, save)
