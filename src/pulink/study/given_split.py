"""Reading a user's own split: the files of test links, non-edges and validation links."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from pulink.errors import InputError
from pulink.graph.graph import Graph
from pulink.graph.pairs import find
from pulink.io.later import non_link_rows
from pulink.io.lookup import SCORED, locate_ids
from pulink.io.nodes.matching import Match
from pulink.io.nodes.renumbering import with_new_nodes
from pulink.io.pairs import PairList, read_pairs
from pulink.study.datasets import Dataset
from pulink.study.tasks import NO_PAIRS

IdPairs = tuple[pa.Array, pa.Array]  # the ids at the two ends of some pairs


class Part(NamedTuple):
    """The rows of a file that have one role in a split."""

    role: str  # one of `Dataset`'s names
    file: str
    ends: IdPairs


def with_split(graph: Graph, files: Mapping[str, str]) -> Dataset:
    """`graph` as the training part of a split, whose other `files` go by `Dataset`'s names.

    A node that only those files name joins the graph, so that no test pair is lost.
    """
    listed = {key: read_pairs(file, graph) for key, file in files.items()}
    parts = list(_parts("test", files["test"], listed.pop("test")))
    test, labelled, owners = parts[0], len(parts) > 1, None
    if test.role != "test":
        raise InputError(f"{test.file} marks every pair as no link; a test needs links too")
    graph = _with_nodes(graph, parts)
    for key, pairs in listed.items():
        if key == "test_non_edges" and (own := _owners(pairs, test.ends, graph)):
            owners, ends = own
            parts.append(Part(key, files[key], ends))
        else:
            parts += _parts(key, files[key], pairs)
    graph = _with_nodes(graph, parts)
    data = Dataset(graph, **_pairs_by_role(parts, graph), labelled=labelled)
    if owners is None:
        return data
    links, non_edges = locate_ids(*test.ends, graph)[0], locate_ids(*ends, graph)[0]
    if lacking := np.sum(~graph.pairs.is_among(links, links[owners])):
        raise InputError(
            f"{files['test_non_edges']} gives non-edges to some test links, but not to {lacking:,}"
        )
    return data._replace(own_non_edges=np.hstack([links[owners], non_edges]))


def _parts(key: str, file: str, listed: PairList) -> Iterator[Part]:
    """Where a column marks some rows as no link, it decides each row's role."""
    denied = non_link_rows(listed)[0]
    roles = {key: ~denied}  # a validation file's non-edges are of no use
    if key != "validation" and denied.any():
        roles = {"test": ~denied, "test_non_edges": denied}
    for role, rows in roles.items():
        if rows.any():
            yield Part(role, file, (listed.sources.filter(rows), listed.targets.filter(rows)))


def _owners(listed: PairList, test: IdPairs, graph: Graph) -> tuple[np.ndarray, IdPairs] | None:
    """If the file gives each test link its own non-edges: each row's link, and its non-edge."""
    links, first = locate_ids(*test, graph)[0], (listed.sources, listed.targets)
    if len(listed.others) >= 2:
        second = (listed.table.column(listed.others[0]), listed.table.column(listed.others[1]))
        keys, rows = np.unique(graph.pairs.keys(links), return_index=True)
        for link, non_edge in (first, second), (second, first):
            found = find(graph.pairs.keys(locate_ids(*link, graph)[0]), keys)
            if (found >= 0).all():
                return rows[found], non_edge
    pairs = locate_ids(*first, graph)[0]
    each, rest = divmod(len(pairs), len(links))
    if rest or each < 2:
        return None
    owners = np.arange(len(links)).repeat(each)
    keeps_an_end = (pairs[:, :, None] == links[owners][:, None, :]).any(axis=(1, 2))
    return (owners, first) if keeps_an_end.all() else None


def _with_nodes(graph: Graph, parts: Sequence[Part]) -> Graph:
    new = []
    for _, file, ends in parts:
        pairs = locate_ids(*ends, graph)[0]
        if (pairs < 0).all():
            raise InputError(f"{file} names no node of the network; check its ids")
        new += _unknown(ends, pairs, graph)
    return with_new_nodes(graph, new)


def _pairs_by_role(parts: Sequence[Part], graph: Graph) -> dict[str, Any]:
    """Refuse a pair that is no open pair of `graph`, or that has two roles."""
    roles: dict[str, np.ndarray] = {}
    read: list[tuple[Part, np.ndarray]] = []
    for part in parts:
        role, file, ends = part
        pairs, status = locate_ids(*ends, graph)
        for other, earlier in read:
            if other.role != role:
                both = "both a link and none" if other.file == file else f"also in {other.file}"
                status = np.where(graph.pairs.is_among(pairs, earlier), both, status)
        if len(faults := np.flatnonzero(status != SCORED)):
            source, target = (end[faults[0]].as_py() for end in ends)
            raise InputError(
                f"{file}: {len(faults):,} of its pairs cannot be part of a split, such as "
                f"{source!r} and {target!r} ({status[faults[0]]}). The network's file must hold "
                "the training links alone, and no pair may be in two files"
            )
        read.append((part, pairs))
        roles[role] = graph.pairs.distinct(np.concatenate([roles.get(role, NO_PAIRS), pairs]))
    return roles


def _unknown(ends: IdPairs, pairs: np.ndarray, graph: Graph) -> list[Match]:
    """The ids that `graph` lacks. In a bipartite graph, each is opposite its partner."""
    matches = []
    for column, ids in enumerate(ends):
        unknown = pairs[:, column] < 0
        partners, sides = pairs[unknown, 1 - column], np.zeros(unknown.sum(), int)
        if graph.n_left is not None:
            sides = np.where(partners < 0, column, partners < graph.n_left)
        matches.append(Match(ids.filter(unknown), sides, []))
    return matches
