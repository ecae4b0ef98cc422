"""Cells that list several ids, such as a paper's authors."""

import re
import shlex

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pulink.config.reading import LinkOptions
from pulink.io.cells import has_text, split_lists
from pulink.io.ids import as_ids, lacks_id
from pulink.io.tables.questions import question
from pulink.io.tables.separators import SPACE, separator_word
from pulink.io.tables.table import LIST, Table

MAX_PAIRS = 50_000_000
# Each mark, and the share of the later items that must also start some list. Names hold commas.
_MARKS = {";": 0, "|": 0, "///": 0, " and ": 0.3, " & ": 0.3, ",": 0.3, "/": 0.3}


def split_ends(
    table: Table, ends: tuple[int, ...], options: LinkOptions
) -> tuple[np.ndarray, pa.Array, pa.Array]:
    """Each pair that the rows list: its row, its source and its target.

    With two columns, each id of the first links to each of the second. With one, to each other.
    """
    marks = dict.fromkeys(ends, options.split_mark)
    if options.split_mark:  # a title or a DOI may hold the mark too
        listing = [end for end in ends if _lists_ids(table, end, options.split_mark, ends)]
        marks |= {end: None for end in ends if listing and end not in listing}
    lists = [_items(table, end, marks[end], options.skip_missing) for end in ends]
    (rows, sources), (other_rows, targets) = lists[0], lists[-1]
    bounds = np.searchsorted(other_rows, np.arange(len(table) + 1))
    first = bounds[rows] if len(ends) == 2 else np.arange(len(rows)) + 1
    counts = bounds[rows + 1] - first
    if counts.sum() > MAX_PAIRS:
        raise table.fault(
            rows[counts.argmax()],
            f"the lists give {counts.sum():,} pairs, and the limit is {MAX_PAIRS:,}. Leave out "
            "the longest, such as this one",
        )
    own = np.repeat(np.arange(len(rows)), counts)
    partners = np.arange(len(own)) + (first - counts.cumsum() + counts)[own]
    return rows[own], sources.take(own), targets.take(partners)


def members(table: Table, index: int, options: LinkOptions) -> pa.Array:
    """The distinct ids in a column of lists."""
    return _items(table, index, options.split_mark, options.skip_missing)[1].unique()


def has_lists(table: Table, index: int) -> bool:
    """Whether a column has the type of a list. Tuples are ids, as they are in networkx."""
    return index in table.nested and table.distinct(index).index(LIST).as_py() >= 0


def refuse_unsplit(table: Table, ends: tuple[int, ...]) -> None:
    """Ask about an end whose cells may be lists."""
    for end in ends:
        if mark := list_mark(table, end, ends):
            cells = table.distinct(end)
            example = cells.filter(pc.match_substring(cells, mark))[0].as_py()[:60]
            readings = {split_flags(table, mark): "each id in such a cell is a node"}
            readings |= {"--split none": "the whole cell is one node"} if ends[1:] else {}
            raise question(table.name, f"{example!r} in {table.label(end)} may be a list", readings)


def split_flags(table: Table, mark: str) -> str:
    """The options that split this table's cells, and leave its columns as they are."""
    unclear = table.separator in (SPACE, mark) and "separated" in table.form
    flags = f"--split {shlex.quote(mark)}"
    return f"{flags} --separator {separator_word(table.separator)}" if unclear else flags


def list_mark(table: Table, index: int, ends: tuple[int, ...] = (0,)) -> str | None:
    """The mark, if any, with which a column's cells seem to list ids."""
    return next((mark for mark in _MARKS if _lists_ids(table, index, mark, ends)), None)


def _lists_ids(table: Table, index: int, mark: str, ends: tuple[int, ...]) -> bool:
    """In a list an id may stand anywhere. The parts of `Smith, J.` or `gi|7` keep their places."""
    cells = table.distinct(index)
    if not pc.match_substring(cells, mark).true_count or table.is_numeric(index):
        return False
    rows, items = _split(cells, mark)
    later = np.diff(rows, prepend=-1) == 0
    starts = pa.concat_arrays([items.filter(~later), *map(table.distinct, ends)])
    moving, needed = pc.is_in(items.filter(later), starts).true_count, _MARKS.get(mark, 0.3)
    heads = items.filter(~later & np.roll(later, -1))  # which a prefix such as `gi` would repeat
    uneven = np.ptp(np.bincount(rows, minlength=1)) > 0 and 2 * len(heads.unique()) > len(heads)
    return bool(moving > needed * later.sum() or (uneven and not needed))


def _items(
    table: Table, index: int, mark: str | None, skip_missing: bool | None
) -> tuple[np.ndarray, pa.Array]:
    """A column's ids with their rows. Those of a row are distinct and sorted."""
    if has_lists(table, index):
        lists = table.lists(index)
        assert lists is not None
        rows = np.repeat(np.arange(len(table)), pc.list_value_length(lists).fill_null(0))
        items = as_ids("" if item is None else item for item in lists.flatten().to_pylist())
    elif mark is None:
        return np.arange(len(table)), table.column(index)
    else:
        rows, items = _split(table.column(index), mark)
    kept = ~lacks_id(items, skip_missing)
    ids = items.filter(kept).unique().sort()
    keys = np.unique(rows[kept] * len(ids) + np.asarray(pc.index_in(items.filter(kept), ids)))
    rows, places = np.divmod(keys, max(len(ids), 1))
    return rows, ids.take(places)


def _split(cells: pa.Array, mark: str) -> tuple[np.ndarray, pa.Array]:
    """Each item's row, and the items."""
    lists = split_lists(cells, re.escape(mark))
    rows, items = np.asarray(pc.list_parent_indices(lists), np.int64), lists.flatten()
    return rows[has_text(items)], items.filter(has_text(items))
