"""One whole run: recommend, validate, and write the results to a folder."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from pulink.errors import InputError
from pulink.files import StrPath
from pulink.recommender.model import Recommender
from pulink.recommender.reading import noting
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
    reading: Mapping[str, Any],
    listing: Mapping[str, Any],
    save: Path | None = None,
) -> dict[str, Any]:
    """Fit `model`, write the table, the page and summary.json, and return the summary.

    `reading` and `listing` hold the keywords of `fit` and of `recommend`.
    """
    source, options = Path(file), _as_flags({**reading, **listing, "seed": model.random_state})
    inputs = input_files(source, options)
    results = ResultFolder(Path(folder), [TABLE, PAGE], inputs, model=save)
    results.check()
    run = run_record("recommend", source, options)

    graph = model.fit(source, **reading).graph_
    with noting(*inputs) as notes:
        table = model.recommend(**listing)
    require_rows(table)
    summary = summarise(graph, model.validate(), listing["rank_by"])
    summary["run"] = run
    summary["notes"] += notes
    if listing["history"] or listing["exclude"]:
        summary["notes"].append("The test used the ratings alone, without --history or --exclude.")
    page = render_report(source.name, summary, table, graph)
    results.write(summary, {TABLE: csv_text(table, graph.ids), PAGE: page}, model.save)
    return summary


def require_rows(table: pd.DataFrame) -> None:
    """A command that lists nothing must not seem to have succeeded."""
    if table.empty:
        raise InputError(
            "there is nothing to list: --history holds no choices, or no item is left for these "
            "users. Name a user with --for, or exclude fewer items"
        )


def _as_flags(keywords: dict[str, Any]) -> dict[str, Any]:
    """The keywords as the command takes them, with each input as a `Path`."""
    flags = dict(keywords)
    roles, flags["for"] = flags["columns"], flags.pop("users", None)
    flags |= {role: roles[role] or "none" for role in ("rating", "time") if role in roles}
    flags["columns"] = [roles[role] for role in ("user", "item") if role in roles]
    flags["nodes"] = [Path(table) for table in flags["nodes"] or []]
    return flags | {name: Path(flags[name]) for name in ("history", "exclude") if flags[name]}
