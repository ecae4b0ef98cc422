"""From the study's measurements to its tables, figures and conclusions."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from pulink.files import StrPath, write_text
from pulink.papers.findings import write_findings
from pulink.reporting.tables import as_markdown, markdown_text, write_table
from pulink.study import figures, tables
from pulink.study.conclusions import conclusions
from pulink.study.plan import Row, published, table_names
from pulink.study.standings import ROW, beside_real_leads, beside_records, contests, standings

CHECK_COLUMNS = [
    *ROW,
    "top",
    "validated",
    "claimed",
    "real",
    "validated_ratio",
    "validated_outcome",
]


class Results(NamedTuple):
    rows: Sequence[Row]
    focus: str  # as it is printed
    standings: pd.DataFrame
    contests: pd.DataFrame
    records: pd.DataFrame
    checks: pd.DataFrame  # of what pulink's validation promised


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
    known = _read(records)
    known = beside_records(table, known[known.set_index(ROW).index.isin(published(rows, records))])
    title = next(iter(table["name"][table.role == "focus"]), focus)
    return Results(
        rows, title, table, contests(table, known), known, beside_real_leads(checked, table)
    )


def write_report(results: Results, left_out: Mapping[str, str], folder: Path) -> None:
    _, focus, table, met, records, checks = results
    _write_tables(results, folder)
    figures.draw_leads(met, focus, _paths(folder / "figures/leads", "pdf", "png"))
    figures.draw_accuracy_against_time(
        table, _paths(folder / "figures/accuracy_time", "pdf", "png")
    )
    if len(checks):
        paths = _paths(folder / "figures/validated_real", "pdf", "png")
        figures.draw_validated_against_real(checks, paths)
    found = conclusions(table, met, records, checks, focus, left_out)
    write_findings(folder / "findings.txt", found)
    write_text(folder / "conclusions.md", "".join(f"- {markdown_text(text)}\n" for text in found))


def _write_tables(results: Results, folder: Path) -> None:
    rows, focus, table, met, records, checks = results
    makers: dict[str, Callable[[], tables.Table]] = {
        "overview": partial(tables.overview, met, focus),
        "times": partial(tables.times_table, table),
        "discoveries": partial(tables.discoveries, met, focus),
        "settings": partial(tables.settings_table, table),
        "records": partial(tables.records_table, records, focus),
        "validation": partial(tables.validation_table, checks),
        "validated_leads": partial(tables.validated_leads_table, checks),
    }
    for name in met.protocol.unique():
        own = [row for row in rows if row.name == name]
        makers[f"protocol-{name}"] = partial(tables.protocol_table, table, own)
    names = table_names(rows, has_records=len(records) > 0)
    made = {name: make() for name, make in makers.items() if name in names}
    for name, (cells, caption, best) in made.items():
        write_table(cells, _paths(folder / "tables" / name, "csv", "md", "tex"), caption, best)
    protocols = (one for name, one in made.items() if name.startswith("protocol-"))
    write_text(folder / "protocols.md", "\n".join(as_markdown(*one) for one in protocols))


def _read(path: StrPath) -> pd.DataFrame:
    """Names stay text, even one such as `2020` or `NA`."""
    names = dict.fromkeys([*ROW, "method", "predictor", "settings", "set_aside", "verdict"], str)
    return pd.read_csv(path, dtype=names, keep_default_na=False, na_values="")


def _paths(stem: Path, *suffixes: str) -> list[Path]:
    return [Path(f"{stem}.{suffix}") for suffix in suffixes]
