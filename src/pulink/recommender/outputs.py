"""One whole run: recommend, validate, and write the results to a folder."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pulink.files import StrPath
from pulink.io.ratings import RatingColumns
from pulink.recommender.model import Recommender
from pulink.recommender.report import render_report
from pulink.recommender.summary import summarise
from pulink.reporting.folder import ResultFolder
from pulink.reporting.record import input_files, run_record
from pulink.reporting.spreadsheets import csv_text

TABLE, PAGE = "recommendations.csv", "report.html"


def write_recommendations(
    model: Recommender,
    file: StrPath,
    folder: StrPath,
    *,
    top: int,
    columns: RatingColumns,
    nodes: Sequence[StrPath],
    label: str | int | None,
) -> dict[str, Any]:
    """Fit `model`, write the table, the page and summary.json, and return the summary."""
    source, tables = Path(file), [Path(table) for table in nodes]
    options = {"top": top, "nodes": tables, "label": label, "seed": model.random_state}
    options |= {role: columns[role] or "none" for role in ("rating", "time") if role in columns}
    options["columns"] = [columns[role] for role in ("user", "item") if role in columns]
    results = ResultFolder(Path(folder), [TABLE, PAGE], input_files(source, options))
    results.check()
    run = run_record("recommend", source, options)

    table = model.fit(source, columns=columns, nodes=tables, label=label).recommend(top)
    summary = summarise(model.graph_, model.validate()) | {"run": run}
    page = render_report(source.name, summary, table, model.graph_)
    results.write(summary, {TABLE: csv_text(table), PAGE: page})
    return summary
