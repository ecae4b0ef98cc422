import numpy as np
import pyarrow as pa

from pulink.io.tables.table import Table


def strict_numbers(table: Table, cells: pa.Array, what: str) -> np.ndarray:
    return Table.from_columns(table.name, [cells], (), table.lines).numbers(0, what)
