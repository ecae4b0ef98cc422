"""The files of a run: the table, its summary and report, and on request the network."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from pulink.errors import InputError
from pulink.graph.graph import Graph
from pulink.predictor.persistence import check_destination
from pulink.predictor.report.graphml import graphml
from pulink.predictor.report.page import render_report
from pulink.reporting.folder import SUMMARY, ResultFolder, check_target
from pulink.reporting.spreadsheets import csv_text, parquet_bytes

FILES = ("links.csv", "links.parquet", "report.html")
NETWORK = "network.graphml"


def check_outputs(
    path: Path, inputs: Collection[Path], with_network: bool, model: Path | None
) -> ResultFolder:
    """Fail now, not after the work, if the results or the model could not be written safely."""
    if with_network:
        folder = ResultFolder(path, (*FILES, NETWORK), inputs)
    else:
        folder = ResultFolder(path, FILES, inputs, unwanted=[NETWORK])
    folder.check()
    if model:
        results = [path.resolve() / name for name in (*FILES, NETWORK, SUMMARY)]
        if any(result.is_relative_to(model.resolve()) for result in results):
            raise InputError(f"the results go to {model}; save the model under another name")
        check_target(model, inputs)
        check_destination(model)
    return folder


def write_results(
    folder: ResultFolder,
    name: str,
    graph: Graph,
    links: pd.DataFrame,
    summary: Mapping[str, Any],
) -> None:
    files: dict[str, str | bytes] = {
        "links.csv": csv_text(links),
        "links.parquet": parquet_bytes(links),
        "report.html": render_report(name, graph, links, summary),
    }
    if NETWORK in folder.names:
        files[NETWORK] = graphml(graph, links)
    folder.write(summary, files)
