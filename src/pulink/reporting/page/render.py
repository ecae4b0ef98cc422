"""Filling a template that extends base.html.jinja."""

import hashlib
import re
from base64 import b64encode
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from pulink.digest import PACKAGE
from pulink.reporting.wording import in_words

HERE = Path(__file__).parent
ROWS = 10_000  # of a table on a page


class Column(NamedTuple):
    """How a column is shown. Numbers have a `format`, such as ",.0f", and text has none."""

    title: str
    meaning: str = ""
    format: str | None = None

    def cells(self, values: pd.Series) -> list[tuple[str, Any]]:
        """Each value as it is shown, and as it is sorted."""
        return [
            ("", "") if empty else (format(value, self.format or ""), value)
            for value, empty in zip(values.tolist(), values.isna(), strict=True)
        ]


class Picture(NamedTuple):
    """Why a row is listed: the paths between its two nodes.

    A path alternates steps and the names between them, as in ["-", "Ann", "-"]. A step is "-" for
    a link, ">" or "<" for a directed one, and "~" for two nodes that are alike.
    """

    source: str
    target: str
    paths: Sequence[Sequence[str]]
    caption: str


def render_page(template: str, glossary: Mapping[str, str] | None = None, **context: Any) -> str:
    """Fill `template`, a path within the package. The page may run no code but its own.

    The `glossary` explains terms at the page's end, and the filter `terms` links to them.
    """
    pages = Environment(
        loader=FileSystemLoader(PACKAGE),
        autoescape=True,
        extensions=["jinja2.ext.do"],
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters |= {"count": "{:,.0f}".format, "figure": figure, "percent": percent}
    pages.filters |= {"in_words": in_words, "terms": partial(_link_terms, [*(glossary or ())])}
    pages.globals |= {"zip": zip, "glossary": glossary}
    style, script = _joined("page.css"), _joined("picture.js", "search.js", "export.js", "table.js")
    policy = (
        f"default-src 'none'; style-src {_allowed(style)}; script-src {_allowed(script)}; "
        "base-uri 'none'; form-action 'none'"
    )
    return pages.get_template(template).render(style=style, script=script, policy=policy, **context)


def figure(value: float) -> str:
    """Three decimals, or as many as two digits of a small value need."""
    if 0 < abs(value) < 0.01:
        return np.format_float_positional(value, 2, fractional=False)
    return f"{value:.3f}"


def percent(share: float) -> str:
    """Two digits, as in 35% and 0.042%, or three for what would round to 100%."""
    digits = 3 if share > 0.99 else 2
    return np.format_float_positional(100 * share, digits, fractional=False, trim="-") + "%"


def _link_terms(terms: list[str], text: str) -> Markup:
    """`text` as HTML, in which each term's first mention is a link to its explanation."""
    unlinked = {str(escape(term)).lower(): number for number, term in enumerate(terms)}
    pattern = "|".join(map(re.escape, sorted(unlinked, key=len, reverse=True)))

    def link(found: re.Match[str]) -> str:
        if (number := unlinked.pop(found[1].lower(), None)) is None:
            return found[0]
        return f'<a class="term" href="#term-{number}">{found[0]}</a>'

    return Markup(re.sub(rf"\b({pattern})s?(?!\w)", link, str(escape(text)), flags=re.IGNORECASE))


def _joined(*names: str) -> str:
    return "\n".join((HERE / name).read_text(encoding="utf-8") for name in names)


def _allowed(code: str) -> str:
    return f"'sha256-{b64encode(hashlib.sha256(code.encode()).digest()).decode()}'"
