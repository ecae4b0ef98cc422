"""Which columns of a node table hold the ids, the label and the features."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from pulink.config.reading import Column
from pulink.errors import InputError
from pulink.graph.graph import Graph
from pulink.io.cells import to_numbers
from pulink.io.headers import SEARCHED
from pulink.io.sides import are_nodes, find_on_sides, named_side
from pulink.io.tables.questions import header_question
from pulink.io.tables.table import Table
from pulink.io.tables.vocabulary import words

NONE = "none"  # as a label or a feature
_ID_WORDS = {"id", "node", "name"}
_MOST = 0.9  # of a side's nodes


def id_column(table: Table, graph: Graph) -> int:
    """The first column, unless it names no node or may only number the rows."""
    counts = [_count_nodes(table, i, graph) for i in range(min(table.n_columns, SEARCHED))]
    if not any(counts):
        return int(len(counts) > 1 and table.is_blank(0) and not table.heading(0))  # past a margin
    fitting = [i for i, count in enumerate(counts) if count > (max(counts) / 2 if i else 0)]
    named = [i for i in fitting if _is_called_ids(table, i, graph)]
    if counts[0] and not (table.counts_rows(0) or is_row_number(table)):
        called = [i for i in named if words(table.heading(i)) == ["id"] and counts[i] >= counts[0]]
        return called[0] if called and 0 not in named else 0
    if is_row_number(table) and not named and 1 in fitting and counts[1] > counts[0]:
        return 1

    first, *others = named or fitting
    rivals = [i for i in others if not table.column(i).equals(table.column(first))]
    # Any column of small numbers names some numbered nodes.
    by_chance = first > 0 and not named and table.is_numeric(first)
    if rivals or (by_chance and (table.names or not _names_a_side(table, first, graph))):
        choices = [{i: "id"} for i in (first, *rivals)]
        raise header_question(table, "cannot tell which column holds the nodes' ids", choices)
    return first


def lacks_ids(table: Table, graph: Graph) -> bool:
    """Whether a table is bare numbers, such as a matrix of features, with no column of ids."""
    if table.names or not table.is_numeric(0) or _is_whole_key(table, 0):
        return False
    return not any(_count_nodes(table, i, graph) for i in range(min(table.n_columns, SEARCHED)))


def is_row_number(table: Table) -> bool:
    """Whether the first column is a margin, or the row numbers that pandas and R write."""
    return (table.is_row_index(0) and table.is_numeric(0)) or table.is_blank(0)


def label_columns(tables: list[Table], labels: list[Column]) -> list[int | None]:
    """Each table's label: the one in its own place if all fit so, or else the first that it has."""
    given = [[label] for label in labels]
    pairs = zip(tables, labels, strict=False)
    if len(labels) != len(tables) or not all(c == NONE or table.has(c) for table, c in pairs):
        given = [labels] * len(tables)
    found = [
        next((table.find(label) for label in own if table.has(label)), None)
        for table, own in zip(tables, given, strict=True)
    ]
    for label in set(labels) - {NONE}:
        if not any(t.has(label) and t.find(label) == i for t, i in zip(tables, found, strict=True)):
            raise InputError(
                f"--label {label}: a table has one label. Give --label once for each table, in "
                "the order of the tables, with none for a table without names"
            )
    return found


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


def unfound(tables: list[Table], columns: list[Column]) -> list[Column]:
    """Those of the columns that no table has."""
    return [c for c in columns if c != NONE and not any(feature_columns(t, [c]) for t in tables)]


def refuse_unfound(tables: list[Table], columns: list[Column], option: str) -> None:
    for column in unfound(tables, columns):
        hint = "; ".join(map(_list_columns, tables)) or "Give the table that holds it with --nodes"
        raise InputError(f"{option} {column}: no node table has that column. {hint}")


def _list_columns(table: Table) -> str:
    names = ", ".join(table.names[:SEARCHED]) or f"no header, and columns 1 to {table.width}"
    return f"{Path(table.name).name} has {names}"


def _count_nodes(table: Table, index: int, graph: Graph) -> int:
    """How many nodes a column names; 0 if it repeats itself more than ids would."""
    distinct = table.distinct(index)
    varied = len(distinct) > len(table) / 2
    if index and table.is_numeric(index) and not _is_called_ids(table, index, graph):
        varied = _is_whole_key(table, index)
    return int(are_nodes(distinct, graph).sum()) if varied else 0


def _is_whole_key(table: Table, index: int) -> bool:
    return table.is_key(index) and not (to_numbers(table.column(index)) % 1 > 0).any()


def _is_called_ids(table: Table, index: int, graph: Graph) -> bool:
    name = table.heading(index)
    return bool(_ID_WORDS.intersection(words(name))) or named_side(graph, name) is not None


def _names_a_side(table: Table, index: int, graph: Graph) -> bool:
    counts = (find_on_sides(table.distinct(index), graph) >= 0).sum(axis=1)
    return bool(np.any(counts >= [_MOST * len(nodes) for nodes, _ in graph.pairs.sides]))
