"""One whole run: rank, validate, and write the results to a folder."""

import json
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from pulink.errors import InputError
from pulink.files import StrPath, atomic, write_text
from pulink.graph.graph import Graph
from pulink.predictor.model import LinkPredictor
from pulink.predictor.queries import asked_pairs
from pulink.predictor.report import render_report
from pulink.predictor.summary import summarise
from pulink.reporting.spreadsheets import write_csv

FILES = ("links.csv", "links.parquet", "summary.json", "report.html")
TOP = 1000


def check_folder(folder: StrPath, inputs: Iterable[StrPath]) -> None:
    """Fail now, not after the work, if the results cannot be written or would replace an input."""
    for path in (Path(folder, name) for name in FILES):
        if path.is_dir():
            raise InputError(f"{path} is a folder; choose another folder for the results")
        if path.exists() and any(path.samefile(file) for file in inputs):
            raise InputError(f"the results would replace the input {path}; choose another folder")
    Path(folder).mkdir(parents=True, exist_ok=True)
    TemporaryFile(dir=folder).close()


def write_predictions(
    model: LinkPredictor,
    graph: Graph,
    folder: StrPath,
    *,
    name: str,
    top: int | None = None,
    per_node: int | None = None,
    pairs: StrPath | None = None,
) -> dict[str, Any]:
    """Fit `model`, write FILES and return the summary. No file is replaced until all are ready."""
    if pairs is not None:
        asked = asked_pairs(pairs, graph)
        links = model.fit(graph).score_links(asked)
    else:
        links = model.fit(graph).rank_links(top or (None if per_node else TOP), per_node=per_node)
    validation = model.validate()
    summary = summarise(model, validation)
    with ExitStack() as stack:
        csv, parquet, facts, page = (stack.enter_context(atomic(Path(folder, f))) for f in FILES)
        write_csv(links, csv)
        links.to_parquet(parquet, index=False)
        write_text(facts, json.dumps(summary, indent=2, ensure_ascii=False, allow_nan=False) + "\n")
        write_text(page, render_report(name, summary, links, validation))
    return summary
