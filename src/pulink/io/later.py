"""Links that were found since the network was made."""

import os
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from pulink.errors import InputError
from pulink.graph.graph import Graph
from pulink.io.formats.detect import is_table
from pulink.io.formats.exports import find_export
from pulink.io.ids import as_ids
from pulink.io.lookup import SCORED, count_unscored, locate_ids, note_unscored
from pulink.io.networks.read import read_graph
from pulink.io.pairs import PairList, read_pairs, split_pairs
from pulink.io.sides import are_nodes, named_side, sides_share_ids
from pulink.io.tables.cells import to_numbers
from pulink.io.tables.read import read_table
from pulink.io.tables.text import read_file
from pulink.io.tables.vocabulary import words
from pulink.io.tested import RESULT_NAMES, UNREAD, parse_results

_MARK_NAMES = RESULT_NAMES - {"y"} | {"weight", "sign", "rating", "strength", "exists"}


class Later(NamedTuple):
    pairs: np.ndarray  # the new links, as distinct open pairs in canonical order
    known: int  # links that the network has already
    unknown: int  # links with a node that it lacks
    notes: tuple[str, ...]


def later_links(source: Any, graph: Graph) -> Later:
    """The links that `graph` lacks, of a list of pairs or of any network that pulink reads."""
    name, sources, targets, notes = _list_links(source, graph)
    pairs, status = locate_ids(sources, targets, graph)
    new = graph.pairs.distinct(pairs[status == SCORED])
    counts = count_unscored(sources, targets, status, graph)
    notes += note_unscored(counts)
    if not len(new):
        raise InputError(" ".join([f"{name} has no new link between the network's nodes.", *notes]))
    notes.insert(0, f"New links: {len(new):,}.")
    return Later(new, counts["known edge"], counts["unknown node"], tuple(notes))


def _list_links(source: Any, graph: Graph) -> tuple[str, pa.Array, pa.Array, list[str]]:
    """The source's name, the ids at the two ends of its links, and notes."""
    if listed := _as_pair_list(source, graph):
        denied, column = _non_link_rows(listed)
        notes = [f"Rows that {column} marks as no link: {denied.sum():,}."] if denied.any() else []
        return (
            listed.table.name,
            listed.sources.filter(~denied),
            listed.targets.filter(~denied),
            notes,
        )

    name = str(source) if isinstance(source, str | os.PathLike) else "the later network"
    later, ordered = source, sides_share_ids(graph)
    if not isinstance(source, Graph):
        later = read_graph(source, bipartite=ordered or None, directed=graph.directed or None)
    if (graph.directed and not later.directed) or (ordered and later.n_left is None):
        raise InputError(
            f"{name} must be {'bipartite' if ordered else 'directed'}, as the network is"
        )
    ends = later.ids[later.edges].T
    if later.end_names and [named_side(graph, end) for end in later.end_names] == [1, 0]:
        ends = ends[::-1]
    return name, pa.array(ends[0], pa.large_string()), pa.array(ends[1], pa.large_string()), []


def _as_pair_list(source: Any, graph: Graph) -> PairList | None:
    """A table of links, in which the graph's ids show the header and the ends. Otherwise None."""
    if isinstance(source, list | tuple | np.ndarray):
        return read_pairs(source, graph)
    if isinstance(source, str | os.PathLike):
        source = read_file(source)
        if not is_table(source):
            return None
    elif not isinstance(source, pd.DataFrame):
        return None
    table = read_table(source)
    top = as_ids(table.names or table.row(0))[1:]
    is_matrix = len(top) > 4 and are_nodes(top, graph).mean() > 0.8
    return None if is_matrix or find_export(table) else split_pairs(table, graph)


def _non_link_rows(pairs: PairList) -> tuple[np.ndarray, str]:
    """The rows that a weight or a label marks as no link, and the column that does."""
    table = pairs.table
    for index in pairs.others if table.names else pairs.others[:1]:
        meanings, values = parse_results(table, index), to_numbers(table.column(index))
        if table.names:
            name = [word for word in words(table.label(index)) if word.isalpha()]
            marks = bool(_MARK_NAMES.intersection(name[-1:])) or name in (["value"], ["count"])
        else:  # a 0 among other numbers may be a time
            marks = bool((meanings != UNREAD).all() or (values < 0).any())
        if marks and (denied := (meanings == 0) | (values <= 0)).any():
            return denied, table.label(index)
    return np.zeros(len(table), bool), ""
