"""Generated networks, the same on every run."""

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.preprocessing import normalize

from pulink.graph.graph import Graph
from pulink.kernels import kernel, random_below, random_stream, random_unit

COMMUNITY = 50
TRIANGLE_CHANCE = 0.5
DELAY = 0.1  # a link's mean, as a share of the time that the network takes to grow
SMOOTHINGS = 3


def communities(n_nodes: int, n_edges: int) -> Graph:
    """A network with hubs, in which most edges stay within a community of 50 nodes."""
    rng = np.random.default_rng(0)
    weights = rng.lognormal(size=n_nodes)
    u, far = rng.choice(n_nodes, (2, 2 * n_edges), p=weights / weights.sum())
    near = u - u % COMMUNITY + rng.integers(COMMUNITY, size=len(u))
    v = np.where(rng.random(len(u)) < 0.8, near, far)
    codes = np.unique((np.minimum(u, v) * n_nodes + np.maximum(u, v))[u != v])
    chosen = np.sort(rng.choice(codes, n_edges, replace=False))
    return Graph(np.arange(n_nodes), np.column_stack(np.divmod(chosen, n_nodes)))


def grown(n_nodes: int, edges_each: int) -> np.ndarray:
    """The edges of Holme and Kim's model, which networkx takes too long to grow at these sizes."""
    return _grow(n_nodes, edges_each, random_stream(0)).reshape(-1, 2)


@kernel()
def _grow(n_nodes: int, edges_each: int, stream: np.ndarray) -> np.ndarray:
    """Each new node links to one drawn by degree, or else to a neighbour of the last such."""
    ends = np.empty(2 * edges_each * (n_nodes - edges_each), np.int64)
    neighbours = [[node] for node in range(n_nodes)]  # a node's own entry is drawn in vain
    last_suitor, filled, anchor = np.full(n_nodes, -1), 0, 0
    for node in range(edges_each, n_nodes):
        last_suitor[node], earlier = node, filled
        while filled < earlier + 2 * edges_each:
            if earlier == 0:
                other = filled // 2
            elif filled > earlier and random_unit(stream) < TRIANGLE_CHANCE:
                other = neighbours[anchor][random_below(stream, len(neighbours[anchor]))]
            else:
                other = anchor = ends[random_below(stream, earlier)]
            if last_suitor[other] != node:
                last_suitor[other] = node
                neighbours[node].append(other)
                neighbours[other].append(node)
                ends[filled], ends[filled + 1] = node, other
                filled += 2
    return ends


def annotated(n_nodes: int, edges_each: int) -> tuple[np.ndarray, pd.DataFrame]:
    """Rows of source, target and time, and a node table, which all tell about the links.

    A link leads from the younger node, some while after its birth. Neighbours have like measures.
    """
    rng, edges = np.random.default_rng(0), grown(n_nodes, edges_each)
    times = edges[:, 0] + rng.exponential(DELAY * n_nodes, len(edges)).astype(int)
    links = sparse.csr_array((np.ones(len(edges)), edges.T), (n_nodes, n_nodes))
    links, measures = normalize(links + links.T, "l1"), rng.normal(size=(n_nodes, 8))
    for _ in range(SMOOTHINGS):
        measures += links @ measures
    table = pd.DataFrame(measures.round(3)).add_prefix("measure_")
    table["kind"] = np.array(list("abcdefgh"))[measures.argmax(axis=1)]
    return np.column_stack([edges, times]), table.rename_axis("id")
