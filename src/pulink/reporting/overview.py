"""One self-contained page for a whole run: the findings, then every table and figure."""

import base64
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import pandas as pd
from jinja2 import Environment, PackageLoader
from markdown_it import MarkdownIt

TITLES = {
    "links": "Link prediction",
    "ratings/oversampling": "Natural-neighbour oversampling",
}
MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


def overview_page(root: Path, results: Iterable[str], provenance: Mapping[str, Any]) -> str:
    """The page of `results`, which lie under `root`, as does the page."""
    files = sorted(map(Path, results))
    folders = {file.parents[1] for file in files if file.parent.name in ("tables", "figures")}
    parts = [
        _part(folder.relative_to(root).as_posix(), [f for f in files if f.parents[1] == folder])
        for folder in sorted(folders)
    ]
    rankings = [file.relative_to(root) for file in files if file.suffix == ".html"]
    pages = Environment(loader=PackageLoader("pulink.reporting"), autoescape=True)
    return pages.get_template("overview.html").render(
        parts=parts, rankings=rankings, provenance=provenance
    )


def _part(name: str, files: list[Path]) -> dict[str, Any]:
    tables = {file.stem: file for file in files if file.suffix == ".md"}
    claims = tables.pop("claims", None)
    shown = [file for stem, file in tables.items() if f"{stem}_beside_paper" not in tables]
    shown.sort(key=lambda file: not file.stem.startswith("table"))  # the papers' own come first
    return {
        "title": TITLES.get(name, name.replace("ratings/", "Ratings: ")),
        "tallies": _tallies(claims.with_suffix(".csv")) if claims else {},
        "claims": claims and _html(claims),
        "tables": [_html(file) for file in shown],
        "figures": {
            file.stem: base64.b64encode(file.read_bytes()).decode()
            for file in files
            if file.suffix == ".png"
        },
    }


def _tallies(claims: Path) -> dict[Any, pd.Series]:
    """How often each verdict fell, for each protocol if the claims have one."""
    table = pd.read_csv(claims)
    protocols = table.get("protocol", pd.Series("", table.index))
    return {name: verdicts.value_counts() for name, verdicts in table.verdict.groupby(protocols)}


def _html(table: Path) -> str:
    return MARKDOWN.render(table.read_text(encoding="utf-8"))
