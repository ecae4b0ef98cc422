"""Samples of a graph's open pairs, each drawn at a known rate.

A uniform sample of a sparse graph's pairs holds almost none that look like links, so it could
neither teach nor measure the top of a ranking. Most pairs are therefore the ends of short random
walks, and their rates correct for that.
"""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from pulink.graph.graph import Graph
from pulink.predictor.features.metapaths import related_neighbours
from pulink.predictor.features.nearest import strongest
from pulink.predictor.features.products import HUB, inverse, scaled, weighted_paths
from pulink.predictor.features.similarity import has_node_data, nearest_nodes
from pulink.threads import Threads

PATHS_PER_NODE, FEWEST_NODES = 25_000, 20_000  # with more paths of two steps, a graph is thinned
SIMILAR = 5  # nodes to which a walk may step as if they were neighbours
RECENT = 0.05  # of all links: those that were active while so many arrived


def walk_graphs(graph: Graph) -> list[sparse.csr_array]:
    """Where walks look for likely pairs, as symmetric 0/1 matrices.

    They are the links, the links with steps to similar or to related nodes, and the recent links.
    """
    found = [graph.adjacency]
    if has_node_data(graph):
        similar = strongest(nearest_nodes(graph), SIMILAR)
        found.append(((graph.adjacency + similar + similar.T) > 0).astype(np.float32))
    if graph.related is not None:
        found.append((graph.adjacency + related_neighbours(graph.related) > 0).astype(np.float32))
    if graph.events is not None:
        since = np.quantile(graph.first_times, 1 - RECENT)
        found.append(graph.with_events(graph.events.time >= since).adjacency)
    return found


class Sampler:
    """Draws `draws` pairs of each kind: uniformly, and in three ways along each of `walked`.

    Those are `walk_graphs`. A directed graph's links are also drawn, turned round.
    """

    def __init__(self, graph: Graph, walked: Sequence[sparse.csr_array], draws: int) -> None:
        self._graph, self._draws = graph, draws
        self._walked = [_thinned(links) for links in walked if links.nnz]
        self._uniform = min(1, draws / max(graph.pairs.n_open, 1))

    def draw(self, rng: np.random.Generator) -> np.ndarray:
        """Open pairs, some of them more than once."""
        graph, draws = self._graph, self._draws
        drawn = [ends for links in self._walked for ends in walk_ends(links, draws, rng)]
        if graph.directed:
            drawn.append(graph.edges[rng.integers(len(graph.edges), size=draws), ::-1])
        found = graph.pairs.canonical(np.concatenate([graph.edges[:0], *drawn]))
        return np.concatenate([graph.pairs.sample(draws, rng), found[graph.pairs.is_open(found)]])

    def rate(self, pairs: np.ndarray, threads: Threads) -> np.ndarray:
        """How often each open pair is expected to be drawn."""
        return self._uniform + self._walk_rate(pairs, threads)

    def chance(self, pairs: np.ndarray, threads: Threads) -> np.ndarray:
        """The chance that each open pair is drawn at all."""
        return 1 - (1 - self._uniform) * np.exp(-self._walk_rate(pairs, threads))

    def _walk_rate(self, pairs: np.ndarray, threads: Threads) -> np.ndarray:
        graph = self._graph
        ordered = sum((_density(r, pairs, threads) for r in self._walked), np.zeros(len(pairs)))
        if graph.directed:
            return self._draws * (ordered + graph.pairs.is_link(pairs[:, ::-1]) / len(graph.edges))
        return self._draws * 2 * ordered


def walk_ends(links: sparse.csr_array, draws: int, rng: np.random.Generator) -> list[np.ndarray]:
    """Ordered pairs drawn by their degrees, and as the ends of walks of two and three steps."""
    degrees = np.diff(links.indptr)

    def any_edges() -> np.ndarray:
        entries = rng.integers(links.nnz, size=draws)
        return np.column_stack(
            [links.indptr.searchsorted(entries, "right") - 1, links.indices[entries]]
        )

    def step(nodes: np.ndarray) -> np.ndarray:
        nodes = nodes[degrees[nodes].max(axis=1) <= HUB]
        return links.indices[links.indptr[nodes] + rng.integers(degrees[nodes])]

    ends = links.indices[rng.integers(links.nnz, size=(draws, 3))]
    return [ends[:, :2], step(ends[:, [2, 2]]), step(any_edges())]


def _thinned(links: sparse.csr_array) -> sparse.csr_array:
    """A random part of a very dense graph, whose rates are as exact and far cheaper."""
    paths = np.sum(np.diff(links.indptr).astype(float) ** 2)
    share = np.sqrt(PATHS_PER_NODE * max(links.shape[0], FEWEST_NODES) / paths)
    if share >= 1:
        return links
    half = sparse.triu(links, format="csr")
    half.data *= np.random.default_rng(0).random(half.nnz) < share
    return half + half.T


def _density(links: sparse.csr_array, pairs: np.ndarray, threads: Threads) -> np.ndarray:
    """The chance of each ordered pair in one draw of each of the kinds of `walk_ends`."""
    degrees = np.diff(links.indptr).astype(float)
    ku, kv = degrees[pairs].T
    pairs = np.where((ku < kv)[:, None], pairs[:, ::-1], pairs)  # few hubs then start all walks
    step = scaled(links, columns=inverse(degrees) * (degrees <= HUB))
    paths = weighted_paths(step, links, step, pairs, threads)
    return (ku * kv / links.nnz + paths.two + paths.three) / links.nnz
