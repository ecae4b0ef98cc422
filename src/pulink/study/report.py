"""From the study's measurements to its tables, figures and conclusions."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from pulink.files import StrPath, write_text
from pulink.papers.findings import write_findings
from pulink.reporting.tables import as_markdown, markdown_text, write_table
from pulink.study import figures, tables
from pulink.study.conclusions import conclusions
from pulink.study.plan import Row
from pulink.study.standings import ROW, beside_records, standings

CHECK_COLUMNS = [*ROW, "top", "validated", "claimed", "real"]


class Results(NamedTuple):
    rows: Sequence[Row]
    focus: str
    standings: pd.DataFrame
    records: pd.DataFrame
    checks: pd.DataFrame  # of the validated against the real precision


def read_results(
    rows: Sequence[Row],
    metrics: StrPath,
    leads: StrPath,
    checks: Sequence[StrPath],
    records: StrPath,
    focus: str,
) -> Results:
    table = standings(rows, _read(metrics), _read(leads), focus)
    checked = pd.concat(map(_read, checks)) if checks else pd.DataFrame(columns=CHECK_COLUMNS)
    checked = checked.merge(table[[*ROW, "network", "test"]].drop_duplicates(), on=ROW)
    public = table[table.dataset.isin([row.dataset for row in rows if row.network.layout])]
    return Results(rows, focus, table, beside_records(public, _read(records)), checked)


def write_report(results: Results, left_out: Mapping[str, str], folder: Path) -> None:
    rows, focus, table, records, checks = results
    made = {
        "overview": tables.overview(table, focus),
        "records": tables.records_table(records, focus),
        "validation": tables.validation_table(checks),
    }
    protocols = {
        f"protocol-{name}": tables.protocol_table(table, [r for r in rows if r.name == name], focus)
        for name in dict.fromkeys(row.name for row in rows)
    }
    write_text(folder / "protocols.md", "\n".join(as_markdown(*t[:2]) for t in protocols.values()))
    for name, (cells, caption, best) in (made | protocols).items():
        write_table(cells, _paths(folder / "tables" / name, "csv", "md", "tex"), caption, best)
    figures.draw_accuracy_against_time(
        table, _paths(folder / "figures/accuracy_time", "pdf", "png")
    )
    if len(checks):
        paths = _paths(folder / "figures/validated_real", "pdf", "png")
        figures.draw_validated_against_real(checks, paths)
    found = conclusions(table, records, checks, focus, left_out)
    write_findings(folder / "findings.txt", found)
    write_text(folder / "conclusions.md", "".join(f"- {markdown_text(text)}\n" for text in found))


def _read(path: StrPath) -> pd.DataFrame:
    """Names stay text, even one such as `2020` or `NA`."""
    names = dict.fromkeys([*ROW, "method", "predictor"], str)
    return pd.read_csv(path, dtype=names, keep_default_na=False, na_values="")


def _paths(stem: Path, *suffixes: str) -> list[str]:
    return [f"{stem}.{suffix}" for suffix in suffixes]
