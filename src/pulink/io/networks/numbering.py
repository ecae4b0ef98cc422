"""Numbering the nodes in the order of their ids, so that the order of the rows does not matter."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pulink.io.ids import number_ids
from pulink.io.networks.listing import Listing
from pulink.io.tables.table import to_numbers


def number_nodes(listing: Listing, bipartite: bool) -> tuple[list[np.ndarray], list[np.ndarray]]:
    """Each side's ids in order, and the node numbers at each row's two ends."""
    sources, targets = (end.dictionary_encode() for end in (listing.sources, listing.targets))
    if bipartite:
        left, u = number_ids(sources.dictionary, listing.nodes[0])
        right, v = number_ids(targets.dictionary, listing.nodes[1])
        sides, v = [left, right], v + len(left)
    else:
        ids, u = number_ids(sources.dictionary, targets.dictionary, *listing.nodes)
        sides, v = [ids], u[len(sources.dictionary) :]
    return sides, [u.take(sources.indices), v.take(targets.indices)]


def count_apart(*ends: pa.DictionaryArray) -> bool:
    """Whether two columns of numbers stop at very different ends, and meet only as by chance."""
    low, high = sorted((to_numbers(end.dictionary) for end in ends), key=np.max)
    reached = high <= low.max()
    if not 0 < reached.mean() < 0.9 or reached.mean() ** len(low) > 0.001:
        return False
    u, v = (to_numbers(end.dictionary)[np.asarray(end.indices)] for end in ends)
    inside = np.maximum(u, v) <= low.max()
    u, v, by_chance = u[inside], v[inside], reached.sum() / (np.ptp(low) + 1)
    signs_of_one_numbering = (
        np.isin(low, high).mean() > 10 * by_chance,  # the same ids out of very many
        min((u < v).sum(), (u > v).sum()) <= len(u) / 8,  # the lower or the newer one is first
        np.isin(u + 1j * v, v + 1j * u).sum() > 0.9 * len(u),  # links are listed both ways
        len(u) >= 5 * len(low) and (u != v).all(),  # no row is like `7 7`, and chance gives five
    )
    return not any(signs_of_one_numbering)


def note_similar_ids(ids: np.ndarray) -> list[str]:
    """A note on ids that may be one node, typed in two ways."""
    texts = pa.array(ids, pa.large_string())
    if not pc.ascii_is_decimal(texts).false_count:
        return []
    plain = pc.replace_substring_regex(
        pc.utf8_lower(pc.utf8_normalize(texts, "NFKC")), r"\.0?$", ""
    )
    if len(plain.unique()) == len(ids):
        return []
    first = np.asarray(pc.index_in(plain, value_set=plain))
    return [
        f"Kept ids apart that look alike, such as {ids[first[i]]!r} and {ids[i]!r}."
        for i in np.flatnonzero(first != np.arange(len(ids)))[:1]
    ]
