"""The two columns of ids of each related network, and the kind of node that each holds.

Ids join by their spelling. Numbers are the exception, as drug 7 is not gene 7: two columns of
numbers that share some must be known to be of one kind, or of two.
"""

import shlex
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.cluster.hierarchy import DisjointSet

from pulink.errors import InputError
from pulink.graph.graph import Graph
from pulink.io.formats.edge_list import EdgeList
from pulink.io.ids import plain_numbers
from pulink.io.sides import side_ids, side_names, sides_share_ids, stems
from pulink.io.tables.vocabulary import are_pair

ONE_KIND = "node"  # the name of the only side of a network that is not bipartite

KindName = frozenset[str]  # the words of a kind's name; none if it is unknown


class RelatedNetwork(NamedTuple):
    """A related network as its source lists it."""

    name: str
    links: EdgeList
    directed: bool = False
    kinds: tuple[str, str] | None = None  # of the nodes in its columns, if the user has said
    triples: bool = False  # whether it is a relation of the same file as the graph's links


@dataclass(eq=False)
class IdColumn:
    """A column of a related network, or a side of the graph."""

    where: str  # for messages
    ids: pa.Array  # distinct
    names: set[KindName]  # by which its kind is known
    network: RelatedNetwork | None = None
    side: int | None = None  # to which all its ids belong
    apart: KindName = frozenset()  # its kind, if its numbers are to join no other kind's
    foreign: bool = False  # whether the user has said that it is of no side's kind

    @property
    def is_settled(self) -> bool:
        return self.side is not None or bool(self.apart)

    @property
    def in_main_file(self) -> bool:
        return self.network is None or self.network.triples

    @cached_property
    def numbers(self) -> np.ndarray:
        """Its ids in order, if most are whole numbers."""
        whole = self.ids.filter(pc.match_substring_regex(self.ids, r"^\d{1,18}(\.0)?$"))
        if 2 * len(whole) <= len(self.ids):
            return np.empty(0, np.int64)
        return np.unique(plain_numbers(whole).cast(pa.int64()))


def kind_names(graph: Graph) -> tuple[str, ...]:
    """What to call the nodes of each of the graph's sides."""
    return (ONE_KIND,) if graph.n_left is None else side_names(graph)


def settle_kinds(
    graph: Graph, networks: list[RelatedNetwork], ids: list[pa.Array]
) -> list[IdColumn]:
    """The columns with these distinct `ids`, two for each network, with what is known of them."""
    sides, columns = _sides(graph), []
    declared = {_name(kind) for network in networks for kind in network.kinds or ()}
    for number, own in enumerate(ids):
        network, end = networks[number // 2], number % 2
        heading = (network.links.end_names or ("its first column", "its second column"))[end]
        name = _name(network.kinds[end]) if network.kinds else _kinds(network.links.end_names)[end]
        column = IdColumn(f"{heading} of {network.name}", own, {name} - {frozenset()}, network)
        named = [side for side in sides if name in side.names]
        if len(named) == 1 and (network.kinds or pc.is_in(own, named[0].ids).true_count):
            column.side = named[0].side
        elif name in declared and len(column.numbers):
            column.apart = name
        # Only a user who names a side in one column has shown that the other word is none.
        said = [_name(kind) in side.names for kind in network.kinds or () for side in sides]
        column.foreign = bool(column.apart) or (any(said) and not named)
        columns.append(column)
    _refuse_collisions(graph, sides, columns)
    return columns


def _sides(graph: Graph) -> list[IdColumn]:
    headings, sides = _kinds(graph.end_names), []
    for side, (ids, kind) in enumerate(zip(side_ids(graph), kind_names(graph), strict=True)):
        names = {_name(kind), headings[side]}
        if graph.n_left is None:  # a pair such as user and friend names the kind twice
            names |= {_name(n) - {"source", "target"} for n in graph.end_names or ()}
        else:
            names.add(_name(("left", "right")[side]))
        sides.append(IdColumn(f"the network's {kind} ids", ids, names - {frozenset()}, side=side))
    return sides


def _name(text: str) -> KindName:
    return frozenset(stems(text) or {text.lower()})


def _kinds(headings: tuple[str, str] | None) -> tuple[KindName, KindName]:
    """What a header says: `gene1` and `gene2` are genes, and `source` and `target` anything."""
    first, second = (frozenset(stems(heading)) for heading in headings or ("", ""))
    if headings and are_pair(*headings, either=True):
        return first & second, first & second
    return first, second


def _refuse_collisions(graph: Graph, sides: list[IdColumn], columns: list[IdColumn]) -> None:
    numeric = [column for column in (*sides, *columns) if len(column.numbers)]
    one_numbering, alike, doubtful = not sides_share_ids(graph), DisjointSet(numeric), []
    for one, other in combinations(numeric, 2):
        if one.is_settled and other.is_settled:
            joined = one.side == other.side and one.apart == other.apart
        else:
            doubtful.append((one, other))
            joined = one_numbering and one.in_main_file and other.in_main_file
        if joined:
            alike.merge(one, other)
    for one, other in doubtful:
        if not alike.connected(one, other) and _seem_of_one_kind(one, other):
            alike.merge(one, other)
    for one, other in (pair for pair in doubtful if not alike.connected(*pair)):
        if len(shared := np.intersect1d(one.numbers, other.numbers, assume_unique=True)):
            raise InputError(
                f"{shared[0]} is an id in both {one.where} and {other.where}, and may be one node "
                f"or two. {_how_to_settle(graph, one if other.is_settled else other)}"
            )


def _seem_of_one_kind(one: IdColumn, other: IdColumn) -> bool:
    if one.apart or other.apart:
        return False
    headings = one.network.links.end_names if one.network and one.network is other.network else None
    if one.names & other.names or (headings and are_pair(*headings, either=True)):
        return True
    return _share_beyond_chance(one.numbers, other.numbers)


def _share_beyond_chance(one: np.ndarray, other: np.ndarray) -> bool:
    """Whether two sets of numbers share far more than they would if one were shifted a little."""
    step = np.gcd.reduce(np.diff(one), initial=0)
    shared, *shifted = (
        np.isin(one + k * step, other, assume_unique=True).sum() for k in (0, -3, 3)
    )
    return bool(shared > 2 * max(shifted) + 20)


def _how_to_settle(graph: Graph, column: IdColumn) -> str:
    assert column.network is not None
    network, kinds = column.network, kind_names(graph)
    example = shlex.quote(f"{shlex.quote(network.links.name)} --kinds {kinds[0]},other")
    remedy = (
        f"Say which kinds of node its two columns hold, as in --related {example}. The network's "
        f"own {'are' if kinds[1:] else 'is'} {' and '.join(kinds)}; any other word is another kind"
    )
    if network.triples:
        return f"Choose the target with --where, and each other relation with --related. {remedy}"
    return remedy
