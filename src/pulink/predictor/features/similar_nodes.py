"""What the nodes' similarity says: like nodes may link, and tend to link to the same partners."""

import numpy as np
from scipy import sparse

from pulink.graph.graph import Graph
from pulink.predictor.features.block import Block, Columns, both_ways, of_both_ends
from pulink.predictor.features.connectivity import smoothed
from pulink.predictor.features.nearest import strongest
from pulink.predictor.features.products import inverse, row_products, scaled, weighted_paths
from pulink.predictor.features.similarity import (
    has_node_data,
    nearest_nodes,
    node_similarities,
    pair_similarity,
)
from pulink.threads import Threads

SMOOTHING = (1, 3)  # steps along the links
JOINT_SMOOTHING, JOINT_RANK = (3, 8), 64  # and along A + K
CLOSEST = 10
VOTES = {"broad": 2, "narrow": 8}  # the power of the similarity by which a vote counts


class Similarities(Block):
    """For each kind of node data: its similarity S, between the nodes and their surroundings."""

    suits = staticmethod(has_node_data)

    def __init__(self, graph: Graph, rng: np.random.Generator) -> None:
        links, self._kinds = graph.adjacency, node_similarities(graph)
        mean = scaled(links, inverse(graph.degrees))
        self._around = [mean @ kind.vectors for kind in self._kinds]
        joined = _joined(graph)
        self._smoothed = [
            [
                *smoothed(links, kind.vectors, SMOOTHING),
                *smoothed(joined, kind.vectors[:, :JOINT_RANK], JOINT_SMOOTHING),
            ]
            for kind in self._kinds
        ]

    def columns(self, pairs: np.ndarray, threads: Threads) -> Columns:
        def product(left: np.ndarray, right: np.ndarray) -> np.ndarray:
            return row_products(left, right, pairs, threads)[0]

        columns = {}
        for kind, around, stages in zip(self._kinds, self._around, self._smoothed, strict=True):
            name, own = kind.name, kind.vectors
            columns[name] = kind.of(pairs, threads)
            columns[f"{name}_cosine"] = product(own, own)  # of S's leading components
            # The mean of S between one node and the other's neighbours.
            columns |= both_ways(
                f"{name}_to_neighbours", product(own, around), product(around, own)
            )
            for stage, vectors in enumerate(stages):
                columns[f"{name}_smoothed_cosine_{stage}"] = product(vectors, vectors)
        return columns


class SimilarNodes(Block):
    """The links of each node's most similar nodes. K holds those similarities, over all kinds."""

    suits = staticmethod(has_node_data)

    def __init__(self, graph: Graph, rng: np.random.Generator) -> None:
        self._graph, self._nearest = graph, nearest_nodes(graph)
        linked = scaled(self._nearest, columns=graph.degrees > 0)
        self._voters = {name: _shares(linked, power) for name, power in VOTES.items()}
        joined = _joined(graph)
        scale = inverse(np.sqrt(joined.sum(axis=1)))
        self._joined = scaled(joined, scale, scale)
        self._of_nodes = {
            "usual_similarity": strongest(self._nearest, CLOSEST).sum(axis=1) / CLOSEST,
            "voters_degree": self._voters["broad"] @ graph.degrees,
        }

    def columns(self, pairs: np.ndarray, threads: Threads) -> Columns:
        links, both = self._graph.adjacency, (pairs, pairs[:, ::-1])
        columns = of_both_ends(self._of_nodes, pairs)
        usual = np.sqrt(columns["usual_similarity_u"] * columns["usual_similarity_v"])
        columns["relative_similarity"] = pair_similarity(self._graph, pairs, threads) * inverse(
            usual
        )
        # Normalised paths through A + K.
        paths = weighted_paths(self._joined, self._joined, self._joined, pairs, threads)
        columns |= {"joint_two_steps": paths.two, "joint_three_steps": paths.three}
        # The largest K between one node and a neighbour of the other.
        itself = sparse.eye_array(links.shape[0], format="csr")
        near = (weighted_paths(itself, links, self._nearest, p, threads).best for p in both[::-1])
        columns |= both_ways("best_neighbour", *near)
        for name, voters in self._voters.items():
            # K A: how many of u's nearest link to v. K A K': how many link to v's nearest.
            forth, back = (weighted_paths(voters, links, voters, p, threads) for p in both)
            columns |= both_ways(f"{name}_vote", forth.two, back.two)
            columns[f"{name}_mutual_vote"] = forth.three
        return columns


def _joined(graph: Graph) -> sparse.csr_array:
    """A + K, for each node's CLOSEST."""
    closest = strongest(nearest_nodes(graph), CLOSEST)
    return graph.adjacency + (closest + closest.T) / 2


def _shares(similarities: sparse.csr_array, power: int) -> sparse.csr_array:
    """Rows that sum to 1, in proportion to a power of the similarities."""
    relative = scaled(similarities, inverse(similarities.max(axis=1).toarray()))
    relative.data = relative.data.clip(0.01) ** power * (relative.data > 0)
    return scaled(relative, inverse(relative.sum(axis=1)))
