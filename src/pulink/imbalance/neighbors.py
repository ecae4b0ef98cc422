"""Exact nearest neighbours from a k-d tree whose leaves are scanned with vector instructions.

scipy's tree leaves the order of ties open, and takes over twice as long in ten dimensions.
"""

import numpy as np

from pulink.kernels import kernel

LEAF_SIZE = 128


def nearest_neighbors(points: np.ndarray, k: int) -> np.ndarray:
    """Each point's `k` nearest others by Euclidean distance, nearest first, ties by index."""
    points = np.ascontiguousarray(points, float)
    order, bounds, boxes = _build_tree(points)
    leaves = np.full((len(bounds) - 1, points.shape[1], LEAF_SIZE), np.inf)
    for leaf, members in zip(leaves, np.split(order, bounds[1:-1]), strict=True):
        leaf[:, : len(members)] = points[members].T
    return _search(points, order, bounds, boxes, leaves, k)


def _build_tree(points: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The points leaf after leaf, where each leaf starts, and the (low, high) box of each node.

    Node i has the children 2i + 1 and 2i + 2, and all leaves are equally deep.
    """
    groups, boxes = [np.arange(len(points))], []
    while True:
        columns = [points[group].T.copy() for group in groups]
        boxes += [(part.min(axis=1), part.max(axis=1)) for part in columns]
        sizes = list(map(len, groups))
        if max(sizes) <= LEAF_SIZE:
            return np.concatenate(groups), np.cumsum([0, *sizes]), np.array(boxes)
        halves = []
        for group, part in zip(groups, columns, strict=True):
            middle = len(group) // 2
            ranked = group[part[part.var(axis=1).argmax()].argpartition(middle)]
            halves += [ranked[:middle], ranked[middle:]]
        groups = halves


@kernel()
def _search(
    points: np.ndarray,
    order: np.ndarray,
    bounds: np.ndarray,
    boxes: np.ndarray,
    leaves: np.ndarray,
    k: int,
) -> np.ndarray:
    first_leaf = len(leaves) - 1
    found = np.full((len(points), k), len(points), np.int32)
    best, distances = np.empty(k), np.empty(LEAF_SIZE)
    nodes, gaps = np.empty(64, np.int64), np.empty(64)  # a stack; no tree is deeper
    for query in order:  # points of one leaf visit the same leaves, which stay in the cache
        point, nearest = points[query], found[query]
        best[:] = np.inf
        nodes[0], gaps[0], pending = 0, 0.0, 1
        while pending:
            pending -= 1
            node = nodes[pending]
            if gaps[pending] > best[k - 1]:
                continue
            if node < first_leaf:
                near, far = 2 * node + 1, 2 * node + 2
                near_gap, far_gap = _gap(point, boxes, near), _gap(point, boxes, far)
                if far_gap < near_gap:
                    near, far, near_gap, far_gap = far, near, far_gap, near_gap
                nodes[pending], gaps[pending] = far, far_gap
                nodes[pending + 1], gaps[pending + 1] = near, near_gap
                pending += 2
                continue
            leaf = node - first_leaf
            if _scan(point, leaves, leaf, distances, best[k - 1]):
                start = bounds[leaf]
                for slot in range(bounds[leaf + 1] - start):
                    if distances[slot] <= best[k - 1] and order[start + slot] != query:
                        _insert(best, nearest, distances[slot], order[start + slot])
    return found


@kernel(forceinline=True)
def _gap(point: np.ndarray, boxes: np.ndarray, node: int) -> float:
    """The squared distance from a point to a node's box."""
    total = 0.0
    for axis in range(len(point)):
        nearest = min(max(point[axis], boxes[node, 0, axis]), boxes[node, 1, axis])
        total += (point[axis] - nearest) ** 2
    return total


@kernel(forceinline=True)
def _scan(
    point: np.ndarray, leaves: np.ndarray, leaf: int, distances: np.ndarray, reach: float
) -> int:
    """Fill in the squared distances to a leaf's points, and count those within `reach`."""
    for slot in range(len(distances)):
        distances[slot] = 0
    for axis in range(len(point)):
        value = point[axis]
        for slot in range(len(distances)):
            distances[slot] += (value - leaves[leaf, axis, slot]) ** 2
    within = 0
    for slot in range(len(distances)):
        within += distances[slot] <= reach
    return within


@kernel(forceinline=True)
def _insert(best: np.ndarray, nearest: np.ndarray, distance: float, index: int) -> None:
    """Put a point in its place among the nearest so far, if it has one."""
    at = len(best) - 1
    if distance == best[at] and index > nearest[at]:
        return
    while at and (
        distance < best[at - 1] or (distance == best[at - 1] and index < nearest[at - 1])
    ):
        best[at], nearest[at] = best[at - 1], nearest[at - 1]
        at -= 1
    best[at], nearest[at] = distance, index
