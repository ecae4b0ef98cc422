"""Density clusters from natural neighbours, which need no radius and no neighbour count."""

import math
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from pulink.imbalance.neighbors import nearest_neighbors
from pulink.kernels import kernel

NOISE = -1
FIRST_SEARCH = 3.6  # times the fourth root of the points: most eigenvalues lie below that


class Clusters(NamedTuple):
    """Each point's cluster (from 0, or -1 for noise), whether it is a core, and the eigenvalue."""

    labels: np.ndarray
    core: np.ndarray
    eigenvalue: int


def natural_neighbors(points: np.ndarray) -> np.ndarray:
    """Each point's s nearest others, where s is the natural eigenvalue.

    That is the first rank at which every point is some other's neighbour, or no further one is.
    """
    chosen = np.zeros(len(points), bool)
    neighbors = np.empty((len(points), 0), np.int32)
    first = math.ceil(FIRST_SEARCH * len(points) ** 0.25)
    for rank in range(len(points) - 1):
        if rank == neighbors.shape[1]:
            neighbors = nearest_neighbors(points, min(2 * rank or first, len(points) - 1))
        stalled = chosen[neighbors[:, rank]].all()
        chosen[neighbors[:, rank]] = True
        if stalled or chosen.all():
            return neighbors[:, : rank + 1].copy()
    return neighbors


def find_clusters(points: np.ndarray) -> Clusters:
    """Cluster distinct points.

    A core is a neighbour of at least s points. Cores that are each other's neighbours share a
    cluster. Any other point joins the nearest core of which that is true, or else is noise.
    """
    neighbors = natural_neighbors(points)
    count, eigenvalue = neighbors.shape
    core = np.bincount(neighbors.ravel(), minlength=count) >= eigenvalue
    sources, ranks = np.nonzero(_is_mutual(neighbors) & core[neighbors])
    targets = neighbors[sources, ranks]

    from_core = core[sources]
    links = sparse.csr_array(
        (np.ones(from_core.sum(), bool), (sources[from_core], targets[from_core])), (count, count)
    )
    components = connected_components(links, directed=False)[1]
    labels = np.full(count, NOISE)
    labels[core] = np.unique(components[core], return_inverse=True)[1]
    joiners, nearest = np.unique(sources[~from_core], return_index=True)
    labels[joiners] = labels[targets[~from_core][nearest]]
    return Clusters(labels, core, eigenvalue)


@kernel()
def _is_mutual(neighbors: np.ndarray) -> np.ndarray:
    mutual = np.zeros(neighbors.shape, np.bool_)
    for point in range(len(neighbors)):
        for rank, other in enumerate(neighbors[point]):
            matches = 0
            for back in range(neighbors.shape[1]):
                matches += neighbors[other, back] == point
            mutual[point, rank] = matches > 0
    return mutual
