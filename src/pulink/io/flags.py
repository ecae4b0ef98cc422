"""Cells that say yes or no: whether a row is a link, or a test was positive."""

import re
import unicodedata

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pulink.io.cells import is_missing, to_numbers

_LINK = """positive hit active confirmed validated verified detected found present link linked edge
    interacts interacting interaction binds binding binder bound correct accepted"""
# Spreadsheets save true and false in their user's language.
_YES = """yes y t pos p + ++ +++ +ve ✓ ✔ pass passed success real
    ja oui sí si wahr vrai verdadero vero waar"""
_NO = """no n f negative neg -ve ✗ ✘ miss absent refuted rejected wrong decoy fake
    nein non falsch faux falso onwaar"""
_NEITHER = """untested unscored nd nt tbd pending unknown inconclusive indeterminate ambiguous
    unclear invalid autoactivator nottested notscored notdone"""
_UNDECIDED = frozenset(_NEITHER.split())
_NEGATION = re.compile(r"(?:non|not|no|in|un)(?!directed)(.{3,})")
_MOST_WORDS = 100  # spellings in one column

LINK_WORDS = frozenset(_LINK.split())  # which say yes in a cell, and may name a column of answers


def to_flags(cells: pa.Array) -> np.ndarray:
    """`to_numbers`, with 1 for yes and 0 for no, however they are worded."""
    values = to_numbers(cells)
    if np.isfinite(values).all():
        return values
    texts = cells.filter(np.isnan(values)).unique()[:_MOST_WORDS]
    answers = _answers([_plain(text) for text in texts.to_pylist()])
    places = np.asarray(pc.index_in(cells, texts).fill_null(-1))
    return np.where(places < 0, values, np.append(answers, np.nan)[places])


def is_flag(values: np.ndarray) -> bool:
    """Whether a column's `to_flags` are 1, 0 and -1, with gaps in at most three rows of four."""
    return bool(np.isin(values, (-1, 0, 1)).sum() == np.isfinite(values).sum() > len(values) / 4)


def is_undecided(cells: pa.Array) -> np.ndarray:
    """Whether each cell is missing, or says that there is no answer, as `not tested` does."""
    texts = cells.unique()[:_MOST_WORDS]
    undecided = texts.filter(pa.array([_plain(text) in _UNDECIDED for text in texts.to_pylist()]))
    worded = np.asarray(pc.is_in(cells, undecided))
    return worded | is_missing(cells) | is_missing(pc.utf8_lower(cells))


def _answers(words: list[str]) -> list[float]:
    """A word's negation says no, as `non-toxic` does beside `toxic`."""
    meanings = dict.fromkeys([*LINK_WORDS, *_YES.split()], 1.0) | dict.fromkeys(_NO.split(), 0.0)
    for word in words:
        if (found := _NEGATION.fullmatch(word)) and (found[1] in LINK_WORDS or found[1] in words):
            meanings |= {word: 1 - meanings.setdefault(found[1], 1.0)}
    # Alone, these may mean that a test was not made, or went wrong.
    if "+" in words:
        meanings["-"] = 0
    if {"pass", "passed", "success"} & set(words):
        meanings |= dict.fromkeys(("fail", "failed", "failure"), 0)
    return [meanings.get(word, np.nan) for word in words]


def _plain(text: str) -> str:
    """`nonbinder` for `Non-binder.`"""
    text = unicodedata.normalize("NFKC", text).lower().replace("\N{MINUS SIGN}", "-")
    return re.sub(r"(?<=[^\W\d])([-_ ]+|\.$)", "", text)
