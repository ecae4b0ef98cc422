"""Which nodes the ids of a node table or a similarity file are."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pulink.errors import InputError
from pulink.graph.graph import Graph
from pulink.io.cells import is_missing, to_numbers
from pulink.io.ids import as_ids, find_ids, plain_numbers
from pulink.io.sides import find_on_sides, named_side, side_ids, side_names

_SAME_SET = 0.9  # the overlap from which a file's ids are those of one side


class Origin(NamedTuple):
    """What a file says about itself, which may tell the side of its ids."""

    name: str
    id_name: str = ""
    kinds: tuple[pa.Array, ...] = ()  # columns that may say of what kind each node is


class Match(NamedTuple):
    ids: pa.Array  # as the graph spells them
    sides: np.ndarray  # -1 for an id that is no node and does not become one
    notes: list[str]

    def numbers(self, graph: Graph) -> np.ndarray:
        """Each id's node, or -1, once the new nodes have joined `graph`."""
        found = find_on_sides(self.ids, graph)
        return np.where(self.sides < 0, -1, found[self.sides, np.arange(len(self.ids))])


def match_ids(ids: pa.Array, origin: Origin, graph: Graph, usual_side: int | None = None) -> Match:
    found = find_on_sides(ids, graph)
    outside = _are_outside(ids, found.max(axis=0) >= 0, origin, graph)
    found[:, outside] = -1
    related = [f"Matched {outside.sum():,} nodes of the related networks."] * bool(outside.any())
    if related and not (found >= 0).any():
        return Match(ids, np.full(len(ids), -1), related)
    if not (found >= 0).any():
        raise InputError(
            f"{origin.name}: none of its ids, such as {_first_few(ids.to_pylist())}, is a node of "
            f"the network, whose ids are like {_first_few(graph.ids)}. Spell them alike"
        )
    side = _one_side(found >= 0, origin, graph, usual_side)
    nodes = found.max(axis=0) if side is None else found[side]
    known = nodes >= 0
    if side is None:
        sides = _sides_by_kind(np.where(known, found.argmax(axis=0), -1), ids, origin)
    else:
        sides = np.full(len(ids), side)
    sides[outside] = -1
    spelled = np.where(known, graph.ids[nodes], np.asarray(ids))
    if (spelled != np.asarray(ids)).any():  # 7.0 stood for 7, so a new 8.0 is 8
        spelled = np.where(known, spelled, np.asarray(plain_numbers(ids)))

    scope = np.arange(graph.n_nodes) if side is None else graph.pairs.sides[side][0]
    where = "" if side is None or graph.n_left is None else f" on side {side_names(graph)[side]}"
    notes = [f"Matched {known.sum():,} of the network's {len(scope):,} nodes{where}."]
    if len(absent := np.setdiff1d(scope, nodes)):
        notes.append(
            f"Found nothing on the other {len(absent):,}: {_first_few(graph.ids[absent])}."
        )
    if len(new := spelled[~known & (sides >= 0)]):
        notes.append(f"Added {len(new):,} more, without a link: {_first_few(new)}.")
    if len(lost := spelled[(sides < 0) & ~outside]):
        notes.append(
            f"Left out {len(lost):,} more, whose side is unknown: {_first_few(lost)}. Give a file "
            "for each side to keep them."
        )
    return Match(pa.array(spelled, pa.large_string()), sides, notes + related)


def ids_in_order(count: int, graph: Graph) -> pa.Array | None:
    """The ids of so many rows without names, if a side has as many nodes numbered from 0 or 1."""
    for ids in side_ids(graph):
        numbers = to_numbers(ids)
        if (first := numbers.min()) in (0, 1) and numbers.max() == first + count - 1:
            return as_ids(int(first) + np.arange(count))
    return None


def _first_few(texts: Iterable[str]) -> str:
    first = [repr(text[:60]) for text, _ in zip(texts, range(4), strict=False)]
    return ", ".join(first[:3]) + " and others" * (len(first) > 3)


def _are_outside(ids: pa.Array, known: np.ndarray, origin: Origin, graph: Graph) -> np.ndarray:
    """Which ids are nodes of the related networks only. One that fits both goes with the most."""
    if graph.related is None or named_side(graph, origin.id_name) is not None:
        return np.zeros(len(ids), bool)
    outside = find_ids(ids, pa.array(graph.related.ids, pa.large_string())) >= 0
    return outside if outside.sum() > known.sum() else outside & ~known


def _one_side(hits: np.ndarray, origin: Origin, graph: Graph, usual: int | None) -> int | None:
    """The side of all of a file's ids, or None if it has some of each."""
    counts = hits.sum(axis=1)
    if np.count_nonzero(counts) == 1:
        return int(counts.argmax())
    if (side := named_side(graph, origin.id_name)) is not None:
        return side
    if not hits.all(axis=0).any():
        return None
    if (side := named_side(graph, origin.name, within=True)) is not None:
        return side
    sizes = np.array([len(nodes) for nodes, _ in graph.pairs.sides])
    overlaps = counts / (sizes + hits.shape[1] - counts)
    best = int(overlaps.argmax())
    exact = overlaps[best] == 1 > overlaps[1 - best]
    by_chance = counts[1 - best] < min(counts[best], sizes[1 - best]) / 2
    if usual is not None and not (exact or by_chance):
        return usual
    if exact or by_chance or overlaps[best] >= _SAME_SET > overlaps[1 - best] + 0.1:
        return best
    left, right = side_names(graph)
    raise InputError(
        f"{origin.name}: its ids are on both sides of the network. Give a file for each side, and "
        f"name the file or its column of ids {left!r} or {right!r}"
    )


def _sides_by_kind(sides: np.ndarray, ids: pa.Array, origin: Origin) -> np.ndarray:
    """Give a new id the side that its kind and its series of ids point to, if they agree.

    A column gives the kind if it has one value for each side's known nodes, as `type` may.
    """
    known, votes = sides >= 0, np.zeros((len(sides), 2), bool)
    series = pc.replace_substring_regex(ids, r"\d+", "0")
    for column in (*origin.kinds, series):
        kinds = np.asarray(pc.dictionary_encode(column).indices)
        seen = np.zeros((kinds.max() + 1, 2), int)
        np.add.at(seen, (kinds[known], sides[known]), 1)
        telling = column is series or np.count_nonzero(seen) == 2
        if telling and not seen.all(axis=1).any():  # no kind is on both sides
            votes |= (seen[kinds] > 1) & ~is_missing(column)[:, None]
    return np.where(~known & (votes.sum(axis=1) == 1), votes.argmax(axis=1), sides)
