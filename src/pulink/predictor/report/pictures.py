"""The few paths between a pair's nodes that the report draws to say why it is listed."""

from itertools import pairwise

import numpy as np

from pulink.graph.graph import Graph
from pulink.kernels import kernel
from pulink.predictor.ranking.evidence import shown_names, stand_ins
from pulink.reporting.page.render import Picture

LANES = 5  # for paths of two and three links
SHARED_FIRST = 3  # so many lanes go to shared neighbours before any goes to a longer path


def pictures(graph: Graph, pairs: np.ndarray) -> list[Picture]:
    """For each pair: paths through the least-linked nodes, and similar nodes that have the link."""
    names, alike = shown_names(graph), stand_ins(graph, pairs)
    paths = [_short_paths(graph, u, v) for u, v in pairs.tolist()]
    marks = _marks(graph, [step for found in paths for path in found for step in pairwise(path)])
    link = ">" if graph.directed else "-"

    def lane(path: list[int]) -> list[str]:
        return [part for u, v in pairwise(path) for part in (names[u], marks[u, v])][1:]

    drawn = []
    for (u, v), found, (like_u, like_v) in zip(pairs, paths, alike.T, strict=True):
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
        caption = " ".join([*sentences, _in_words(found, names)])
        drawn.append(Picture(names[u], names[v], lanes, caption))
    return drawn


def _in_words(paths: list[list[int]], names: np.ndarray) -> str:
    if shared := [names[path[1]] for path in paths if len(path) == 3]:
        return f"Shared neighbours include {', '.join(shared)}."
    if any(len(path) == 4 for path in paths):
        return "Paths of three links join them."
    return "No path of two or three links joins them."


def _marks(graph: Graph, steps: list[tuple[int, int]]) -> dict[tuple[int, int], str]:
    """How each step is drawn: as an arrow if its link goes one way only."""
    pairs = np.array(steps, np.int64).reshape(-1, 2)
    forward, backward = graph.pairs.is_link(pairs), graph.pairs.is_link(pairs[:, ::-1])
    marks = np.select([forward == backward, forward], ["-", ">"], "<")
    return dict(zip(steps, marks.tolist(), strict=True))


def _short_paths(graph: Graph, u: int, v: int) -> list[list[int]]:
    """Each path as its nodes from u to v. If directed, the first may be the reverse link."""
    indptr, indices = graph.adjacency.indptr, graph.adjacency.indices
    mine, theirs = indices[indptr[u] : indptr[u + 1]], indices[indptr[v] : indptr[v + 1]]
    near = np.zeros(graph.n_nodes, bool)
    near[theirs] = True
    reverse, near[u] = [[u, v]] if near[u] else [], False
    mine = mine[np.argsort(graph.degrees[mine], kind="stable")]
    shared = mine[near[mine]][:LANES].tolist()
    longer = _bridges(indptr, indices, mine[mine != v], near)
    longer = longer[: LANES - min(len(shared), SHARED_FIRST)].tolist()
    middles = [*([w] for w in shared[: LANES - len(longer)]), *longer]
    return reverse + [[u, *middle, v] for middle in middles]


@kernel()
def _bridges(
    indptr: np.ndarray, indices: np.ndarray, starts: np.ndarray, is_end: np.ndarray
) -> np.ndarray:
    """Up to LANES links, each from one of `starts`, in order, to its least-linked end."""
    found, count = np.empty((LANES, 2), np.int64), 0
    for w in starts:
        best, least = -1, len(is_end)
        for x in indices[indptr[w] : indptr[w + 1]]:
            if is_end[x] and indptr[x + 1] - indptr[x] < least:
                best, least = x, indptr[x + 1] - indptr[x]
        if best >= 0:
            found[count, 0], found[count, 1] = w, best
            count += 1
            if count == LANES:
                break
    return found[:count]
