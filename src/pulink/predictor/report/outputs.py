"""The files of a run: the table, its summary and report, and on request the network."""

from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from pulink.graph.graph import Graph
from pulink.predictor.report.graphml import graphml
from pulink.predictor.report.page import render_report
from pulink.reporting.folder import ResultFolder
from pulink.reporting.spreadsheets import csv_text, parquet_bytes

FILES = ("links.csv", "links.parquet", "report.html")
NETWORK = "network.graphml"


def check_outputs(
    path: Path, inputs: Collection[Path], with_network: bool, model: Path | None
) -> ResultFolder:
    """Fail now, not after the work, if the results or the model could not be written safely."""
    names = (*FILES, NETWORK) if with_network else FILES
    folder = ResultFolder(path, names, inputs, unwanted=[NETWORK], model=model)
    folder.check()
    return folder


def write_results(
    folder: ResultFolder,
    name: str,
    graph: Graph,
    links: pd.DataFrame,
    summary: Mapping[str, Any],
    save: Callable[[Path], None] | None = None,
) -> None:
    files: dict[str, str | bytes] = {
        "links.csv": csv_text(links, graph.ids),
        "links.parquet": parquet_bytes(links),
        "report.html": render_report(name, graph, links, summary),
    }
    if NETWORK in folder.names:
        files[NETWORK] = graphml(graph, links)
    folder.write(summary, files, save)
