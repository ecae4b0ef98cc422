"""Links as a source lists them, and the simple graph that they make."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pulink.errors import InputError
from pulink.graph.graph import Graph

Column = str | int  # a name, or a number from 1
MAX_ANNOUNCED_NODES = 20_000_000


@dataclass(frozen=True)
class Options:
    """What the user said about a source; None leaves a matter to the reader."""

    columns: tuple[Column, Column] | None = None
    bipartite: bool | None = None
    header: bool | None = None
    separator: str | None = None
    weight: Column | None = None

    @property
    def ignores_weights(self) -> bool:
        return self.weight == "none"


def as_ids(values: Iterable[object] = ()) -> pa.Array:
    return pa.array(map(str, values), pa.large_string())


def numbered_ids(first: int, count: int, name: str) -> pa.Array:
    """Ids for the nodes that a source announces by their number alone."""
    if count > MAX_ANNOUNCED_NODES:
        raise InputError(f"{name} has {count:,} nodes; the limit is {MAX_ANNOUNCED_NODES:,}")
    return pa.array(np.arange(first, first + count)).cast(pa.large_string())


@dataclass
class Listing:
    """The ids at the two ends of each link, with repeats and self-loops still in."""

    sources: pa.Array
    targets: pa.Array
    bipartite: bool | None = None  # as the source itself declares
    nodes: tuple[pa.Array, pa.Array] = (as_ids(), as_ids())  # declared on each side, linked or not
    weights: np.ndarray | None = None
    weight_name: str = "weight"
    notes: list[str] = field(default_factory=list)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def build_graph(listing: Listing, options: Options, name: str) -> Graph:
    """Number the nodes in the order of their ids, and keep each undirected link once."""
    notes = list(listing.notes)
    bipartite = listing.bipartite if options.bipartite is None else options.bipartite
    ids, ends, n_left = _number_nodes(listing, bool(bipartite))
    if listing.weights is not None and not options.ignores_weights:
        linked = _are_links(listing, options, name)
        if dropped := int((~linked).sum()):
            rows = counted(dropped, "row")
            notes.append(f"Dropped {rows} with {listing.weight_name} of 0 or less.")
            ends = ends[:, linked]

    low, high = ends.min(axis=0), ends.max(axis=0)
    keys = np.sort((low * len(ids) + high)[low != high])
    distinct = keys[np.diff(keys, prepend=-1) > 0]
    if loops := len(low) - len(keys):
        notes.append(f"Dropped {counted(loops, 'self-loop')}.")
    if repeats := len(keys) - len(distinct):
        notes.append(f"Merged {counted(repeats, 'repeat')} of a link, in either direction.")
    if not len(distinct):
        raise InputError(" ".join([f"{name} holds no link between two nodes.", *notes]))

    leaving, arriving = (np.bincount(end[low != high], minlength=len(ids)) > 0 for end in ends)
    if isolated := int((~(leaving | arriving)).sum()):
        notes.append(f"Kept {counted(isolated, 'node')} without a link.")
    notes += _look_alikes(ids[:n_left]) or (_look_alikes(ids[n_left:]) if n_left else [])
    two_sided = not (leaving & arriving).any() and 1 < leaving.sum() < len(distinct)
    if bipartite is None and two_sided:
        notes.append("No id is in both columns. If they are two kinds of node, pass --bipartite.")
    return Graph(ids, np.column_stack(np.divmod(distinct, len(ids))), n_left, tuple(notes))


def _look_alikes(ids: np.ndarray) -> list[str]:
    """A note on ids that may be one node, typed in two ways."""
    seen: dict[str, str] = {}
    for text in ids:
        plain = unicodedata.normalize("NFKC", text).casefold().removesuffix(".0").rstrip(".")
        if (other := seen.setdefault(plain, text)) != text:
            return [f"Kept ids apart that look alike, such as {other!r} and {text!r}."]
    return []


def _are_links(listing: Listing, options: Options, name: str) -> np.ndarray:
    """Zero is no link. Below zero may be a foe or a non-link, so the user must say."""
    assert listing.weights is not None
    if options.weight is None and (negative := int((listing.weights < 0).sum())):
        raise InputError(
            f"{name}: {listing.weight_name} is negative in {counted(negative, 'row')}. Pass "
            f"--weight {listing.weight_name!r} if only rows above 0 are links, or --weight none "
            "if all are"
        )
    return ~(listing.weights <= 0)  # a link whose weight is missing stays


def _number_nodes(listing: Listing, bipartite: bool) -> tuple[np.ndarray, np.ndarray, int | None]:
    """The ids in order, the two rows of node numbers, and the size of the first side."""
    count = len(listing.sources)
    if not bipartite:
        ids, numbers = _number(listing.sources, listing.targets, *listing.nodes)
        return ids, numbers[: 2 * count].reshape(2, count), None
    left, sources = _number(listing.sources, listing.nodes[0])
    right, targets = _number(listing.targets, listing.nodes[1])
    ends = np.stack([sources[:count], targets[:count] + len(left)])
    return np.concatenate([left, right]), ends, len(left)


def _number(*mentions: pa.Array) -> tuple[np.ndarray, np.ndarray]:
    """The distinct ids, whole numbers first and by size, and each mention's place among them."""
    encoded = pa.concat_arrays(mentions).dictionary_encode()
    ids = encoded.dictionary
    digits = pc.if_else(pc.ascii_is_decimal(ids), pc.binary_length(ids), None)
    keys = [("digits", "ascending"), ("id", "ascending")]
    order = np.asarray(pc.sort_indices(pa.table({"digits": digits, "id": ids}), keys))
    return np.asarray(ids)[order], np.argsort(order)[np.asarray(encoded.indices)]
