"""Pairs that were tested, each with a positive or a negative result."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from pulink.config.reading import Column, as_list
from pulink.errors import InputError
from pulink.graph.graph import Graph
from pulink.io.cells import to_numbers
from pulink.io.flags import is_undecided, to_flags
from pulink.io.lookup import SCORED, count_unscored, locate_ids, note_unscored
from pulink.io.pairs import PairList, read_pairs
from pulink.io.tables.questions import preview, question
from pulink.io.tables.table import Table
from pulink.io.tables.vocabulary import ANSWERS, words

FEWEST_RESULTS = 20
FEWEST_OF_A_KIND = 3
_OUTCOMES = {"result", "results", "outcome"}
_NO_OUTCOMES = {"control", "ctrl", "predicted", "prediction", "pred", "expected"}
_UNREAD = -1  # the meaning of a cell that is no result


class Tested(NamedTuple):
    pairs: np.ndarray  # distinct open pairs in canonical order
    positive: np.ndarray
    notes: tuple[str, ...]


def tested_pairs(
    source: Any, graph: Graph, result: Column | Sequence[Column] | None = None
) -> Tested:
    """Pairs with a result. One with several rows or `result` columns is positive if any is."""
    listed = read_pairs(source, graph, as_list(result))
    columns = [listed.table.find(column) for column in as_list(result)] or [_result_column(listed)]
    results = np.fmax.reduce([_read_results(listed, index) for index in columns])
    how = listed.describe(dict.fromkeys(columns, "result"))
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


def _result_column(pairs: PairList) -> int:
    """The one column that reads as results or is called so."""
    table = pairs.table
    names = {index: set(words(table.heading(index))) for index in pairs.others}
    fitting = [i for i in pairs.others if names[i] & _OUTCOMES or _holds_results(table, i)]
    if not fitting:
        raise InputError(
            f"{table.name} has no column of results. Beside each pair, write positive or negative "
            "(or 1 or 0), in a column called result"
        )
    if len(fitting) == 1 and not names[fitting[0]] & _NO_OUTCOMES:
        return fitting[0]
    doubt = (
        f"cannot tell which column holds the tests' results.\n{preview(table)}\n"
        "For several assays, repeat the option: a pair is then positive if any of them is."
    )
    offers = {f"--result {table.argument(i)}": f"{table.label(i)} does" for i in fitting}
    raise question(table.name, doubt, offers)


def _holds_results(table: Table, index: int) -> bool:
    """Whether most cells are results. A count that is mostly 0 or 1 is none."""
    results = _parse_results(table, index)
    other_numbers = np.isfinite(to_numbers(table.column(index))[results == _UNREAD]).any()
    named = bool({*ANSWERS, "assay", "y"}.intersection(words(table.heading(index))))
    return (results >= 0).sum() > (results == _UNREAD).sum() and (named or not other_numbers)


def _read_results(pairs: PairList, index: int) -> np.ndarray:
    table = pairs.table
    if index in pairs.ends:
        raise InputError(f"{table.name}: {table.label(index)} holds a pair's end, not its result")
    results = _parse_results(table, index)
    table.refuse(
        table.column(index),
        results == _UNREAD,
        "{} is no result. Write positive or negative, or leave the cell empty if the test gave "
        "neither",
    )
    return results


def _parse_results(table: Table, index: int) -> np.ndarray:
    """1, 0, NaN for a test without a result, or _UNREAD."""
    values = to_flags(cells := table.column(index))
    kinds = [values == 1, np.isin(values, (0, -1)), is_undecided(cells)]
    return np.select(kinds, [1, 0, np.nan], _UNREAD)
