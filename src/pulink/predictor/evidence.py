"""Plain facts about a pair, which let a reader check why it ranks where it does."""

import numpy as np
import pandas as pd

from pulink.graph.graph import Graph
from pulink.kernels import kernel


def evidence(graph: Graph, pairs: np.ndarray) -> pd.DataFrame:
    """For unlinked pairs: their paths of two and three edges, a shared neighbour, and degrees."""
    links, order = graph.adjacency, np.argsort(pairs[:, 0], kind="stable")
    shared, paths, via = _paths(links.indptr, links.indices, pairs.astype(np.int64, "C"), order)
    return pd.DataFrame(
        {
            "shared_neighbours": shared,
            "via": pd.array(np.where(via < 0, None, graph.ids[via]), "string"),
            "paths_of_three": paths,
            "source_degree": graph.degrees[pairs[:, 0]],
            "target_degree": graph.degrees[pairs[:, 1]],
        }
    )


@kernel()
def _paths(
    indptr: np.ndarray, indices: np.ndarray, pairs: np.ndarray, order: np.ndarray
) -> np.ndarray:
    """Rows of path counts, and of the shared neighbour of lowest degree, or -1."""
    degrees = indptr[1:] - indptr[:-1]
    found = np.zeros((3, len(pairs)), np.int64)
    two_steps, adjacent = np.zeros(len(degrees), np.int64), np.zeros(len(degrees), np.int64)

    def mark(u: int, sign: int) -> None:
        for w in indices[indptr[u] : indptr[u + 1]]:
            adjacent[w] += sign
            for x in indices[indptr[w] : indptr[w + 1]]:
                two_steps[x] += sign

    marked = -1
    for row in order:
        u, v, via = pairs[row, 0], pairs[row, 1], -1
        if u != marked:
            if marked >= 0:
                mark(marked, -1)
            mark(u, 1)
            marked = u
        for x in indices[indptr[v] : indptr[v + 1]]:
            found[1, row] += two_steps[x]
            if adjacent[x] and (via < 0 or degrees[x] < degrees[via]):
                via = x
        found[0, row], found[2, row] = two_steps[v], via
    return found
