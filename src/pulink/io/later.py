"""What was found out since the network was made: later links, and the results of tests."""

import os
from collections import Counter
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from pulink.errors import InputError
from pulink.graph.graph import Graph
from pulink.io.formats.exports import find_export
from pulink.io.ids import as_ids
from pulink.io.lookup import SCORED, locate_ids
from pulink.io.networks.files import is_table
from pulink.io.networks.read import read_graph
from pulink.io.pairs import PairList, read_pairs, split_pairs
from pulink.io.results import denied_rows, read_results
from pulink.io.sides import are_nodes, named_side, sides_share_ids
from pulink.io.tables.read import read_table
from pulink.io.tables.text import read_file

FEWEST_RESULTS = 20
FEWEST_OF_A_KIND = 3
_REASONS = {
    "known edge": "already a link",
    "known non-link": "marked as no link in the network",
    "unknown node": "with a node that the network lacks",
    "same node": "of a node with itself",
    "same side": "within one side",
}


class Later(NamedTuple):
    pairs: np.ndarray  # the new links, as distinct open pairs in canonical order
    known: int  # links that the network has already
    unknown: int  # links with a node that it lacks
    notes: tuple[str, ...]


class Tested(NamedTuple):
    pairs: np.ndarray  # distinct open pairs in canonical order
    positive: np.ndarray
    notes: tuple[str, ...]


def later_links(source: Any, graph: Graph) -> Later:
    """The links that `graph` lacks, of a list of pairs or of any network that pulink reads."""
    name, sources, targets, notes = _list_links(source, graph)
    pairs, status = locate_ids(sources, targets, graph)
    new = graph.pairs.distinct(pairs[status == SCORED])
    counts = _count_others(sources, targets, status, graph)
    notes += _left_out(counts)
    if not len(new):
        raise InputError(" ".join([f"{name} has no new link between the network's nodes.", *notes]))
    notes.insert(0, f"New links: {len(new):,}.")
    return Later(new, counts["known edge"], counts["unknown node"], tuple(notes))


def tested_pairs(source: Any, graph: Graph) -> Tested:
    """Pairs with a result. One that has several is positive if any of them is."""
    listed = read_pairs(source, graph)
    results, how = read_results(listed)
    pairs, status = locate_ids(listed.sources, listed.targets, graph)
    usable = (status == SCORED) & ~np.isnan(results)
    by_pair = pd.Series(results[usable]).groupby(graph.pairs.keys(pairs[usable]))
    positive = by_pair.max().to_numpy(bool)
    n, n_positive = len(positive), int(positive.sum())

    notes = [how, *_left_out(_count_others(listed.sources, listed.targets, status, graph))]
    if undecided := int(np.isnan(results[status == SCORED]).sum()):
        notes.append(f"Rows left out for want of a result: {undecided:,}.")
    if conflicts := int((by_pair.min() < positive).sum()):
        notes.append(f"Pairs whose rows disagree: {conflicts:,}.")
    if n < FEWEST_RESULTS or min(n_positive, n - n_positive) < FEWEST_OF_A_KIND:
        raise InputError(
            f"{listed.table.name} gives {n_positive:,} positive and {n - n_positive:,} negative "
            f"pairs. Probabilities need {FEWEST_RESULTS} results, and {FEWEST_OF_A_KIND} of each "
            f"kind; links that were found can be given with --later. {' '.join(notes)}"
        )
    notes.insert(1, f"Of {n:,} pairs, {n_positive:,} were positive in at least one test.")
    return Tested(graph.pairs.distinct(pairs[usable]), positive, tuple(notes))


def _list_links(source: Any, graph: Graph) -> tuple[str, pa.Array, pa.Array, list[str]]:
    """The source's name, the ids at the two ends of its links, and notes."""
    if listed := _as_pair_list(source, graph):
        denied, column = denied_rows(listed)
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


def _count_others(
    sources: pa.Array, targets: pa.Array, status: np.ndarray, graph: Graph
) -> Counter[str]:
    """The number of distinct pairs with each status but SCORED."""
    others = status != SCORED
    encoded = pa.concat_arrays([sources.filter(others), targets.filter(others)]).dictionary_encode()
    ends = np.asarray(encoded.indices).reshape(2, -1).astype(np.int64)
    if not (graph.directed or sides_share_ids(graph)):
        ends = np.sort(ends, axis=0)
    firsts = np.unique(ends[0] * len(encoded.dictionary) + ends[1], return_index=True)[1]
    return Counter(status[others][firsts].tolist())


def _left_out(counts: Counter[str]) -> list[str]:
    parts = [
        f"{counts[status]:,} {reason}" for status, reason in _REASONS.items() if counts[status]
    ]
    return [f"Pairs left out: {', '.join(parts)}."] if parts else []
