"""Links that were found since the network was made."""

import os
import re
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from pulink.config.reading import Column, LinkOptions, TableOptions, as_list
from pulink.errors import InputError
from pulink.graph.graph import Graph
from pulink.io.formats.detect import is_table
from pulink.io.formats.exports import find_export
from pulink.io.headers import offer_headers, split_pair_header
from pulink.io.lookup import SCORED, count_unscored, locate_ids, note_unscored
from pulink.io.networks.adjacency import list_matrix
from pulink.io.networks.build import build_graph
from pulink.io.networks.lists import has_lists, split_ends
from pulink.io.networks.read import read_graph
from pulink.io.networks.table import list_table
from pulink.io.pairs import (
    PairList,
    ends_by_content,
    known_shares,
    named_ends,
    read_pairs,
    split_pairs,
)
from pulink.io.sides import named_side, sides_share_ids
from pulink.io.tables.cells import has_text, matches, to_numbers
from pulink.io.tables.read import read_table
from pulink.io.tables.table import Table
from pulink.io.tables.text import read_file
from pulink.io.tables.vocabulary import are_pair, words
from pulink.io.tested import RESULT_NAMES, UNREAD, parse_results

_MARK_NAMES = RESULT_NAMES - {"y"} | {"weight", "sign", "rating", "strength", "exists"}
_OTHER_NAMES = {"count", "value", "time", "directed", "shared"}
_NARROWEST_MATRIX = 5


class Later(NamedTuple):
    pairs: np.ndarray  # the new links, as distinct open pairs in canonical order
    known: int  # links that the network has already
    unknown: int  # links with a node that it lacks
    notes: tuple[str, ...]


class _Links(NamedTuple):
    name: str
    sources: pa.Array
    targets: pa.Array
    notes: list[str]


def later_links(source: Any, graph: Graph) -> Later:
    """The links that `graph` lacks, of a list of pairs or a network, read as `graph` was."""
    name, sources, targets, notes = _list_links(source, graph)
    pairs, status = locate_ids(sources, targets, graph)
    new = graph.pairs.distinct(pairs[status == SCORED])
    counts = count_unscored(sources, targets, status, graph)
    notes += note_unscored(counts)
    if not len(new):
        raise InputError(" ".join([f"{name} has no new link between the network's nodes.", *notes]))
    notes.insert(1, f"New links: {len(new):,}.")
    return Later(new, counts["known edge"], counts["unknown node"], tuple(notes))


def non_link_rows(pairs: PairList, weight: int | None = None) -> tuple[np.ndarray, list[int]]:
    """The rows that the column `weight`, or else one named for it, marks as no link; and those."""
    table = pairs.table
    columns = [i for i in pairs.others if _marks_links(pairs, i)] if weight is None else [weight]
    denied = np.zeros(len(table), bool)
    for index in columns:
        denied |= (parse_results(table, index) == 0) | (to_numbers(table.column(index)) <= 0)
    return denied, columns


def _marks_links(pairs: PairList, index: int) -> bool:
    """Whether a column says which rows are links. Of yes and no under another name, ask."""
    table = pairs.table
    name = [word for word in words(table.heading(index)) if word.isalpha()]
    if _MARK_NAMES.intersection(name[-1:]) or name in (["value"], ["count"]):
        return True
    results = parse_results(table, index)
    flags = bool((results != UNREAD).all())
    if not table.names and index == pairs.others[0]:  # a 0 among other numbers may be a time
        return flags or bool((to_numbers(table.column(index)) < 0).any())
    if flags and 0 in results and 1 in results and not _OTHER_NAMES.intersection(name):
        question = f"{table.label(index)} may mark some rows as no link. If it does not, remove it"
        raise offer_headers(table, question, [{index: "label"}], pairs.end_names)
    return False


def _list_links(source: Any, graph: Graph) -> _Links:
    options = replace(LinkOptions.of(graph.read_with), time=None)
    if isinstance(source, list | tuple | np.ndarray):
        return _from_pairs(read_pairs(source, graph), LinkOptions())
    if isinstance(source, Graph):
        return _from_graph(source, "the later network", graph)
    shape = LinkOptions(bipartite=sides_share_ids(graph) or None, directed=graph.directed or None)
    if (table := _read_rows(source, options)) is None:
        name = str(source) if isinstance(source, str | os.PathLike) else "the later network"
        if not (graph.end_names or options.columns):  # the network was no table either
            shape = replace(shape, weight=options.weight, where=options.where)
        return _from_graph(read_graph(source, **shape.given()), name, graph)
    if find_export(table):
        return _from_graph(build_graph(list_table(table, options), options), table.name, graph)
    shape = replace(shape, bipartite=graph.n_left is not None)
    wide = table.width >= _NARROWEST_MATRIX and not options.columns
    if matrix := wide and list_matrix(table, shape):
        return _from_graph(build_graph(matrix, shape), table.name, graph)
    return _from_pairs(_pairs_in(table, graph, options), options)


def _read_rows(source: Any, options: LinkOptions) -> Table | None:
    """A table, with the network's separator and sheet if they fit it; None for other sources."""
    if isinstance(source, pd.DataFrame):
        return read_table(source)
    if not isinstance(source, str | os.PathLike) or not is_table(file := read_file(source)):
        return None
    with suppress(InputError):
        if (table := read_table(file, options, options.split)).width > 1 or options.split:
            return table
    return read_table(file, TableOptions(encoding=options.encoding))


def _pairs_in(table: Table, graph: Graph, options: LinkOptions) -> PairList:
    asked = [*(graph.end_names or ()), *options.conditions, *options.other_columns.values()]
    table = split_pair_header(table, graph, asked)
    table = table.where({c: v for c, v in options.conditions.items() if _applies(c, table)})
    ends = _group_column(table, graph, options) or _network_ends(table, graph, options)
    if not ends and len(table):
        ends = named_ends(table, graph) or ends_by_content(table, graph)
    if ends and (options.skip_missing or options.split_mark):
        table = table.select(has_text(table.column(ends[0])) & has_text(table.column(ends[1])))
    return split_pairs(table, graph, ends)


def _applies(column: Column, table: Table) -> bool:
    """Whether a later file has a column that an option names. Two columns are just the ends."""
    return table.has(column) and (table.width > 2 or not str(column).isdecimal())


def _group_column(table: Table, graph: Graph, options: LinkOptions) -> tuple[int, int] | None:
    """The column that holds both ends, where the network had one whose cells list groups."""
    columns, (first, second) = as_list(options.columns), graph.end_names or ("", "?")
    if len(columns) != 1 and first != second and table.n_columns > 1:
        return None
    for index in (table.find(c) for c in (first, *columns, 1) if c and table.has(c)):
        marked = (
            options.split_mark and matches(table.column(index), re.escape(options.split_mark)).any()
        )
        if marked or has_lists(table, index):
            return index, index
    return None


def _network_ends(table: Table, graph: Graph, options: LinkOptions) -> tuple[int, int] | None:
    """The columns named as the network's, or in their places; None where its layout is another."""
    names = [name.casefold() for name in table.names]
    own = [name.casefold() for name in graph.end_names or ()]
    if len(set(own).intersection(names)) == 2:
        return names.index(own[0]), names.index(own[1])
    named = named_ends(table, graph)
    if len(columns := as_list(options.columns)) != 2 or (
        named and are_pair(*map(table.heading, named), by_word=True)
    ):
        return None
    first, second = (int(column) - 1 for column in columns)
    if max(first, second) >= table.width:
        return None
    if not options.split_mark and not known_shares(table, graph, (first, second)).all():
        return None
    alike = not (table.names or own) or {first, second} == set(
        named or ends_by_content(table, graph)
    )
    return (first, second) if alike else None


def _from_pairs(pairs: PairList, options: LinkOptions) -> _Links:
    table, weight = pairs.table, options.weight_column
    given = table.find(weight) if weight is not None and _applies(weight, table) else None
    denied, columns = np.zeros(len(table), bool), list[int]()
    if not options.ignores_weights:
        denied, columns = non_link_rows(pairs, None if given in pairs.ends else given)
    notes = [pairs.describe(dict.fromkeys(columns, "link or not"))]
    if denied.any():
        notes.append(f"Rows marked as no link: {denied.sum():,}.")
    rows, sources, targets = np.arange(len(table)), pairs.sources, pairs.targets
    if options.split_mark or any(has_lists(table, end) for end in pairs.ends):
        rows, sources, targets = split_ends(table, tuple(dict.fromkeys(pairs.ends)), options)
    return _Links(table.name, sources.filter(~denied[rows]), targets.filter(~denied[rows]), notes)


def _from_graph(later: Graph, name: str, graph: Graph) -> _Links:
    ordered = sides_share_ids(graph)
    if (graph.directed and not later.directed) or (ordered and later.n_left is None):
        raise InputError(
            f"{name} must be {'bipartite' if ordered else 'directed'}, as the network is"
        )
    ends = later.ids[later.edges].T
    if later.end_names and [named_side(graph, end) for end in later.end_names] == [1, 0]:
        ends = ends[::-1]
    sources, targets = (pa.array(ids, pa.large_string()) for ids in ends)
    return _Links(name, sources, targets, list(later.notes[:1]))
