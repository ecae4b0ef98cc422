"""Tables that could be read as an edge list, but hold something else."""

import re

import numpy as np
import pyarrow.compute as pc

from pulink.errors import InputError
from pulink.io.networks.header import MANY_ROWS, is_stray
from pulink.io.networks.listing import as_ids
from pulink.io.networks.vocabulary import meaning
from pulink.io.table import SAMPLE, Table

_OVERRULE = "or pass --columns if its rows are links"


def refuse_lookalikes(table: Table, names: list[str], ends: tuple[int, int]) -> None:
    if len(table) + bool(names) == 2 and table.width >= MANY_ROWS:
        fault = "has two long rows. Save one link a row, not one a column"
    elif len(table) < MANY_ROWS:
        return
    elif _lists_neighbours(table, ends):
        fault = "lists several neighbours in one cell. Save one link a row"
    elif _lists_nodes(table, names, ends):
        fault = "has a row for each node. Give the table of links"
    elif (row := _after_last_gap(table)) and is_stray(table, row):
        fault = f"has a remark or a second table from line {table.lines[row]} on. Remove it"
    else:
        return
    raise InputError(f"{table.name} {fault}, {_OVERRULE}")


def _lists_neighbours(table: Table, ends: tuple[int, int]) -> bool:
    """Whether many cells of the second end are lists of the first end's ids."""
    cells = table.select(slice(SAMPLE)).column(ends[1]).to_pylist()
    lists = [re.findall(r"[^,;|'\"\[\](){}]+", cell) for cell in cells]
    parts = [part.strip() for parts in lists if len(parts) > 1 for part in parts if part.strip()]
    if len(parts) < len(cells):
        return False
    known = pc.is_in(as_ids(parts), value_set=table.column(ends[0]).unique())
    return bool(2 * known.true_count > len(parts))


def _lists_nodes(table: Table, names: list[str], ends: tuple[int, int]) -> bool:
    """Whether the ends are a column of distinct ids and its labels, as in Gephi's node table."""
    if ends[0] or len(names) < 2 or not names[0] or meaning(names[0]):
        return False
    labelled = meaning(names[1]) == "label" or names[1].lower() == "name"
    return labelled and len(table.column(0).unique()) == len(table)


def _after_last_gap(table: Table) -> int:
    """The last row that skipped lines set apart from those above it, or 0."""
    steps = np.diff(table.lines)
    return int(np.flatnonzero(steps > steps.min()).max(initial=-1)) + 1
