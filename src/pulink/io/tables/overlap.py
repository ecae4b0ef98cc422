"""What the values of columns say about them, whatever their names."""

import numpy as np
import pyarrow.compute as pc

from pulink.io.tables.table import SAMPLE, Table
from pulink.io.tables.times import YEAR, looks_like_times

MANY = 10  # rows or ids from which a pattern is no chance
_COMMON = 0.3  # the share of their ids that the two ends of most networks have in common


def common(table: Table, i: int, j: int) -> float:
    """The share of their ids that two columns have in common, or 0 if that may be chance."""
    few, many = sorted(map(table.distinct, (i, j)), key=len)
    count, numeric = pc.is_in(few, value_set=many).true_count, table.is_numeric(i)
    if count < MANY and (numeric or len(table) > MANY**2):
        return 0
    share = count / max(1, len(many if numeric else few))  # a few small numbers recur anywhere
    return share if share >= _COMMON else 0


def are_aliases(table: Table, i: int, j: int) -> bool:
    """Whether two columns mostly agree, or settle each other as an id and its own name do."""
    few, many = sorted(len(table.distinct(index)) for index in (i, j))
    if few < 0.8 * many or common(table, i, j):
        rows = table.spread(SAMPLE)
        return 2 * pc.equal(rows.column(i), rows.column(j)).true_count > len(rows)
    first, second = (np.asarray(table.encoded(index).indices, np.int64) for index in (i, j))
    return int(np.count_nonzero(np.diff(np.sort(first * many + second)))) < 1.1 * many - 1


def is_category(table: Table, i: int) -> bool:
    return len(table.distinct(i)) < min(MANY, len(table) / 3)


def is_time(table: Table, i: int) -> bool:
    return table.mostly(i, YEAR) or looks_like_times(table.spread(SAMPLE).column(i))
