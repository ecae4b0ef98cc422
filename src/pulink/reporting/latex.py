"""Tables to paste into a paper."""

import re

import pandas as pd

ESCAPES = str.maketrans(
    {symbol: f"\\{symbol}" for symbol in "&%$#_{}"}
    | {symbol: f"{{{symbol}}}" for symbol in "[*"}  # a row break would read them as its options
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "±": r"$\pm$"}
)
TABLE_NUMBER = re.compile(r"^Table \d+[.:] ")
LONGEST_CELL = 50  # characters; a column with a longer one wraps
FLOAT = r"""%% Needs \usepackage{booktabs}. With graphicx, a wide table shrinks to fit.
\begin{table}
\centering
\caption{%(caption)s}
\label{tab:%(label)s}
\providecommand{\resizebox}[3]{#3}
\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%%
\begin{tabular}{%(columns)s}
\toprule
%(heading)s \\
\midrule
%(rows)s\bottomrule
\end{tabular}}
\end{table}
"""


def latex_table(
    cells: pd.DataFrame, numeric: pd.Index, best: pd.DataFrame, caption: str, label: str
) -> str:
    """A float of the text `cells`. `numeric` names the columns to align; `best` marks the bold."""
    columns = [
        _numbers(cells[name], best[name]) if name in numeric else _words(cells[name])
        for name in cells
    ]
    return FLOAT % {
        "caption": _escape(TABLE_NUMBER.sub("", caption)),
        "label": re.sub(r"[^A-Za-z0-9]+", "-", label),
        "columns": "".join(alignment for alignment, _ in columns),
        "heading": " & ".join(_escape(name) for name in cells),
        "rows": "".join(
            " & ".join(row) + " \\\\\n"
            for row in zip(*(texts for _, texts in columns), strict=True)
        ),
    }


def _words(cells: pd.Series) -> tuple[str, list[str]]:
    wraps = any(len(cell) > LONGEST_CELL for cell in cells)
    return r"p{0.45\linewidth}" if wraps else "l", [_escape(cell) for cell in cells]


def _numbers(cells: pd.Series, best: pd.Series) -> tuple[str, list[str]]:
    """Flush right. Blank space stands in for absent digits of a deviation, so means line up."""
    parts = [cell.partition(" ") for cell in cells]
    widest = max((spread for _, _, spread in parts), key=len, default="")
    texts = []
    for (mean, _, spread), bold in zip(parts, best, strict=True):
        text = mean.replace("-", "$-$")
        text = rf"\textbf{{{text}}}" if bold else text
        if spread:
            text += f" {_escape(spread)}" + r"\hphantom{0}" * (len(widest) - len(spread))
        elif mean and widest:
            text += rf" \hphantom{{{_escape(widest)}}}"
        texts.append(text)
    return "r", texts


def _escape(text: str) -> str:
    return text.translate(ESCAPES)
