"""What the two nodes' neighbourhoods say about a pair.

Each node u walks its surroundings once. A partner v then only sums over its own neighbours.
Below, cos(u, x) is Salton's cosine of two neighbourhoods, shrunk for small ones.
"""

from typing import Any, NamedTuple

import numpy as np

from pulink.graph.graph import Graph
from pulink.graph.grouping import group
from pulink.kernels import kernel
from pulink.predictor.features import walks
from pulink.predictor.features.block import Block, Columns, both_ways, of_both_ends
from pulink.predictor.features.products import HUB, inverse
from pulink.predictor.features.walks import ADJACENT, ALLOCATED, COMMON, DIFFUSED, SCALE, SHARE
from pulink.threads import Threads, in_parts


class Sums(NamedTuple):
    """Sums over the neighbours x of v, as u sees them. The first three are the same from v."""

    common_neighbours: Any  # A[u, x]
    resource_allocation: Any  # A[u, x] / k(x)
    paths_of_three: Any  # A[u, w] A[w, x] / (k(w) k(x)), over w too
    cohesion: Any  # A[u, x] cos(u, x)
    cosine: Any  # cos(u, x)
    broad_vote: Any  # cos(u, x)^4, as a share of its sum over all x: collaborative filtering
    narrow_vote: Any  # the same with the power 16, so that only u's nearest few count
    diffusion: Any  # the chance that a short random walk from u takes the step from x to v
    best_cosine: Any  # the largest cos(u, x), not a sum


class OfNodes(NamedTuple):
    clustering: Any  # the share of the pairs in N(u) that are linked
    nearest_cosine: Any  # the largest cos(u, x)
    near_twins: Any  # the sum of (cos(u, x) / nearest_cosine)^16
    two_step_reach: Any  # how many nodes share a neighbour with u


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
        common, allocation, three = (np.where(ku >= kv, forth[n], back[n]) for n in range(3))
        return ends | {
            "degree_product": ku * kv,
            "common_neighbours": common,
            "common_share_u": common * per_u,
            "common_share_v": common * per_v,
            "resource_allocation": allocation,
            "relative_allocation": allocation * np.sqrt(per_u * per_v),
            "paths_of_three": three,
            "relative_paths_of_three": three * per_u * per_v,
            "cohesion": (forth.cohesion + back.cohesion) * inverse(common),
            "mean_cosine_u": forth.cosine * per_v,
            "mean_cosine_v": back.cosine * per_u,
            "best_cosine_u": forth.best_cosine,
            "best_cosine_v": back.best_cosine,
            "diffusion": forth.diffusion * ku + back.diffusion * kv,
            "relative_diffusion": forth.diffusion * per_v + back.diffusion * per_u,
            **both_ways("broad_vote", forth.broad_vote, back.broad_vote),
            **both_ways("narrow_vote", forth.narrow_vote, back.narrow_vote),
        }

    def _sums(self, pairs: np.ndarray, threads: Threads) -> tuple[Sums, Sums, Columns]:
        """The sums as u sees v and as v sees u, and `OfNodes` for the nodes in `pairs`."""
        n, ends = len(self._degrees), pairs.ravel()
        starts, order = group(ends, n)
        sums = np.empty((len(ends), len(Sums._fields)), np.float32)
        of_nodes = np.zeros((len(OfNodes._fields), n), np.float32)
        arguments = (self._links.indptr, self._links.indices, starts, order, ends, sums, of_nodes)
        parts = in_parts(np.flatnonzero(np.diff(starts)))
        threads.map(lambda part: _gather(part, *arguments), parts, "Walking")
        forth, back = (Sums(*sums[end::2].T) for end in (0, 1))
        return forth, back, OfNodes(*of_nodes)._asdict()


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
            alike = np.float64(table[x, COMMON] * table[x, SCALE])
            nearest, broad, narrow = max(nearest, alike), broad + alike**4, narrow + alike**16
            reach += 1 if alike > 0 else 0
        for x in adjacent:
            triangles += table[x, COMMON]
        own = OfNodes(
            clustering=triangles / max(len(adjacent) * (len(adjacent) - 1), 1),
            nearest_cosine=nearest * scale,
            near_twins=narrow / nearest**16,
            two_step_reach=float(reach),
        )
        for row, value in enumerate(own):
            of_nodes[row, u] = value

        for slot in order[starts[u] : starts[u + 1]]:
            first, last = indptr[ends[slot ^ 1]], indptr[ends[slot ^ 1] + 1]
            # A hub's neighbours are sampled; the pair's other direction stays exact.
            stride = max(1, (last - first) // max(len(adjacent), HUB))
            common = allocation = three = cohesion = cosine = diffusion = best = np.float32(0)
            broad_vote = narrow_vote = 0.0
            for edge in range(first, last, stride):
                x = np.uint32(indices[np.uint32(edge)])
                linked, share = table[x, ADJACENT], table[x, SHARE]
                cos = table[x, COMMON] * table[x, SCALE]
                fourth = np.float64(cos * cos) ** 2
                common += linked
                allocation += linked * share
                three += table[x, ALLOCATED] * share
                cohesion += linked * cos
                cosine += cos
                broad_vote += fourth
                narrow_vote += fourth**4
                diffusion += table[x, DIFFUSED]
                best = max(best, cos)
            totals = Sums(
                common_neighbours=common,
                resource_allocation=allocation,
                paths_of_three=three,
                cohesion=cohesion * scale,
                cosine=cosine * scale,
                broad_vote=np.float32(broad_vote / broad),
                narrow_vote=np.float32(narrow_vote / narrow),
                diffusion=diffusion,
                best_cosine=best * scale,
            )
            for column, total in enumerate(totals):
                sums[slot, column] = total * stride if total > 1e-30 else 0  # none subnormal
            sums[slot, -1] = totals.best_cosine  # a sample's maximum needs no scaling up
        walks.clear(table, near, visited, adjacent)
