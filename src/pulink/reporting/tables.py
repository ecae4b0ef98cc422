"""One table as CSV, Markdown and LaTeX, with every piece of text kept as text."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import pandas as pd
from tabulate import tabulate

from pulink.files import StrPath, write_text
from pulink.reporting.spreadsheets import write_csv

SPREAD = "_sd"
MARKDOWN_SYNTAX = re.compile(r"[\\`*\[\]<>|&$~]|(?<!\w)_|_(?!\w)")
LATEX_ESCAPES = str.maketrans(
    {symbol: f"\\{symbol}" for symbol in "&%$#_{}"}
    | {symbol: f"{{{symbol}}}" for symbol in "[*"}  # a row break would read them as its options
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "±": r"$\pm$"}
)


def summarise(runs: pd.DataFrame, by: Sequence[str], values: Sequence[str]) -> pd.DataFrame:
    """A row for each group of `by`: the mean of each value, and its deviation as `<value>_sd`."""
    groups = runs.groupby(list(by), sort=False, dropna=False)[list(values)]
    return groups.mean().join(groups.std().add_suffix(SPREAD)).reset_index()


def write_table(table: pd.DataFrame, paths: Iterable[StrPath], caption: str) -> None:
    """Write `table` to each path, in the format of its suffix: .csv, .md or .tex."""
    for path in map(Path, paths):
        if path.suffix == ".csv":
            write_csv(table.round(6), path)
        else:
            write_text(path, {".md": as_markdown, ".tex": as_latex}[path.suffix](table, caption))


def as_markdown(table: pd.DataFrame, caption: str) -> str:
    def escape(text: str) -> str:
        return MARKDOWN_SYNTAX.sub(r"\\\g<0>", text)

    cells = as_text(table).map(escape).rename(columns=escape)
    body = tabulate(cells, "keys", "github", showindex=False, disable_numparse=True)
    return f"{escape(caption)}\n\n{body}\n"


def as_latex(table: pd.DataFrame, caption: str) -> str:
    def escape(text: str) -> str:
        return text.translate(LATEX_ESCAPES)

    cells = as_text(table).map(escape).rename(columns=escape)
    return cells.style.hide().to_latex(caption=escape(caption), hrules=True)


def as_text(table: pd.DataFrame) -> pd.DataFrame:
    """The cells as people read them: four digits, each deviation beside its mean, gaps empty."""

    def cell(value: object) -> str:
        if pd.isna(value):
            return ""
        return f"{value:.4f}" if isinstance(value, float) else " ".join(str(value).split())

    cells = table.astype(object).map(cell)
    for name in table.columns:
        if name + SPREAD in cells:
            spread = cells.pop(name + SPREAD)
            cells[name] += spread.map(lambda text: text and f" ± {text}")
    return cells
