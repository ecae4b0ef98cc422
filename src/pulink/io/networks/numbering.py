"""Numbering the nodes in the order of their ids, so that the order of the rows does not matter."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pulink.io.ids import number_ids
from pulink.io.networks.listing import Listing


def number_nodes(listing: Listing, bipartite: bool) -> tuple[list[np.ndarray], np.ndarray]:
    """Each side's ids in order, and the two rows of node numbers."""
    count = len(listing.sources)
    if not bipartite:
        ids, numbers = number_ids(listing.sources, listing.targets, *listing.nodes)
        return [ids], numbers[: 2 * count].reshape(2, count)
    left, sources = number_ids(listing.sources, listing.nodes[0])
    right, targets = number_ids(listing.targets, listing.nodes[1])
    return [left, right], np.stack([sources[:count], targets[:count] + len(left)])


def look_alikes(ids: np.ndarray) -> list[str]:
    """A note on ids that may be one node, typed in two ways."""
    plain = pc.replace_substring_regex(
        pc.utf8_lower(pc.utf8_normalize(pa.array(ids, pa.large_string()), "NFKC")), r"\.0?$", ""
    )
    first = np.asarray(pc.index_in(plain, value_set=plain))
    return [
        f"Kept ids apart that look alike, such as {ids[first[i]]!r} and {ids[i]!r}."
        for i in np.flatnonzero(first != np.arange(len(ids)))[:1]
    ]
