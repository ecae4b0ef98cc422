"""Choosing the columns of an edge list that hold a link's two ends and its weight."""

from itertools import combinations

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pulink.delimited.table import SAMPLE, Table, to_numbers
from pulink.errors import InputError
from pulink.graph.header import counts_rows
from pulink.graph.listing import Column, Options
from pulink.graph.vocabulary import (
    ATTRIBUTES,
    INDEXES,
    LABELS,
    WEIGHTS,
    are_ends,
    are_twins,
    meaning,
)

_TRUTH = {"true": "1", "false": "0", "yes": "1", "no": "0", "positive": "1", "negative": "-1"}
_MAX_SEARCHED = 100  # columns searched for a pair of names


def overlap(table: Table, first: int, second: int) -> bool:
    """Whether two columns draw on the same ids, as the two ends of most networks' links do."""
    found = pc.is_in(table.column(second), value_set=table.column(first).unique())
    return bool(np.asarray(found).mean() >= 0.25)


def label(names: list[str], index: int) -> str:
    """What to call a column in a message."""
    return names[index] if index < len(names) and names[index] else f"column {index + 1}"


def find_column(table: Table, names: list[str], column: Column) -> int:
    """The position of the column that the user gave by name or by its number from 1."""
    text = str(column)
    width = int(table.widths.max())
    number = text.lower().removeprefix("column ")
    if number.isdecimal() and 1 <= int(number) <= width:
        return int(number) - 1
    for spelled, wanted in ((names, text), ([name.lower() for name in names], text.lower())):
        if spelled.count(wanted) == 1:
            return spelled.index(wanted)
    named = f", named {', '.join(names[:20])}" if names else ", with no header"
    raise InputError(
        f"{table.name} has no single column {text!r}: its columns are 1 to {width}{named}"
    )


def choose_ends(table: Table, names: list[str], options: Options) -> tuple[int, int]:
    if options.columns:
        first, second = (find_column(table, names, column) for column in options.columns)
        if first == second:
            raise InputError("the two ends of a link need two different columns")
        return first, second
    if table.width <= 2:
        return 0, 1
    if named := _named_ends(table, names):
        return named
    usable = [i for i in range(min(table.width, _MAX_SEARCHED)) if not _is_aside(table, names, i)]
    if len(usable) > 1 and usable[:2] != [0, 1]:
        ends = usable[0], usable[1]
    else:
        ends = (0, 1) if options.bipartite else _ends_by_content(table, bool(names))
    for index in ends:
        if (np.modf(to_numbers(table.column(index)[:SAMPLE]))[0] > 0).mean() > 0.5:
            raise InputError(
                f"{table.name}: {label(names, index)} holds fractions, which are unlikely ids. "
                "Name the two ends of a link with --columns"
            )
    return ends


def _named_ends(table: Table, names: list[str]) -> tuple[int, int] | None:
    """A pair such as Source and Target anywhere, or gene1 and gene2 if the first two won't do."""
    for i, j in combinations(range(min(len(names), _MAX_SEARCHED)), 2):
        if are_ends(names[i], names[j]) and (j == i + 1 or overlap(table, i, j)):
            return i, j
        if are_twins(names[i], names[j]):
            if (i, j) == (0, 1):
                return i, j
            if not _is_numeric(table.column(i)) and overlap(table, i, j) > overlap(table, 0, 1):
                return i, j
    return None


def _is_aside(table: Table, names: list[str], index: int) -> bool:
    """Whether a column is a blank spacer, or its name shows it to describe or number the links."""
    if index > 3:
        return False
    if not any(names[index : index + 1]) and table.is_blank(index):
        return True
    if index >= len(names):
        return False
    if meaning(names[index]) in ATTRIBUTES:
        return True
    if index or meaning(names[0]) not in INDEXES:
        return False
    numbering = _distinct(table, 0) == len(table)
    return not names[0] or (numbering and overlap(table, 1, 2) >= overlap(table, 0, 1))


def _ends_by_content(table: Table, has_names: bool) -> tuple[int, int]:
    """The first two columns, unless the third looks more like an end than one of them."""
    words, many = not _is_numeric(table.column(2)), len(table) >= 10
    if counts_rows(table.column(0)) and len(table) > 2 and overlap(table, 1, 2):
        if words and not _is_numeric(table.column(1)):
            return 1, 2
        if not has_names and many and 3 * _distinct(table, 2) > _distinct(table, 1):
            raise _unclear(table, "column 1 may number the rows", "2,3")
    if overlap(table, 0, 1):
        return 0, 1
    if many and _distinct(table, 0) == 1 and _distinct(table, 2) > 9 and overlap(table, 1, 2):
        raise _unclear(table, "column 1 is the same in every row", "2,3")
    if _is_numeric(table.column(1)):
        return 0, 1
    if words and overlap(table, 1, 2):
        raise _unclear(table, "columns 2 and 3 share ids, but 1 and 2 do not", "2,3")
    if _distinct(table, 1) < _distinct(table, 2) and overlap(table, 0, 2):
        if _distinct(table, 1) == 1:  # as in `a -> b`
            return 0, 2
        raise _unclear(table, "columns 1 and 3 share ids, but 1 and 2 do not", "1,3")
    if many and words and _distinct(table, 1) == 1 < _distinct(table, 2):
        raise _unclear(table, "column 2 is the same in every row", "1,3")
    return 0, 1


def _unclear(table: Table, cause: str, likely: str) -> InputError:
    return InputError(
        f"{table.name}: {cause}. Say which hold a link's ends: --columns {likely} or --columns 1,2"
    )


def _distinct(table: Table, index: int) -> int:
    return len(table.column(index).unique())


def _is_numeric(column: pa.Array) -> bool:
    return bool(np.isfinite(to_numbers(column[:SAMPLE])).mean() > 0.5)


def choose_weight(
    table: Table, names: list[str], ends: tuple[int, int], options: Options
) -> tuple[int, np.ndarray] | None:
    """The column that tells links from non-links, and its values, if there is one."""
    if options.ignores_weights:
        return None
    if options.weight is not None:
        index = find_column(table, names, options.weight)
        if np.isnan(values := _weights(table, index)).all():
            raise InputError(f"{table.name}: {label(names, index)} holds no numbers")
        return index, values

    others = [i for i in range(table.width) if i not in ends]
    named = [i for i in others if i < len(names) and meaning(names[i]) in WEIGHTS]
    weights = {i: values for i in named if not np.isnan(values := _weights(table, i)).all()}
    if weights:  # of a weight and a label, the one that rules out the most rows
        index = max(weights, key=lambda i: int((weights[i] <= 0).sum()))
        if meaning(names[index]) in LABELS and _is_binary(weights[index]):
            return index, np.maximum(weights[index], 0)
        return index, weights[index]

    for index in sorted({i for i in others[:2] + others[-1:] if i > max(ends)}):
        unnamed = index >= len(names) or names[index].isdigit()
        if not unnamed and meaning(names[index]) in {"directed", "type"}:
            continue
        values = _weights(table, index)
        follows = unnamed and index == max(ends) + 1
        if (follows or (_is_binary(values) and (values > 0).any())) and (values <= 0).any():
            row = int(np.argmax(values <= 0))
            raise table.fault(
                row,
                f"{label(names, index)} is {table.row(row)[index]}, which may mean no link. Pass "
                f"--weight {index + 1} if only rows above 0 are links, or --weight none if all are",
            )
    return None


def _is_binary(values: np.ndarray) -> bool:
    return bool(np.isin(values[~np.isnan(values)], (-1, 0, 1)).all())


def _weights(table: Table, index: int) -> np.ndarray:
    encoded = table.column(index).dictionary_encode()
    texts = pc.utf8_lower(encoded.dictionary)
    for word, number in _TRUTH.items():
        texts = pc.if_else(pc.equal(texts, word), number, texts)
    return to_numbers(texts)[np.asarray(encoded.indices)]
