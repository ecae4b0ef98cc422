"""Numbering the nodes in the order of their ids, so that the order of the rows does not matter."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pulink.io.ids import number_ids
from pulink.io.networks.listing import Listing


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


def look_alikes(ids: np.ndarray) -> list[str]:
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
