"""The few paths between a pair's nodes that the report draws to say why it is listed."""

from itertools import pairwise

import numpy as np

from pulink.graph.graph import Graph
from pulink.kernels import kernel
from pulink.predictor.ranking.evidence import shown_names, stand_ins
from pulink.reporting.page.render import Picture

LANES = 5  # for paths of two and three links
SHARED_FIRST = 3  # so many lanes go to shared neighbours before any goes to a longer path


def pictures(graph: Graph, pairs: np.ndarray, counts: np.ndarray) -> list[Picture]:
    """For each pair: its strongest paths of the `counts`, and similar nodes that have the link."""
    names, alike = shown_names(graph), stand_ins(graph, pairs)
    paths = _short_paths(graph, pairs)
    marks = _marks(graph, [step for found in paths for path in found for step in pairwise(path)])
    link = ">" if graph.directed else "-"

    def lane(path: list[int]) -> list[str]:
        return [part for u, v in pairwise(path) for part in (names[u], marks[u, v])][1:]

    drawn = []
    for (u, v), found, count, (like_u, like_v) in zip(pairs, paths, counts, alike.T, strict=True):
        lanes = [lane(path) for path in found]
        sentences = [f"{names[v]} already links to {names[u]}."] if [u, v] in found else []
        if like_u >= 0:
            lanes.append(["~", names[like_u], link])
            sentences.append(f"{names[like_u]} is similar to {names[u]} and links to {names[v]}.")
        if like_v >= 0:
            lanes.append([link, names[like_v], "~"])
            sentences.append(
                f"{names[u]} links to {names[like_v]}, which is similar to {names[v]}."
            )
        caption = " ".join(
            [
                *sentences,
                _in_words(sum(len(path) > 2 for path in found), count, graph.weights is not None),
            ]
        )
        drawn.append(Picture(names[u], names[v], lanes, caption))
    return drawn


def _in_words(shown: int, count: int, weighted: bool) -> str:
    if not count:
        return "No path of two or three links joins them."
    if shown == count:
        return "No other path of two or three links joins them."
    return (
        f"These are {shown} of {count:,} paths of two or three links: the strongest, which run "
        f"{'along heavy links and ' * weighted}through nodes with few links."
    )


def _marks(graph: Graph, steps: list[tuple[int, int]]) -> dict[tuple[int, int], str]:
    """How each step is drawn: as an arrow if its link goes one way only."""
    pairs = np.array(steps, np.int64).reshape(-1, 2)
    forward, backward = graph.pairs.is_link(pairs), graph.pairs.is_link(pairs[:, ::-1])
    marks = np.select([forward == backward, forward], ["-", ">"], "<")
    return dict(zip(steps, marks.tolist(), strict=True))


def _short_paths(graph: Graph, pairs: np.ndarray) -> list[list[list[int]]]:
    """For each pair, paths as their nodes. If directed, the first may be the reverse link."""
    links = graph.adjacency if graph.weights is None else graph.matrix(graph.weights)
    middles = _strongest(links.indptr, links.indices, links.data, pairs.astype(np.int64, "C"))
    paths = []
    for (u, v), turned, found in zip(
        pairs.tolist(),
        graph.directed & graph.pairs.is_link(pairs[:, ::-1]),
        middles.tolist(),
        strict=True,
    ):
        shared = [[u, w, v] for w, _ in found[0] if w >= 0]
        longer = [[u, w, x, v] for w, x in found[1] if w >= 0]
        longer = longer[: LANES - min(len(shared), SHARED_FIRST)]
        paths.append([[u, v]] * int(turned) + shared[: LANES - len(longer)] + longer)
    return paths


@kernel()
def _strongest(
    indptr: np.ndarray, indices: np.ndarray, weights: np.ndarray, pairs: np.ndarray
) -> np.ndarray:
    """For each pair, the middle nodes of its LANES strongest paths of two links, and of three.

    A path's strength is the product of its links' weights over that of its middle nodes' degrees.
    """
    found = np.full((len(pairs), 2, LANES, 2), -1)
    degrees, to_end = indptr[1:] - indptr[:-1], np.zeros(len(indptr) - 1)
    strengths = np.zeros((2, LANES))
    for row in range(len(pairs)):
        u, v = pairs[row, 0], pairs[row, 1]
        strengths[:] = 0
        for i in range(indptr[v], indptr[v + 1]):
            to_end[indices[i]] = weights[i] / degrees[indices[i]] * (indices[i] != u)
        for i in range(indptr[u], indptr[u + 1]):
            w = indices[i]
            _keep(strengths[0], found[row, 0], weights[i] * to_end[w], w, w)
            start = weights[i] / degrees[w] * (w != v)
            for j in range(indptr[w], indptr[w + 1]):
                strength = start * weights[j] * to_end[indices[j]]
                if strength > strengths[1, -1]:
                    _keep(strengths[1], found[row, 1], strength, w, indices[j])
        for i in range(indptr[v], indptr[v + 1]):
            to_end[indices[i]] = 0
    return found


@kernel()
def _keep(strengths: np.ndarray, middles: np.ndarray, strength: float, w: int, x: int) -> None:
    """Put a path in its place among those that are sorted by strength, unless it is weaker."""
    for at in range(LANES - 1, -1, -1):
        if strength <= strengths[at]:
            return
        if at + 1 < LANES:
            strengths[at + 1] = strengths[at]
            middles[at + 1, 0], middles[at + 1, 1] = middles[at, 0], middles[at, 1]
        strengths[at], middles[at, 0], middles[at, 1] = strength, w, x
