"""What the two nodes' neighbourhoods say about a pair.

Each node u walks its surroundings once. A partner v then only sums over its own neighbours.
Below, cos(u, x) is Salton's cosine of two neighbourhoods, shrunk for small ones.
"""

import numpy as np

from pulink.graph.graph import Graph
from pulink.graph.grouping import group
from pulink.kernels import kernel
from pulink.predictor.features import walks
from pulink.predictor.features.block import Block, Columns, both_ways, of_both_ends
from pulink.predictor.features.products import HUB, inverse
from pulink.predictor.features.walks import ADJACENT, ALLOCATED, COMMON, DIFFUSED, SCALE, SHARE
from pulink.threads import Threads, in_parts

# Sums over the neighbours x of v, as u sees them. The first three are the same from either end.
SUMS = (
    "common_neighbours",  # A[u, x]
    "resource_allocation",  # A[u, x] / k(x)
    "paths_of_three",  # A[u, w] A[w, x] / (k(w) k(x)), over w too
    "cohesion",  # A[u, x] cos(u, x)
    "cosine",  # cos(u, x)
    "broad_vote",  # cos(u, x)^4, as a share of its sum over all x: collaborative filtering
    "narrow_vote",  # the same with the power 16, so that only u's nearest few count
    "diffusion",  # the chance that a short random walk from u takes the step from x to v
    "best_cosine",  # the largest cos(u, x), not a sum
)
OF_NODES = (
    "clustering",  # the share of the pairs in N(u) that are linked
    "nearest_cosine",  # the largest cos(u, x)
    "near_twins",  # the sum of (cos(u, x) / nearest_cosine)^16
    "two_step_reach",  # how many nodes share a neighbour with u
)


class Neighbourhoods(Block):
    def __init__(self, graph: Graph, rng: np.random.Generator) -> None:
        self._links, self._degrees = graph.adjacency, graph.degrees.astype(np.float32)
        self._neighbour_degrees = self._links @ self._degrees * inverse(self._degrees)

    def columns(self, pairs: np.ndarray, threads: Threads) -> Columns:
        forth, back, of_nodes = self._sums(pairs, threads)
        ends = of_both_ends(
            of_nodes | {"degree": self._degrees, "neighbour_degree": self._neighbour_degrees}, pairs
        )
        ku, kv = ends["degree_u"], ends["degree_v"]
        per_u, per_v = inverse(ku), inverse(kv)
        common, allocation, three = (np.where(ku >= kv, forth[n], back[n]) for n in SUMS[:3])
        return ends | {
            "degree_product": ku * kv,
            "common_neighbours": common,
            "common_share_u": common * per_u,
            "common_share_v": common * per_v,
            "resource_allocation": allocation,
            "relative_allocation": allocation * np.sqrt(per_u * per_v),
            "paths_of_three": three,
            "relative_paths_of_three": three * per_u * per_v,
            "cohesion": (forth["cohesion"] + back["cohesion"]) * inverse(common),
            "mean_cosine_u": forth["cosine"] * per_v,
            "mean_cosine_v": back["cosine"] * per_u,
            "best_cosine_u": forth["best_cosine"],
            "best_cosine_v": back["best_cosine"],
            "diffusion": forth["diffusion"] * ku + back["diffusion"] * kv,
            "relative_diffusion": forth["diffusion"] * per_v + back["diffusion"] * per_u,
            **both_ways("broad_vote", forth["broad_vote"], back["broad_vote"]),
            **both_ways("narrow_vote", forth["narrow_vote"], back["narrow_vote"]),
        }

    def _sums(self, pairs: np.ndarray, threads: Threads) -> tuple[Columns, Columns, Columns]:
        """SUMS as u sees v and as v sees u, and OF_NODES for the nodes in `pairs`."""
        n, ends = len(self._degrees), pairs.ravel()
        starts, order = group(ends, n)
        sums = np.empty((len(ends), len(SUMS)), np.float32)
        of_nodes = np.zeros((len(OF_NODES), n), np.float32)
        arguments = (self._links.indptr, self._links.indices, starts, order, ends, sums, of_nodes)
        parts = in_parts(np.flatnonzero(np.diff(starts)))
        threads.map(lambda part: _gather(part, *arguments), parts, "Walking")
        forth, back = (dict(zip(SUMS, sums[end::2].T, strict=True)) for end in (0, 1))
        return forth, back, dict(zip(OF_NODES, of_nodes, strict=True))


@kernel()
def _gather(
    sources: np.ndarray,
    indptr: np.ndarray,
    indices: np.ndarray,
    starts: np.ndarray,
    order: np.ndarray,
    ends: np.ndarray,
    sums: np.ndarray,
    of_nodes: np.ndarray,
) -> None:
    table, flow, room, trail = walks.scratch(indptr)
    for u in sources:
        adjacent, scale = indices[indptr[u] : indptr[u + 1]], table[u, SCALE]
        near = walks.two_steps(indptr, indices, u, table, room)
        visited = walks.diffuse(indptr, indices, u, table, flow, trail)
        nearest, broad, narrow, reach, triangles = 1e-9, 1e-30, 1e-150, 0, 0.0
        for x in near:
            cosine = np.float64(table[x, COMMON] * table[x, SCALE])
            nearest, broad, narrow = max(nearest, cosine), broad + cosine**4, narrow + cosine**16
            reach += 1 if cosine > 0 else 0
        for x in adjacent:
            triangles += table[x, COMMON]
        of_nodes[0, u] = triangles / max(len(adjacent) * (len(adjacent) - 1), 1)
        of_nodes[1, u], of_nodes[2, u], of_nodes[3, u] = (
            nearest * scale,
            narrow / nearest**16,
            reach,
        )

        for slot in order[starts[u] : starts[u + 1]]:
            first, last = indptr[ends[slot ^ 1]], indptr[ends[slot ^ 1] + 1]
            # A hub's neighbours are sampled; the pair's other direction stays exact.
            stride = max(1, (last - first) // max(len(adjacent), HUB))
            a = b = c = d = e = h = best = np.float32(0)  # named sums stay in registers
            f = g = 0.0
            for edge in range(first, last, stride):
                x = np.uint32(indices[np.uint32(edge)])
                linked, share = table[x, ADJACENT], table[x, SHARE]
                cos = table[x, COMMON] * table[x, SCALE]
                fourth = np.float64(cos * cos) ** 2
                a, b, c = a + linked, b + linked * share, c + table[x, ALLOCATED] * share
                d, e, f, g = d + linked * cos, e + cos, f + fourth, g + fourth**4
                h, best = h + table[x, DIFFUSED], max(best, cos)
            d, e, votes = d * scale, e * scale, (np.float32(f / broad), np.float32(g / narrow))
            for column, total in enumerate((a, b, c, d, e, votes[0], votes[1], h)):
                sums[slot, column] = total * stride if total > 1e-30 else 0  # none subnormal
            sums[slot, 8] = best * scale
        walks.clear(table, near, visited, adjacent)
