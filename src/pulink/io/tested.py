"""Pairs that were tested, each with a positive or a negative result."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from pulink.errors import InputError
from pulink.graph.graph import Graph
from pulink.io.lookup import SCORED, count_unscored, locate_ids, note_unscored
from pulink.io.pairs import PairList, read_pairs
from pulink.io.tables.cells import MISSING, matches, to_numbers
from pulink.io.tables.table import Table
from pulink.io.tables.vocabulary import words

FEWEST_RESULTS = 20
FEWEST_OF_A_KIND = 3
_LINK_WORDS = words(
    "positive hit active confirmed validated verified detected found present link linked edge "
    "interacts interacting interaction binds binding binder bound correct accepted"
)
_PASSES = {"pass", "passed", "success"}
_POSITIVE = [
    *_LINK_WORDS,
    *_PASSES,
    *words("true t yes y pos p 1"),
    *"+✓✔",
    "+1",
    "++",
    "+++",
    "+ve",
]
_NEGATIVE = words(
    "0 false f no n negative neg miss inactive unconfirmed undetected absent refuted rejected "
    "unlinked unbound incorrect wrong"
)
_NEGATIVE += ["-1", "-ve", *"✗✘"]
_UNDECIDED = words(
    "untested unscored nd nt tbd pending unknown inconclusive indeterminate ambiguous unclear "
    "invalid autoactivator"
)
_UNDECIDED += [*map(str.lower, MISSING), "not tested", "not scored", "not done", "auto activator"]
_MEANINGS = {
    **dict.fromkeys(_UNDECIDED, np.nan),
    **{f"{no}{word}": 0 for no in ("no ", "not ", "non ", "non") for word in _LINK_WORDS},
    **dict.fromkeys(_NEGATIVE, 0),
    **dict.fromkeys(_POSITIVE, 1),
}
RESULT_NAMES = {"result", "results", "outcome", "label", "assay", "y", *_LINK_WORDS}
_SPELLED = r"(?i)^(pos|neg)"
UNREAD = -1  # the meaning of a cell that is no result


class Tested(NamedTuple):
    pairs: np.ndarray  # distinct open pairs in canonical order
    positive: np.ndarray
    notes: tuple[str, ...]


def tested_pairs(source: Any, graph: Graph) -> Tested:
    """Pairs with a result. One that has several is positive if any of them is."""
    listed = read_pairs(source, graph)
    results, how = _read_results(listed)
    pairs, status = locate_ids(listed.sources, listed.targets, graph)
    usable = (status == SCORED) & ~np.isnan(results)
    by_pair = pd.Series(results[usable]).groupby(graph.pairs.keys(pairs[usable]))
    positive = by_pair.max().to_numpy(bool)
    n, n_positive = len(positive), int(positive.sum())

    notes = [how, *note_unscored(count_unscored(listed.sources, listed.targets, status, graph))]
    if undecided := int(np.isnan(results[status == SCORED]).sum()):
        notes.append(f"Rows left out for want of a result: {undecided:,}.")
    if conflicts := int((by_pair.min() < positive).sum()):
        notes.append(f"Pairs whose rows disagree: {conflicts:,}.")
    if n < FEWEST_RESULTS or min(n_positive, n - n_positive) < FEWEST_OF_A_KIND:
        raise InputError(
            f"{listed.table.name} gives {n_positive:,} positive and {n - n_positive:,} negative "
            f"pairs. Probabilities need {FEWEST_RESULTS} results, and {FEWEST_OF_A_KIND} of each "
            f"kind; links that were found can be given with --later. {' '.join(notes)}"
        )
    notes.insert(1, f"Of {n:,} pairs, {n_positive:,} were positive in at least one test.")
    return Tested(graph.pairs.distinct(pairs[usable]), positive, tuple(notes))


def _read_results(pairs: PairList) -> tuple[np.ndarray, str]:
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
        if (meanings == UNREAD).any():
            row = int(np.nanargmin(meanings))
            raise table.fault(
                row,
                f"{table.row(row)[index]!r} is no result. Write positive or negative, or leave the "
                "cell empty if the test gave neither",
            )
    return np.fmax.reduce(list(found.values())), f"Read the results from {names}."


def _result_columns(pairs: PairList) -> dict[int, np.ndarray]:
    """The columns that are mostly results: those that say so, or else in words, or else all."""
    table, found = pairs.table, {}
    for index in pairs.others:
        meanings = parse_results(table, index)
        unread, read = (meanings == UNREAD).sum(), (meanings >= 0).sum()
        other_numbers = np.isfinite(to_numbers(table.column(index))[meanings == UNREAD]).any()
        if read > unread and (_is_named(table, index) or not other_numbers):
            found[index] = meanings
    named = [index for index in found if _is_named(table, index)]
    spelled = [index for index in found if _has_cell(table, index, _SPELLED)]
    in_words = [index for index in found if _has_cell(table, index, r"^\pL") and 0 in found[index]]
    return {index: found[index] for index in sorted({*named, *spelled}) or in_words or found}


def parse_results(table: Table, index: int) -> np.ndarray:
    """1, 0, NaN for a test without a result, or UNREAD."""
    cells = pc.replace_substring_regex(pc.utf8_lower(table.column(index)), r"^(-?\d)[.,]0+$", r"\1")
    encoded = pc.replace_substring_regex(cells, r"(\pL)[-_ ]+", r"\1 ").dictionary_encode()
    texts = [text.replace("\N{MINUS SIGN}", "-") for text in encoded.dictionary.to_pylist()]
    meanings = dict(_MEANINGS)
    # Alone, these may mean that the test itself went wrong or was not made.
    if "+" in texts:
        meanings["-"] = 0
    if _PASSES & set(texts):
        meanings |= dict.fromkeys(("fail", "failed", "failure"), 0)
    return np.array([meanings.get(text, UNREAD) for text in texts], float)[encoded.indices]


def _is_named(table: Table, index: int) -> bool:
    return bool(RESULT_NAMES & set(words(table.label(index))))


def _has_cell(table: Table, index: int, pattern: str) -> bool:
    return bool(matches(table.column(index), pattern).any())
