"""What kind of data each column of a node table holds."""

import re
from collections import defaultdict

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from pulink.config.reading import Column
from pulink.errors import InputError
from pulink.graph.data import Attribute
from pulink.io.nodes.cells import count_items, count_words, read_numbers, read_vectors
from pulink.io.nodes.tables import NodeTable
from pulink.io.tables.cells import is_missing, matches
from pulink.io.tables.times import looks_like_times, parse_times
from pulink.io.tables.vocabulary import words

_SERIES = 8  # columns of numbers with one stem, such as dim1 to dim8, that form a group
_MANY = 32  # columns of numbers that form a group whatever their names
_MOST_CODES = 100  # distinct whole numbers that may be categories in a column without a name
_ID_WORDS = {"id", "uid", "uuid", "key", "index", "idx", "unnamed"}
_CODE_WORDS = _ID_WORDS | set(
    words("category class cluster code community department dept group kind label type zip")
)

_Parsed = tuple[list[Attribute], str]  # what a column gave, and how to say so


def read_attributes(nodes: NodeTable, label: Column | None) -> tuple[list[Attribute], list[str]]:
    """The attributes, with a row for each of the table's, and a note on each."""
    table, readings = nodes.table, {}
    numbers: dict[int, np.ndarray] = {}
    for index in nodes.columns:
        name = table.label(index)
        if (values := read_numbers(table, index)) is None:
            readings[index] = name, _from_text(table.column(index), name)
        else:
            numbers[index] = values
    for group in _groups({index: table.label(index) for index in numbers}, numbers):
        name = table.label(group[0])
        if len(group) == 1:
            named = bool(table.heading(group[0]))
            readings[group[0]] = name, _from_numbers(numbers[group[0]], name, named)
        else:
            name = f"{name} to {table.label(group[-1])}"
            block = np.array([numbers.pop(index) for index in group], np.float32).T
            readings[group[0]] = name, _from_block(block, name)

    labelled = table.find(label) if label is not None and table.has(label) else None
    attributes, notes = [], []
    for index, (name, (found, how)) in sorted(readings.items()):
        attributes += found
        if found:
            notes.append(f"Read {name} as {how}.")
        elif index == labelled:
            notes.append(f"Read {name} as labels only.")
        else:
            notes.append(f"Ignored {name}, which {how}.")
    return attributes, notes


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
    width = block.shape[1]
    if _is_sparse(block):
        counts = sparse.csr_array(np.nan_to_num(block, copy=False))
        return [Attribute(name, "words", counts)], f"counts of {width:,} words"
    spreads = np.ma.masked_invalid(block).std(axis=0).compressed()
    if spreads.max(initial=0) > 30 * np.median(spreads):  # each has a unit of its own
        return [Attribute(name, "numbers", block)], f"{width:,} columns of numbers"
    return [Attribute(name, "vector", block)], f"a vector of {width:,} components"


def _from_numbers(values: np.ndarray, name: str, named: bool) -> _Parsed:
    known = ~np.isnan(values)
    distinct, codes = np.unique(values[known], return_inverse=True)
    gaps = f", but for {(~known).sum():,} of its cells" if not known.all() else ""
    if len(distinct) == 1 and known.all():
        return [], "is the same for every node"
    said = set(words(name)[-1:])
    numbers = Attribute(name, "numbers", values[:, None])
    if (distinct % 1).any():
        return [numbers], f"numbers{gaps}"
    if len(distinct) > 0.95 * len(codes) and len(codes) > 1:
        counted = len(codes) > 20 and np.ptp(distinct) < (1 if named else 3) * len(values)
        if said & _ID_WORDS or counted or (not named and np.median(distinct) > 1e10):
            return [], "is another id"
    places = (np.flatnonzero(known), codes)
    groups = sparse.csr_array(
        (np.ones(len(codes), np.float32), places), (len(values), len(distinct))
    )
    if said & _CODE_WORDS or len(distinct) == 1:
        return [Attribute(name, "category", groups)], f"{len(distinct):,} categories{gaps}"
    if not named and 2 < len(distinct) <= min(_MOST_CODES, len(codes) / 5):
        both = [numbers, Attribute(f"{name} as a category", "category", groups)]
        return both, f"numbers and, having no name, also as {len(distinct):,} categories{gaps}"
    return [numbers], f"numbers{gaps}"


def _from_text(cells: pa.Array, name: str) -> _Parsed:
    cells = pc.if_else(is_missing(cells), "", cells)
    texts = cells.filter(pc.not_equal(cells, ""))
    distinct = len(texts.unique())
    if not distinct:
        return [], "is empty"
    if distinct == 1 and len(texts) == len(cells):
        return [], "is the same for every node"
    if (vectors := read_vectors(cells)) is not None:
        return [Attribute(name, "vector", vectors)], f"a vector of {vectors.shape[1]:,} components"
    if looks_like_times(texts):
        try:
            times = parse_times(cells, name).values
        except InputError as error:
            return [], f"holds unclear dates ({error})"
        return [Attribute(name, "numbers", times[:, None])], "dates"

    items = count_items(cells, r"\s*[|;,]\s*")
    prose = pc.mean(pc.count_substring(texts, " ")).as_py() >= 4 * items.nnz / len(texts)
    if not prose and items.nnz > len(texts) and items.shape[1] <= min(2 * distinct, items.nnz / 2):
        return [Attribute(name, "category", items)], f"lists of {items.shape[1]:,} categories"
    # Ids, links and sequences have no spaces, but neither has Chinese.
    codes = matches(texts, r"^[!-~]+$").mean() > 0.95
    if codes and distinct > 0.95 * len(texts):
        return [], "is another id"
    if codes or (not prose and distinct <= len(texts) / 2):
        groups = count_items(cells)
        return [Attribute(name, "category", groups)], f"{groups.shape[1]:,} categories"
    if not (counts := count_words(cells)).nnz:
        return [], "has no word that tells some nodes from others"
    return [Attribute(name, "words", counts)], f"text, with {counts.shape[1]:,} words that recur"
