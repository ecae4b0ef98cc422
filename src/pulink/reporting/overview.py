"""One self-contained page for a whole run: the findings, then every table and figure."""

import base64
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from string import ascii_uppercase
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader
from markdown_it import MarkdownIt

TITLES = {
    "links": "The link paper",
    "ratings/oversampling": "The ratings paper: its oversampler",
    "study": "The study of link predictors",
}
RANKINGS = {"predict": "The missing links of", "recommend": "Recommendations from"}
CAPTIONS = {
    "fig3_pollution": (
        "The paper's Figure 3. What each method scores as more of the true links are hidden from "
        "training (pollution). The first four rows depend on a threshold, and the last only on the "
        "ranking. Higher is better, except where a cross marks a model that finds almost no link."
    ),
    "fig4_parameters": (
        "The paper's Figure 4. Standard-PU against the width of the embedding and the number of "
        "trees. Higher is better."
    ),
    "fig2": "The paper's Fig 2. The error of plain PMF against its penalty λ. Lower is better.",
    "fig3": "The paper's Fig 3. Plain PMF's error by iterations and dimension. Lower is better.",
    "clusters": "The oversampler on generated points. The clusters it finds, and its new points.",
    "leads": "The lead in each test. Right of zero, the judged predictor beat its strongest rival.",
    "accuracy_time": "Accuracy against time. Higher and further left is better.",
    "validated_real": "Validation against real discoveries. What a test promised, and what came.",
}
MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


class Exhibit(NamedTuple):
    kind: str  # Table or Figure
    caption: str
    content: str  # HTML, or a PNG in base 64

    @property
    def title(self) -> str:
        """The caption's first sentence, and the next if that only gives the paper's number."""
        return re.split(r"(?<!Table \d)(?<!Figure \d)(?<!Fig \d)[.:;](?: |$)", self.caption)[0]


def overview_page(
    root: Path, results: Iterable[str], provenance: Mapping[str, Any], failed: Iterable[str] = ()
) -> str:
    """The page of `results`, which lie under `root` as it does, less those that `failed`."""
    unmade = set(map(Path, failed)) & set(map(Path, results))
    files = sorted(set(map(Path, results)) - unmade)
    folders = sorted(
        {_folder(file) for file in files if _folder(file) != file.parent},
        key=lambda folder: (folder.name == "study", folder.name == "oversampling", folder),
    )
    parts = [
        _part(
            folder.relative_to(root).as_posix(), letter, [f for f in files if _folder(f) == folder]
        )
        for letter, folder in zip(_letters(), folders, strict=False)
    ]
    pages = [file.relative_to(root) for file in files if file.suffix == ".html"]
    templates = Environment(loader=PackageLoader("pulink.reporting"), autoescape=True)
    return templates.get_template("overview.html").render(
        parts=parts,
        demo=provenance.get("config", {}).get("demo"),
        rankings={p.as_posix(): f"{RANKINGS.get(p.parts[0], '')} {p.parent.name}" for p in pages},
        unmade=sorted({_folder(file).as_posix() for file in unmade}),
        provenance=provenance,
    )


def _letters() -> Iterator[str]:
    yield from ascii_uppercase
    yield from (first + second for first in _letters() for second in ascii_uppercase)


def _folder(file: Path) -> Path:
    """The folder of the experiment that a file belongs to."""
    return file.parents[1] if file.parent.name in ("tables", "figures") else file.parent


def _part(name: str, letter: str, files: list[Path]) -> dict[str, Any]:
    figures = [
        Exhibit(
            "Figure",
            CAPTIONS.get(file.stem, file.stem),
            base64.b64encode(file.read_bytes()).decode(),
        )
        for file in files
        if file.suffix == ".png"
    ]
    exhibits = enumerate([*figures, *_tables(files)], start=1)
    return {
        "anchor": name.replace("/", "-"),
        "title": TITLES.get(name, name.replace("ratings/", "The ratings paper: ")),
        "findings": [
            sentence
            for file in files
            if file.name == "findings.txt"
            for sentence in file.read_text(encoding="utf-8").splitlines()
        ],
        "exhibits": {f"{letter}{number}": exhibit for number, exhibit in exhibits},
    }


def _tables(files: list[Path]) -> Iterator[Exhibit]:
    """Those that have rows, and say something. Each file is a caption, then a table."""
    tables = {file.stem: file for file in files if file.suffix == ".md"}
    shown = [stem for stem in tables if f"{stem}_beside_paper" not in tables]
    shown.sort(
        key=lambda stem: (stem != "verdicts", not stem.startswith("table"), "claims" in stem)
    )
    for stem in shown:
        caption, _, body = tables[stem].read_text(encoding="utf-8").partition("\n\n")
        html = MARKDOWN.render(body)
        if "<td" in html and "<td>no verdict</td>" not in html:
            text = "".join(
                token.content for token in MARKDOWN.parseInline(caption)[0].children or ()
            )
            yield Exhibit("Table", re.sub(r"^Table \d\.", r"The paper's \g<0>", text), html)
