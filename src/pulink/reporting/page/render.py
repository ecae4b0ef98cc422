"""Filling a template that extends base.html.jinja."""

import hashlib
from base64 import b64encode
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from pulink.digest import PACKAGE

HERE = Path(__file__).parent
ROWS = 1000  # of a table on a page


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


def render_page(template: str, **context: Any) -> str:
    """Fill `template`, a path within the package. The page may run no code but its own."""
    pages = Environment(
        loader=FileSystemLoader(PACKAGE),
        autoescape=True,
        extensions=["jinja2.ext.do"],
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters |= {"count": "{:,.0f}".format, "figure": figure, "percent": percent}
    pages.globals["zip"] = zip
    style, script = _joined("page.css"), _joined("picture.js", "table.js")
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


def _joined(*names: str) -> str:
    return "\n".join((HERE / name).read_text(encoding="utf-8") for name in names)


def _allowed(code: str) -> str:
    return f"'sha256-{b64encode(hashlib.sha256(code.encode()).digest()).decode()}'"
