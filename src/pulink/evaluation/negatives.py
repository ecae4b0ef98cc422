"""Pairs that are no links, but whose nodes have as many links as those of real ones."""

import numpy as np

from pulink.graph.graph import Graph
from pulink.graph.pairs import Pairs

DRAWS = 50  # for each pair that is wanted, since some are links or repeats


def matched_non_edges(
    observed: Graph, truth: Pairs, links: np.ndarray, count: int, rng: np.random.Generator
) -> np.ndarray:
    """Up to `count` open pairs of the ends of `links`, mixed anew, and so with their degrees."""
    if not observed.directed and observed.n_left is None:
        links = np.concatenate([links, links[:, ::-1]])
    drawn = np.column_stack([rng.choice(ends, DRAWS * count) for ends in links.T])
    drawn = drawn[truth.is_open(drawn)]
    firsts = np.unique(truth.keys(drawn), return_index=True)[1]
    return drawn[np.sort(firsts)[:count]]
