"""How the values of two columns relate."""

import numpy as np
import pyarrow.compute as pc

from pulink.io.table import SAMPLE, Table

MANY = 10  # rows or ids from which a pattern is no chance
_COMMON = 0.3  # the share of their ids that the two ends of most networks have in common


def common(table: Table, i: int, j: int) -> float:
    """The share of their ids that two columns have in common, or 0 if that may be chance."""
    few, many = sorted(map(table.distinct, (i, j)), key=len)
    count = pc.is_in(many, value_set=few).true_count if len(few) > _COMMON * len(many) else 0
    chance = count < MANY and (len(table) > MANY**2 or table.is_numeric(i))
    return 0 if chance or count < _COMMON * len(many) else count / len(many)


def are_aliases(table: Table, i: int, j: int) -> bool:
    """Whether two columns mostly agree, or settle each other as an id and its own name do."""
    few, many = sorted(len(table.distinct(index)) for index in (i, j))
    if few < 0.8 * many or common(table, i, j):
        rows = table.spread(SAMPLE)
        return 2 * pc.equal(rows.column(i), rows.column(j)).true_count > len(rows)
    first, second = (np.asarray(table.encoded(index).indices, np.int64) for index in (i, j))
    return int(np.count_nonzero(np.diff(np.sort(first * many + second)))) < 1.1 * many - 1
