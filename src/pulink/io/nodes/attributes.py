"""What kind of data each column of a node table holds."""

import re
from collections import defaultdict

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from pulink.errors import InputError
from pulink.graph.data import Attribute
from pulink.io.cells import has_text, is_missing, matches, split_lists
from pulink.io.nodes.values import (
    count_categories,
    count_items,
    count_words,
    read_numbers,
    split_numbers,
    stack_vectors,
)
from pulink.io.tables.table import Table
from pulink.io.tables.times import looks_like_times, parse_times
from pulink.io.tables.vocabulary import words

_SERIES = 8  # columns of numbers with one stem, such as dim1 to dim8, that form a group
_MANY = 32  # columns of numbers that form a group whatever their names
_MOST_CODES = 100  # distinct whole numbers that may be categories in a column without a name
_ID_WORDS = {"id", "uid", "uuid", "key", "index", "idx", "unnamed"}
_CODE_WORDS = _ID_WORDS | set(
    words("category class cluster code community department dept group kind label type zip")
)

_Parsed = tuple[list[Attribute], str]  # what a column gave, and its role in words
_ANOTHER_ID = "ignored (another id)"
_CONSTANT = "ignored (one value)"


def read_attributes(
    table: Table, columns: list[int], chosen: bool
) -> tuple[list[Attribute], dict[int, str]]:
    """The attributes in `columns`, and each column's role. `chosen` numbers are never ids."""
    parsed: dict[tuple[int, ...], _Parsed] = {}
    numbers: dict[int, np.ndarray] = {}
    for index in columns:
        if (lists := table.lists(index)) is not None:
            parsed[index,] = _from_lists(lists, table.label(index))
        elif (values := read_numbers(table, index)) is None:
            parsed[index,] = _from_text(table.column(index), table.label(index))
        else:
            numbers[index] = values
    for group in _groups({index: table.label(index) for index in numbers}, numbers):
        first, name = group[0], table.label(group[0])
        if len(group) > 1:
            block = np.array([numbers.pop(index) for index in group], np.float32).T
            parsed[*group,] = _from_block(block, f"{name} to {table.label(group[-1])}")
        elif not chosen and _are_ids(numbers[first], table.heading(first)):
            parsed[first,] = [], _ANOTHER_ID
        else:
            parsed[first,] = _from_numbers(numbers[first], name, bool(table.heading(first)))
    attributes = [attribute for group in sorted(parsed) for attribute in parsed[group][0]]
    return attributes, {index: role for group, (_, role) in parsed.items() for index in group}


def _groups(names: dict[int, str], numbers: dict[int, np.ndarray]) -> list[list[int]]:
    """The columns of numbers, with like ones together."""
    series = defaultdict(list)
    for index, name in names.items():
        series[re.sub(r"\d+", "", name)].append(index)
    groups = [group for group in series.values() if len(group) >= _SERIES]
    rest = sorted(index for group in series.values() if len(group) < _SERIES for index in group)
    counts = [index for index in rest if _is_sparse(numbers[index])]
    if len(counts) >= _MANY:  # named by their words
        groups.append(counts)
        rest = sorted(set(rest) - set(counts))
    return groups + ([rest] if len(rest) >= _MANY else [[index] for index in rest])


def _is_sparse(values: np.ndarray) -> bool:
    return not (values < 0).any() and 2 * (values > 0).sum() <= values.size


def _from_block(block: np.ndarray, name: str) -> _Parsed:
    if _is_sparse(block):
        return _from_counts(block, name)
    spreads = np.ma.masked_invalid(block).std(axis=0).compressed()
    if spreads.max(initial=0) > 30 * np.median(spreads):  # each has a unit of its own
        return [Attribute(name, "numbers", block)], "numbers"
    return _from_vectors(block, name)


def _are_ids(values: np.ndarray, heading: str) -> bool:
    """Whether whole numbers hardly repeat, and are called ids, count the rows or are huge."""
    known = values[~np.isnan(values)]
    if (known % 1).any() or len(known) < 2 or len(np.unique(known)) <= 0.95 * len(known):
        return False
    counted = len(known) > 20 and np.ptp(known) < (1 if heading else 3) * len(values)
    huge = not heading and np.median(known) > 1e10
    return bool(_ID_WORDS.intersection(words(heading)[-1:]) or counted or huge)


def _from_numbers(values: np.ndarray, name: str, named: bool) -> _Parsed:
    known = ~np.isnan(values)
    distinct, codes = np.unique(values[known], return_inverse=True)
    gaps = f" ({(~known).sum():,} missing)" if not known.all() else ""
    if len(distinct) == 1 and known.all():
        return [], _CONSTANT
    numbers = Attribute(name, "numbers", values[:, None])
    if (distinct % 1).any():
        return [numbers], f"numbers{gaps}"
    places = (np.flatnonzero(known), codes)
    groups = sparse.csr_array(
        (np.ones(len(codes), np.float32), places), (len(values), len(distinct))
    )
    if _CODE_WORDS.intersection(words(name)[-1:]) or len(distinct) == 1:
        return [Attribute(name, "category", groups)], f"{len(distinct):,} categories{gaps}"
    if not named and 2 < len(distinct) <= min(_MOST_CODES, len(codes) / 5):
        both = [numbers, Attribute(f"{name} as a category", "category", groups)]
        return both, f"numbers and {len(distinct):,} categories{gaps}"
    return [numbers], f"numbers{gaps}"


def _from_lists(lists: pa.Array, name: str) -> _Parsed:
    items = lists.flatten()
    if pa.types.is_nested(items.type):
        return [], "ignored (nested lists)"
    if (vectors := stack_vectors(lists)) is not None:
        counts = vectors.shape[1] >= _SERIES and _is_sparse(vectors[~np.isnan(vectors[:, 0])])
        return _from_counts(vectors, name) if counts else _from_vectors(vectors, name)
    if pa.types.is_floating(items.type) and (np.asarray(items) % 1 > 0).any():
        if pc.max(pc.list_value_length(lists)).as_py() > 1:
            return [], "ignored (vectors that differ in length)"
        values = pc.list_element(pc.list_slice(lists, 0, 1, return_fixed_size_list=True), 0)
        return _from_numbers(np.asarray(values, float), name, named=True)
    if not (counts := count_items(lists)).nnz:
        return [], "ignored (empty)"
    return [Attribute(name, "category", counts)], f"lists of {counts.shape[1]:,} categories"


def _from_counts(block: np.ndarray, name: str) -> _Parsed:
    counts = sparse.csr_array(np.nan_to_num(block, copy=False))
    return [Attribute(name, "words", counts)], f"counts of {block.shape[1]:,} words"


def _from_vectors(vectors: np.ndarray, name: str) -> _Parsed:
    return [Attribute(name, "vector", vectors)], f"a vector of {vectors.shape[1]:,} components"


def _from_text(cells: pa.Array, name: str) -> _Parsed:
    cells = pc.if_else(is_missing(cells), "", cells)
    texts = cells.filter(has_text(cells))
    distinct = len(texts.unique())
    if not distinct:
        return [], "ignored (empty)"
    if distinct == 1 and len(texts) == len(cells):
        return [], _CONSTANT
    if (numbers := split_numbers(cells)) is not None:
        return _from_lists(numbers, name)
    if matches(texts, r"^\[[^a-df-z]*\d,? \.\.\.,? [^a-df-z]*\]$").mean() > 0.5:
        return [], "ignored (vectors that were cut short with ... when they were saved)"
    if looks_like_times(texts):
        try:
            times = parse_times(cells, name).values
        except InputError as error:
            return [], f"ignored (unclear dates: {error})"
        return [Attribute(name, "numbers", times[:, None])], "dates"

    lists = split_lists(cells, r"[|;,]|///")
    items = count_items(lists)
    prose = pc.mean(pc.count_substring(texts, " ")).as_py() >= 4 * items.nnz / len(texts)
    if not prose and items.nnz > len(texts) and _are_lists(texts, items):
        return _from_lists(lists, name)
    # Ids, links and sequences have no spaces, but neither has Chinese.
    codes = matches(texts, r"^[!-~]+$").mean() > 0.95
    if codes and distinct > 0.95 * len(texts):
        return [], _ANOTHER_ID
    if codes or (not prose and distinct <= len(texts) / 2):
        groups = count_categories(cells)
        return [Attribute(name, "category", groups)], f"{groups.shape[1]:,} categories"
    if not (counts := count_words(cells)).nnz:
        return [], "ignored (no word tells nodes apart)"
    return [Attribute(name, "words", counts)], f"text with {counts.shape[1]:,} recurring words"


def _are_lists(texts: pa.Array, items: sparse.csr_array) -> bool:
    """Names and titles have commas too, so there items must recur often or have no spaces."""
    holders = np.bincount(items.indices)
    marked = matches(texts, r"[|;]|///|^\[.*\]$").mean() > 0.25
    codes = matches(texts, r"^[^ ,]+(, ?[^ ,]+)*$").mean() > 0.9
    shared = ((holders > 1) & (holders < len(texts))).any()
    return bool(holders.mean() >= 2 or (shared and (marked or codes)))
