"""Views of the whole graph: low-rank reconstructions, long diffusions and ridge regression."""

import numpy as np
from scipy import linalg, sparse

from pulink.graph.graph import Graph
from pulink.kernels import kernel

RANKS = np.array([8, 24, 64, 128])
POWER_STEPS = 2
DIFFUSION_WIDTH = 32
DIFFUSION_STEPS = (6, 24)
RIDGES = ((2, 1.0), (4, 2.0), (2, 1.0))  # a power of the cosine, and a penalty
FLOOR = 0.01  # under similarities, whose powers would otherwise be slow subnormal numbers


def eigenpairs(graph: Graph, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Leading eigenvalues and eigenvectors of the regularised adjacency, by subspace iteration."""
    scale = sparse.diags_array((graph.degrees + graph.degrees.mean()) ** -0.5, dtype=np.float32)
    matrix = scale @ graph.adjacency @ scale
    rank = min(RANKS[-1], graph.n_nodes)
    basis = rng.standard_normal((graph.n_nodes, rank), np.float32)
    for _ in range(POWER_STEPS):
        basis = _orthonormal(matrix @ (matrix @ basis))
    values, rotation = linalg.eigh(basis.T @ (matrix @ basis))
    order = np.argsort(-np.abs(values), kind="stable")
    return values[order], basis @ rotation[:, order]


def _orthonormal(vectors: np.ndarray) -> np.ndarray:
    """A basis of the columns' span; directions that they lack become zero columns."""
    squares, rotation = linalg.eigh(vectors.T @ vectors)
    present = squares > 1e-6 * squares[-1]
    return vectors @ (rotation * (present / np.sqrt(np.where(present, squares, 1))))


def diffused_positions(graph: Graph, rng: np.random.Generator) -> np.ndarray:
    """Random vectors smoothed along the edges: unit rows for each of DIFFUSION_STEPS, abreast."""
    weights = (graph.degrees + 1).astype(np.float32)
    looped = graph.adjacency + sparse.eye_array(graph.n_nodes, dtype=np.float32)
    average = sparse.diags_array(1 / weights) @ looped
    positions = rng.standard_normal((graph.n_nodes, DIFFUSION_WIDTH), np.float32)
    stages = []
    for step in range(1, DIFFUSION_STEPS[-1] + 1):
        positions = average @ positions
        if step in DIFFUSION_STEPS:
            positions -= weights @ positions / weights.sum()
            stages.append(positions / (np.linalg.norm(positions, axis=1, keepdims=True) + 1e-20))
    return np.hstack(stages)


def ridge_reconstructions(graph: Graph) -> list[np.ndarray]:
    """Each node's row of the adjacency, predicted from the rows of the nodes like it.

    Likeness is first taken from the edges, then from each denoised prediction in turn.
    """
    rows = adjacency = graph.adjacency.toarray()
    predictions = []
    for sharpness, penalty in RIDGES:
        predictions.append(_left_out_ridge(_cosines(rows) ** sharpness, penalty, adjacency))
        denoised = predictions[-1] + predictions[-1].T
        typical = max(np.quantile(denoised[adjacency > 0], 0.7), FLOOR)
        rows = np.clip(denoised / typical, FLOOR**2, 1)
    return predictions


def _cosines(rows: np.ndarray) -> np.ndarray:
    """Cosine similarities, shrunk for short rows."""
    gram = rows @ rows.T
    lengths = np.sqrt(gram.diagonal() + 2)
    return np.maximum(gram / np.outer(lengths, lengths), FLOOR)


def _left_out_ridge(likeness: np.ndarray, penalty: float, targets: np.ndarray) -> np.ndarray:
    """Kernel ridge regression's prediction of each row of `targets` from all the other rows."""
    precision = linalg.inv(likeness + penalty * np.eye(len(likeness), dtype=np.float32))
    return targets - precision @ targets / precision.diagonal()[:, None]


@kernel(fastmath={"reassoc", "contract"})
def block_products(
    vectors: np.ndarray, weights: np.ndarray, stops: np.ndarray, pairs: np.ndarray
) -> np.ndarray:
    """For each block of columns, ending at its stop: the weighted product of each pair's rows."""
    products = np.empty((len(stops), len(pairs)), np.float32)
    for i in range(len(pairs)):
        u, v = np.uint32(pairs[i, 0]), np.uint32(pairs[i, 1])
        start = np.uint32(0)
        for block, stop in enumerate(stops):
            total = np.float32(0)
            for column in range(start, np.uint32(stop)):
                total += vectors[u, column] * vectors[v, column] * weights[column]
            products[block, i] = total
            start = np.uint32(stop)
    return products
