"""What the other columns of a list of pairs say: that a pair is a link, or is none."""

import numpy as np
import pyarrow.compute as pc

from pulink.errors import InputError
from pulink.io.pairs import PairList
from pulink.io.tables.table import MISSING, Table, matches, to_numbers
from pulink.io.tables.vocabulary import words

_FINDINGS = words(
    "positive hit active confirmed validated verified detected found present link linked edge "
    "interacts interacting interaction binds binding binder bound correct accepted"
)
_PASSES = {"pass", "passed", "success"}
_POSITIVE = [*_FINDINGS, *_PASSES, *words("true t yes y pos p 1"), *"+✓✔", "+1", "++", "+++", "+ve"]
_NEGATIVE = words(
    "0 false f no n negative neg miss inactive unconfirmed undetected absent refuted rejected "
    "unlinked unbound incorrect wrong"
)
_NEGATIVE += ["-1", "-ve", *"✗✘"]
_UNDECIDED = words(
    "untested unscored nd nt tbd pending unknown inconclusive indeterminate ambiguous unclear "
    "invalid autoactivator"
)
_UNDECIDED += [*MISSING, "#n/a", "not tested", "not scored", "not done", "auto activator"]
_MEANINGS = {
    **dict.fromkeys(_UNDECIDED, np.nan),
    **{f"{no}{word}": 0 for no in ("no ", "not ", "non ", "non") for word in _FINDINGS},
    **dict.fromkeys(_NEGATIVE, 0),
    **dict.fromkeys(_POSITIVE, 1),
}
_RESULT_NAMES = {"result", "results", "outcome", "label", "assay", "y", *_FINDINGS}
_MARK_NAMES = _RESULT_NAMES - {"y"} | {"weight", "sign", "rating", "strength", "exists"}
_SPELLED = r"(?i)^(pos|neg)"
_UNREAD = -1  # the meaning of a cell that is no result


def read_results(pairs: PairList) -> tuple[np.ndarray, str]:
    """For each row 1 if any result is positive, else 0, or NaN if it has none; and a note."""
    table, found = pairs.table, _result_columns(pairs)
    if not found:
        raise InputError(
            f"{table.name} has no column of results. Beside each pair, write positive or negative "
            "(or 1 or 0), in a column called result"
        )
    names = ", ".join(map(table.label, found))
    if len(found) > 1 and not any(
        _is_named(table, i) or _has_cell(table, i, _SPELLED) for i in found
    ):
        raise InputError(
            f"{table.name}: each of {names} may hold the results. Call one of them result"
        )
    for index, meanings in found.items():
        if (meanings == _UNREAD).any():
            row = int(np.nanargmin(meanings))
            raise table.fault(
                row,
                f"{table.row(row)[index]!r} is no result. Write positive or negative, or leave the "
                "cell empty if the test gave neither",
            )
    return np.fmax.reduce(list(found.values())), f"Read the results from {names}."


def denied_rows(pairs: PairList) -> tuple[np.ndarray, str]:
    """The rows that a weight or a label marks as no link, and the column that does."""
    table = pairs.table
    for index in pairs.others if table.names else pairs.others[:1]:
        meanings, values = _meanings(table, index), to_numbers(table.column(index))
        if table.names:
            name = [word for word in words(table.label(index)) if word.isalpha()]
            marks = bool(_MARK_NAMES.intersection(name[-1:])) or name in (["value"], ["count"])
        else:  # a 0 among other numbers may be a time
            marks = bool((meanings != _UNREAD).all() or (values < 0).any())
        if marks and (denied := (meanings == 0) | (values <= 0)).any():
            return denied, table.label(index)
    return np.zeros(len(table), bool), ""


def _result_columns(pairs: PairList) -> dict[int, np.ndarray]:
    """The columns that are mostly results: those that say so, or else in words, or else all."""
    table, found = pairs.table, {}
    for index in pairs.others:
        meanings = _meanings(table, index)
        unread, read = (meanings == _UNREAD).sum(), (meanings >= 0).sum()
        other_numbers = np.isfinite(to_numbers(table.column(index))[meanings == _UNREAD]).any()
        if read > unread and (_is_named(table, index) or not other_numbers):
            found[index] = meanings
    named = [index for index in found if _is_named(table, index)]
    spelled = [index for index in found if _has_cell(table, index, _SPELLED)]
    in_words = [index for index in found if _has_cell(table, index, r"^\pL") and 0 in found[index]]
    return {index: found[index] for index in sorted({*named, *spelled}) or in_words or found}


def _meanings(table: Table, index: int) -> np.ndarray:
    """1, 0, NaN for a test without a result, or _UNREAD."""
    cells = pc.replace_substring_regex(pc.utf8_lower(table.column(index)), r"^(-?\d)[.,]0+$", r"\1")
    encoded = pc.replace_substring_regex(cells, r"(\pL)[-_ ]+", r"\1 ").dictionary_encode()
    texts = [text.replace("\N{MINUS SIGN}", "-") for text in encoded.dictionary.to_pylist()]
    meanings = dict(_MEANINGS)
    # Alone, these may mean that the test itself went wrong or was not made.
    if "+" in texts:
        meanings["-"] = 0
    if _PASSES & set(texts):
        meanings |= dict.fromkeys(("fail", "failed", "failure"), 0)
    return np.array([meanings.get(text, _UNREAD) for text in texts], float)[encoded.indices]


def _is_named(table: Table, index: int) -> bool:
    return bool(_RESULT_NAMES & set(words(table.label(index))))


def _has_cell(table: Table, index: int, pattern: str) -> bool:
    return bool(matches(table.column(index), pattern).any())
