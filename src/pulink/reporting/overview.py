"""One self-contained page for a whole run: the findings, then every table and figure."""

import base64
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader
from markdown_it import MarkdownIt

TITLES = {
    "links": "Link prediction",
    "ratings/oversampling": "Natural-neighbour oversampling",
    "study": "The study of link predictors",
}
RANKINGS = {"predict": "The missing links of", "recommend": "Recommendations from"}
LEAD_FIGURE = "fig3_pollution"
MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


def overview_page(
    root: Path, results: Iterable[str], provenance: Mapping[str, Any], failed: Iterable[str] = ()
) -> str:
    """The page of `results`, which lie under `root` as it does, less those that `failed`."""
    unmade = set(map(Path, failed)) & set(map(Path, results))
    files = sorted(set(map(Path, results)) - unmade)
    folders = {_folder(file) for file in files if _folder(file) != file.parent}
    parts = [
        _part(folder.relative_to(root).as_posix(), [f for f in files if _folder(f) == folder])
        for folder in sorted(folders, key=lambda folder: (folder.name == "oversampling", folder))
    ]
    pages = [file.relative_to(root) for file in files if file.suffix == ".html"]
    templates = Environment(loader=PackageLoader("pulink.reporting"), autoescape=True)
    return templates.get_template("overview.html").render(
        lead=LEAD_FIGURE,
        parts=parts,
        rankings={p.as_posix(): f"{RANKINGS.get(p.parts[0], '')} {p.parent.name}" for p in pages},
        unmade=sorted({_folder(file).as_posix() for file in unmade}),
        provenance=provenance,
    )


def _folder(file: Path) -> Path:
    """The folder of the experiment that a file belongs to."""
    return file.parents[1] if file.parent.name in ("tables", "figures") else file.parent


def _part(name: str, files: list[Path]) -> dict[str, Any]:
    tables = {file.stem: file for file in files if file.suffix == ".md"}
    shown = [stem for stem in tables if f"{stem}_beside_paper" not in tables]
    shown.sort(key=lambda stem: (stem != "claims", not stem.startswith("table")))
    rendered = (MARKDOWN.render(tables[stem].read_text(encoding="utf-8")) for stem in shown)
    return {
        "anchor": name.replace("/", "-"),
        "title": TITLES.get(name, name.replace("ratings/", "Ratings: ")),
        "findings": [
            sentence
            for file in files
            if file.name == "findings.txt"
            for sentence in file.read_text(encoding="utf-8").splitlines()
        ],
        "tables": [table for table in rendered if "<td" in table],
        "figures": {
            file.stem: base64.b64encode(file.read_bytes()).decode()
            for file in files
            if file.suffix == ".png"
        },
    }
