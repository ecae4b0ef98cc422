"""Choosing the column of an edge list that tells links from non-links."""

import numpy as np
import pyarrow.compute as pc

from pulink.errors import InputError
from pulink.io.networks.columns import find_column, label
from pulink.io.networks.listing import Options
from pulink.io.networks.vocabulary import LABELS, WEIGHTS, meaning
from pulink.io.table import Table, to_numbers

_TRUTH = {"true": "1", "false": "0", "yes": "1", "no": "0", "positive": "1", "negative": "-1"}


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
