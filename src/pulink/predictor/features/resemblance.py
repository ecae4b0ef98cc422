"""What the nodes' resemblance says about a pair, for each kind of node data.

Similar nodes may link to each other, and they tend to link to the same partners. S is a
`Likeness`, and K is S for each node's nearest few only.
"""

import numpy as np
from scipy import sparse

from pulink.graph.graph import Graph
from pulink.predictor.features.block import Block, Columns, both_ways, of_both_ends
from pulink.predictor.features.connectivity import smoothed
from pulink.predictor.features.products import inverse, row_products, scaled, weighted_paths
from pulink.predictor.features.similarity import CLOSEST, Likeness, has_node_data, likenesses
from pulink.threads import Threads

SMOOTHING = (1, 3, 8)


class Resemblance(Block):
    suits = staticmethod(has_node_data)

    def __init__(self, graph: Graph, rng: np.random.Generator) -> None:
        self._kinds = {likeness.name: _Kind(graph, likeness) for likeness in likenesses(graph)}

    def columns(self, pairs: np.ndarray, threads: Threads) -> Columns:
        return {
            f"{kind}.{name}": values
            for kind, block in self._kinds.items()
            for name, values in block.columns(pairs, threads).items()
        }


class _Kind:
    def __init__(self, graph: Graph, likeness: Likeness) -> None:
        links, self._likeness = graph.adjacency, likeness
        self._links, self._self = links, sparse.eye_array(graph.n_nodes, format="csr")
        self._usual = likeness.closest.sum(axis=1) / CLOSEST
        self._vectors = likeness.vectors
        self._around = scaled(links, inverse(graph.degrees)) @ likeness.vectors
        self._smoothed = list(smoothed(links, likeness.vectors, SMOOTHING))
        linked = scaled(likeness.nearest, columns=graph.degrees > 0)
        self._voters = {"broad": _shares(linked, 2), "narrow": _shares(linked, 8)}
        joined = links + (likeness.closest + likeness.closest.T) / 2
        scale = inverse(np.sqrt(joined.sum(axis=1)))
        self._joined = scaled(joined, scale, scale)
        self._popularity = self._voters["broad"] @ graph.degrees

    def columns(self, pairs: np.ndarray, threads: Threads) -> Columns:
        def product(left: np.ndarray, right: np.ndarray) -> np.ndarray:
            return row_products(left, right, pairs, threads)[0]

        columns = of_both_ends({"usual": self._usual, "peers_degree": self._popularity}, pairs)
        similarity, links = self._likeness.of(pairs, threads), self._links
        diffusion = weighted_paths(self._joined, self._joined, self._joined, pairs, threads)
        columns |= {
            "similarity": similarity,
            # S over its mean among each node's CLOSEST
            "relative_similarity": similarity
            * inverse(np.sqrt(columns["usual_u"] * columns["usual_v"])),
            "cosine": product(self._vectors, self._vectors),  # of S's leading components
            # The mean of S between one node and the other's neighbours, and between both's.
            **both_ways(
                "to_neighbours",
                product(self._vectors, self._around),
                product(self._around, self._vectors),
            ),
            # Normalised paths through A + K.
            "joint_two_steps": diffusion.two,
            "joint_three_steps": diffusion.three,
        }
        for steps, vectors in zip(SMOOTHING, self._smoothed, strict=True):
            columns[f"smoothed_cosine_{steps}"] = product(vectors, vectors)
        both = (pairs, pairs[:, ::-1])
        # The largest S between a node and one of the other's neighbours, if it is in K.
        near = (weighted_paths(self._self, self._likeness.nearest, links, p, threads) for p in both)
        columns |= both_ways("best_neighbour", *(paths.best for paths in near))
        for name, voters in self._voters.items():
            # K A: how many of u's nearest link to v. K A K': how many link to v's nearest.
            forth, back = (weighted_paths(voters, links, voters, p, threads) for p in both)
            columns |= both_ways(f"{name}_vote", forth.two, back.two)
            columns[f"{name}_mutual_vote"] = forth.three
        return columns


def _shares(similarities: sparse.csr_array, power: int) -> sparse.csr_array:
    """Rows that sum to 1, in proportion to a power of the similarities."""
    relative = scaled(similarities, inverse(similarities.max(axis=1).toarray()))
    relative.data = relative.data.clip(0.01) ** power * (relative.data > 0)
    return scaled(relative, inverse(relative.sum(axis=1)))
