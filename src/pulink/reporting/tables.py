"""One table as CSV, Markdown and LaTeX, with every piece of text kept as text."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import pandas as pd
from tabulate import tabulate

from pulink.files import StrPath, write_text
from pulink.reporting.latex import latex_table
from pulink.reporting.spreadsheets import write_csv

SPREAD = "_sd"
DIGITS = 4
MARKDOWN_SYNTAX = re.compile(r"[\\`*\[\]<>|&$~]|(?<!\w)_|_(?!\w)")


def summarise(runs: pd.DataFrame, by: Sequence[str], values: Sequence[str]) -> pd.DataFrame:
    """A row for each group of `by`: the mean of each value, and its deviation as `<value>_sd`."""
    groups = runs.groupby(list(by), sort=False, dropna=False)[list(values)]
    return groups.mean().join(groups.std().add_suffix(SPREAD)).reset_index()


def best_cells(
    table: pd.DataFrame,
    highest: Sequence[str] = (),
    lowest: Sequence[str] = (),
    within: Sequence[str] = (),
) -> pd.DataFrame:
    """Which cells print as their column's best, among the rivals that agree in `within`."""
    merits = table[[*highest, *lowest]].astype(float).round(DIGITS)
    merits[list(lowest)] *= -1
    keys = [table[name] for name in within] or [pd.Series(0, table.index)]
    rivals = merits.groupby(keys, dropna=False)
    return merits.eq(rivals.transform("max")) & (rivals.transform("count") > 1)


def write_table(
    table: pd.DataFrame, paths: Iterable[StrPath], caption: str, best: pd.DataFrame | None = None
) -> None:
    """Write `table` to each path, in the format of its suffix: .csv, .md or .tex.

    LaTeX sets the cells that `best` marks in bold, and takes its label from the path:
    results/links/tables/table2.tex is `tab:links-table2`.
    """
    for path in map(Path, paths):
        if path.suffix == ".csv":
            write_csv(table.round(6), path)
        elif path.suffix == ".md":
            write_text(path, as_markdown(table, caption))
        else:
            label = f"{path.absolute().parents[1].name}-{path.stem}"
            write_text(path, as_latex(table, caption, label, best))


def markdown_text(text: str) -> str:
    return MARKDOWN_SYNTAX.sub(r"\\\g<0>", text)


def as_markdown(table: pd.DataFrame, caption: str, best: pd.DataFrame | None = None) -> str:
    cells = as_text(table).map(markdown_text)
    bold = pd.DataFrame(best, table.index).reindex(columns=cells.columns, fill_value=False)
    cells = cells.mask(bold, cells.map("**{}**".format)).rename(columns=markdown_text)
    body = tabulate(cells, "keys", "github", showindex=False, disable_numparse=True)
    return f"{markdown_text(caption)}\n\n{body}\n"


def as_latex(
    table: pd.DataFrame, caption: str, label: str, best: pd.DataFrame | None = None
) -> str:
    bold = pd.DataFrame(best, table.index).reindex(columns=table.columns, fill_value=False)
    return latex_table(as_text(table), table.select_dtypes("number").columns, bold, caption, label)


def as_text(table: pd.DataFrame) -> pd.DataFrame:
    """The cells as people read them: four digits, each deviation beside its mean, gaps empty."""

    def cell(value: object) -> str:
        if pd.isna(value):
            return ""
        return f"{value:.{DIGITS}f}" if isinstance(value, float) else " ".join(str(value).split())

    cells = table.astype(object).map(cell)
    for name in table.columns:
        if name + SPREAD in cells:
            spread = cells.pop(name + SPREAD)
            cells[name] += spread.map(lambda text: text and f" ± {text}")
    return cells
