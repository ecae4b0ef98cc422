"""A network of the study, with any test links that come with it."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from pulink.errors import InputError
from pulink.graph.graph import Graph
from pulink.io.lookup import SCORED, locate_ids
from pulink.io.nodes.matching import Match
from pulink.io.nodes.renumbering import with_new_nodes
from pulink.io.pairs import read_pairs

NO_PAIRS = np.empty((0, 2), np.int64)


class Dataset(NamedTuple):
    """Each list holds distinct pairs that are open in `graph`."""

    graph: Graph
    later: np.ndarray | None = None
    test: np.ndarray | None = None
    test_non_edges: np.ndarray | None = None
    validation: np.ndarray = NO_PAIRS


def with_split(graph: Graph, files: Mapping[str, str]) -> Dataset:
    """`graph` as the training part of a split, whose other `files` go by `Dataset`'s names.

    A node that only those files name joins the graph, so that no test pair is lost.
    """
    listed = {key: read_pairs(file, graph)[:2] for key, file in files.items()}
    located = {key: locate_ids(*ends, graph)[0] for key, ends in listed.items()}
    for key, pairs in located.items():
        if (pairs < 0).all():
            raise InputError(f"{files[key]} names no node of the network; check its ids")
    new = [match for key in files for match in _unknown(listed[key], located[key], graph)]
    graph = with_new_nodes(graph, new)
    parts: dict[str, np.ndarray] = {}
    for key, ends in listed.items():
        pairs, status = locate_ids(*ends, graph)
        for other, earlier in parts.items():
            shared = np.isin(graph.pairs.keys(pairs), graph.pairs.keys(earlier))
            status = np.where(shared, f"also in {files[other]}", status)
        if len(faults := np.flatnonzero(status != SCORED)):
            source, target = (end[faults[0]].as_py() for end in ends)
            raise InputError(
                f"{files[key]}: {len(faults):,} of its pairs cannot be part of a split, such as "
                f"{source!r} and {target!r} ({status[faults[0]]}). The network's file must hold "
                "the training links alone, and no pair may be in two files"
            )
        parts[key] = graph.pairs.distinct(pairs)
    return Dataset(graph, **parts)


def _unknown(ends: tuple[pa.Array, pa.Array], pairs: np.ndarray, graph: Graph) -> list[Match]:
    """The ids that `graph` lacks. In a bipartite graph, each is opposite its partner."""
    matches = []
    for column, ids in enumerate(ends):
        unknown = pairs[:, column] < 0
        partners, sides = pairs[unknown, 1 - column], np.zeros(unknown.sum(), int)
        if graph.n_left is not None:
            sides = np.where(partners < 0, column, partners < graph.n_left)
        matches.append(Match(ids.filter(unknown), sides, []))
    return matches
