"""Links that were found since the network was made."""

import os
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from pulink.config.reading import Column, LinkOptions, as_list
from pulink.errors import InputError
from pulink.graph.graph import Graph
from pulink.io.cells import has_text
from pulink.io.flags import is_flag, to_flags
from pulink.io.formats.detect import format_of, is_table
from pulink.io.formats.exports import find_export
from pulink.io.formats.neighbour_lists import parse_sif
from pulink.io.headers import split_pair_header
from pulink.io.lookup import SCORED, count_unscored, locate_ids, note_unscored
from pulink.io.networks.adjacency import list_matrix
from pulink.io.networks.build import build_graph
from pulink.io.networks.lists import has_lists, split_ends
from pulink.io.networks.read import read_graph
from pulink.io.networks.table import list_table
from pulink.io.networks.weights import says_no
from pulink.io.pairs import (
    PairList,
    find_ends,
    known_shares,
    read_pairs,
    split_pairs,
)
from pulink.io.sides import named_side, sides_share_ids
from pulink.io.tables.questions import header_question
from pulink.io.tables.read import read_table
from pulink.io.tables.table import Table
from pulink.io.tables.text import read_file
from pulink.io.tables.vocabulary import ANSWERS, are_pair, words

_MARKS = ANSWERS | {"assay", "weight", "sign", "rating", "strength"}
_AMOUNTS = (["value"], ["count"])  # only as whole names: a p value of 0 denies no link
_NO_MARKS = {"count", "value", "time", "directed", "shared"}
_NARROWEST_MATRIX = 5
_PLAIN = LinkOptions()
_UNNAMED = "the later network"
_NO_OPTIONS = (
    "\nLater links take the network's options. If those differ, save just the links as CSV"
)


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
    if len(pairs) and (status == "unknown node").all():
        notes.append(f"It has ids like {sources[0]}, and the network like {graph.ids[0]}.")
    if not len(new):
        raise InputError(" ".join([f"{name} has no new link between the network's nodes.", *notes]))
    notes.insert(1, f"New links: {len(new):,}.")
    return Later(new, counts["known edge"], counts["unknown node"], tuple(notes))


def non_link_rows(pairs: PairList, options: LinkOptions = _PLAIN) -> tuple[np.ndarray, list[int]]:
    """The rows that the weight, or a column named for it, marks as no link; and those columns."""
    table = pairs.table
    given = {c: table.find(c) for c in options.named_columns if _applies(c, table)}
    if (weight := given.get(options.weight_column or "")) in pairs.others:
        labels = [i for i in pairs.others if table.heading(i).lower() == "label"]
        columns = [weight] if says_no(to_flags(table.column(weight))) else [weight, *labels]
    else:
        free = [i for i in pairs.others if i not in given.values()]
        columns = [] if options.ignores_weights else _marking_columns(pairs, free)
    denied = np.zeros(len(table), bool)
    for index in columns:
        denied |= to_flags(table.column(index)) <= 0
    return denied, columns


def _list_links(source: Any, graph: Graph) -> _Links:
    if isinstance(source, list | tuple | np.ndarray):
        return _from_pairs(read_pairs(source, graph), _PLAIN)
    if isinstance(source, Graph):
        return _from_graph(source, _UNNAMED, graph)
    options = LinkOptions.of(graph.read_with)
    shape = LinkOptions(bipartite=sides_share_ids(graph) or None, directed=graph.directed or None)
    if (table := _read_rows(source, options)) is None:
        if not (graph.end_names or options.columns):  # the network was no table either
            shape = replace(shape, weight=options.weight, where=options.where)
        elif options.ignores_weights:
            shape = replace(shape, weight=options.weight)
        name = str(source) if isinstance(source, str | os.PathLike) else _UNNAMED
        try:
            return _from_graph(read_graph(source, **shape.given()), name, graph)
        except InputError as error:
            raise InputError(f"{error}{_NO_OPTIONS * ('--' in str(error))}") from None
    if find_export(table):
        timeless = replace(options, time=None)
        return _from_graph(build_graph(list_table(table, timeless), timeless), table.name, graph)
    shape = replace(shape, bipartite=graph.n_left is not None)
    wide = table.width >= _NARROWEST_MATRIX and not options.columns
    if matrix := wide and list_matrix(table, shape):
        return _from_graph(build_graph(matrix, shape), table.name, graph)
    return _from_pairs(_pairs_in(table, graph, options), options)


def _read_rows(source: Any, options: LinkOptions) -> Table | None:
    """A table, with the network's separator and sheet if they fit it; None for other sources."""
    if isinstance(source, pd.DataFrame):
        return read_table(source)
    if not isinstance(source, str | os.PathLike):
        return None
    if not is_table(file := read_file(source, options.encoding)):
        return parse_sif(file, None)[0] if format_of(file) == ".sif" else None
    with suppress(InputError):
        if (table := read_table(file, options, options.split_mark)).width > 1 or options.split_mark:
            return table
    return read_table(file)


def _pairs_in(table: Table, graph: Graph, options: LinkOptions) -> PairList:
    """The rows that the network's options keep, with the ends where the network had them."""
    own = set(graph.end_names or ())
    headed = own if own <= set(table.row(0)) else set()  # a node may have one of the names
    table = split_pair_header(table, graph, [*headed, *options.named_columns])
    table = table.where(_conditions(table, options))
    if not len(table):
        raise InputError(f"{table.name} has a header but no pairs")
    ends = _ends_as_in_network(table, graph, options) or find_ends(table, graph)
    if options.skip_missing or options.split_mark:
        table = table.select(has_text(table.column(ends[0])) & has_text(table.column(ends[1])))
    return split_pairs(table, graph, ends)


def _ends_as_in_network(table: Table, graph: Graph, options: LinkOptions) -> tuple[int, int] | None:
    """The columns with the network's names, or in its places. One column of groups is both ends."""
    names = [name.casefold() for name in table.names]
    own = [name.casefold() for name in graph.end_names or ()]
    if own and set(own) <= set(names) and (own[0] != own[1] or names.count(own[0]) == 1):
        return names.index(own[0]), names.index(own[1])
    if table.n_columns == 1 and options.split_mark:
        return 0, 0
    places = [int(column) - 1 for column in as_list(options.columns)]
    if not places or max(places) >= table.width:
        return None
    ends, mark = (places[0], places[-1]), options.split_mark
    if mark and any(pc.match_substring(table.column(end), mark).true_count for end in ends):
        return ends
    if ends[0] == ends[1] or not known_shares(table, graph, ends).all():
        return None
    if not (names or own):
        return ends
    # Under another header, or none, the places only give the order, and `from,to` overrules it.
    found = find_ends(table, graph)
    ordered = are_pair(*map(table.heading, found), by_word=True)
    return ends if set(found) == set(ends) and not ordered else found


def _conditions(table: Table, options: LinkOptions) -> dict[Column, list[Any]]:
    return {column: v for column, v in options.conditions.items() if _applies(column, table)}


def _applies(column: Column, table: Table) -> bool:
    """Whether a later file has a column that an option names. Two columns are just the ends."""
    return table.has(column) and (table.width > 2 or not str(column).isdecimal())


def _marking_columns(pairs: PairList, free: list[int]) -> list[int]:
    """Those named for saying which rows are links. Of several flags, or an unknown one, ask."""
    table = pairs.table
    names = {i: [word for word in words(table.heading(i)) if word.isalpha()] for i in free}
    named = [i for i in free if _MARKS.intersection(names[i][-1:]) or names[i] in _AMOUNTS]
    values = {i: to_flags(table.column(i)) for i in free}
    if free and not table.names:  # a 0 among other numbers may be a time
        named = free[:1] if is_flag(values[free[0]]) or (values[free[0]] < 0).any() else []
    if ["label"] in names.values():
        return [i for i in named if names[i] in (["label"], ["weight"])]
    flags = [i for i in free if says_no(values[i]) and 1 in values[i]]
    flags = [i for i in flags if i in named or not _NO_MARKS.intersection(names[i])]
    if len(flags) > 1 or not set(flags) <= set(named):
        doubt = "cannot tell which rows are links. If all are, keep only the columns of ids"
        raise header_question(table, doubt, [{i: "label"} for i in flags], pairs.end_names)
    return named


def _from_pairs(pairs: PairList, options: LinkOptions) -> _Links:
    table, (denied, columns) = pairs.table, non_link_rows(pairs, options)
    conditions = _conditions(table, options)
    roles = dict.fromkeys(map(table.find, conditions), "condition")
    notes = [pairs.describe(roles | dict.fromkeys(columns, "link or not"))]
    if conditions:
        notes.append(f"Rows that --where kept, as in the network: {len(table):,}.")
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
