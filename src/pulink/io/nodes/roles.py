"""Which columns of a node table hold the ids, the label and the features."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from pulink.config.reading import Column
from pulink.errors import InputError
from pulink.graph.graph import Graph
from pulink.io.headers import SEARCHED, offer_headers
from pulink.io.sides import are_nodes, find_on_sides, named_side
from pulink.io.tables.table import Table
from pulink.io.tables.vocabulary import words

_ID_WORDS = {"id", "node", "name"}
_MOST = 0.9  # of a side's nodes


def id_column(table: Table, graph: Graph) -> int:
    """The first column, unless it names no node or may only number the rows."""
    counts = [_count_nodes(table, i, graph) for i in range(min(table.n_columns, SEARCHED))]
    fitting = [i for i, count in enumerate(counts) if count and count >= counts[0]]
    named = [i for i in fitting if _is_called_ids(table, i, graph)]
    # Any column of small numbers names numbered nodes, but ids do not repeat.
    fitting = [i for i in fitting if not i or i in named or _is_key_or_text(table, i)]
    if not fitting:
        return int(len(counts) > 1 and table.is_blank(0) and not table.heading(0))  # past a margin
    if counts[0] and not (table.counts_rows(0) or is_row_number(table)):
        called = [i for i in named if words(table.heading(i)) == ["id"]]
        return called[0] if called and 0 not in named else 0

    if is_row_number(table) and 1 in fitting and counts[1] > counts[0]:
        fitting, named = fitting[bool(counts[0]) :], named or [1]
    best = max(counts[i] for i in named or fitting)
    first, *others = (i for i in named or fitting if 2 * counts[i] > best or not i)
    rivals = [i for i in others if not table.column(i).equals(table.column(first))]
    plain = not first or named or not table.is_numeric(first)
    if not rivals and (plain or (not table.names and _names_a_side(table, first, graph))):
        return first
    choices = [{i: "id"} for i in (first, *rivals)]
    raise offer_headers(table, "cannot tell which column holds the nodes' ids", choices)


def is_row_number(table: Table) -> bool:
    """Whether the first column is a margin, or the row numbers that pandas and R write."""
    return (table.is_row_index(0) and table.is_numeric(0)) or table.is_blank(0)


def check_columns(tables: list[Table], labels: list[Column], features: list[Column]) -> None:
    """Refuse a label or a feature that no table would use."""
    for option, columns in (("--label", labels), ("--features", features)):
        for column in columns:
            if column != "none" and not any(feature_columns(table, [column]) for table in tables):
                raise InputError(
                    f"{option} {column}: no node table has that column. {_hint(tables)}"
                )
    used = list(zip(tables, label_columns(tables, labels), strict=True))
    for label in labels:
        if label != "none" and not any(t.has(label) and t.find(label) == at for t, at in used):
            raise InputError(
                f"--label {label}: a table has one label. Give --label once for each table, in "
                "the order of the tables, with none for a table without names"
            )


def label_columns(tables: list[Table], labels: list[Column]) -> list[int | None]:
    """Each table's label: the one in its own place if all fit so, or else the first that it has."""
    in_order = len(labels) == len(tables) and all(
        label == "none" or table.has(label) for table, label in zip(tables, labels, strict=True)
    )
    return [
        next(
            (table.find(c) for c in (labels[i : i + 1] if in_order else labels) if table.has(c)),
            None,
        )
        for i, table in enumerate(tables)
    ]


def feature_columns(table: Table, features: Sequence[Column]) -> list[int]:
    """The positions of those `features` that the table has. `2-40` is a range of numbers."""
    found: set[int] = set()
    for feature in features:
        span = re.fullmatch(r"(\d+)-(\d+)", str(feature))
        if span and feature not in table.names:
            found.update(range(max(int(span[1]), 1) - 1, min(int(span[2]), table.n_columns)))
        elif table.has(feature):
            found.add(table.find(feature))
    return sorted(found)


def _hint(tables: list[Table]) -> str:
    names = (
        ", ".join(t.names[:SEARCHED]) or f"no header, and columns 1 to {t.width}" for t in tables
    )
    found = (
        f"{Path(table.name).name} has {columns}"
        for table, columns in zip(tables, names, strict=True)
    )
    return "; ".join(found) or "Give the table that holds it with --nodes"


def _count_nodes(table: Table, index: int, graph: Graph) -> int:
    """How many nodes a column names; 0 if it mostly repeats itself."""
    distinct = table.distinct(index)
    return int(are_nodes(distinct, graph).sum()) if len(distinct) > len(table) / 2 else 0


def _is_called_ids(table: Table, index: int, graph: Graph) -> bool:
    name = table.heading(index)
    return bool(_ID_WORDS.intersection(words(name))) or named_side(graph, name) is not None


def _is_key_or_text(table: Table, index: int) -> bool:
    return table.is_key(index) or not table.is_numeric(index)


def _names_a_side(table: Table, index: int, graph: Graph) -> bool:
    counts = (find_on_sides(table.distinct(index), graph) >= 0).sum(axis=1)
    return bool(np.any(counts >= [_MOST * len(nodes) for nodes, _ in graph.pairs.sides]))
