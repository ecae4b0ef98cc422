"""The measured peer: a graph neural network built from PyTorch Geometric's layers."""

from copy import deepcopy
from dataclasses import dataclass

import numpy as np
import torch
from scipy import sparse
from torch import nn
from torch.nn import functional
from torch_geometric.nn import APPNP, MLP

from pulink.evaluation.holdouts import hide_edges, hide_share
from pulink.evaluation.metrics import Ranking
from pulink.graph.graph import Graph

OWN_VALIDATION = 0.05  # the share of the edges that is set aside where a protocol gives none
VALIDATION_NON_EDGES = 2000
CHECK_EVERY = 10  # steps
PAIRS_AT_ONCE = 100_000
LENGTH = 1.8  # of each node's vector before it is propagated


@dataclass(kw_only=True)
class GNN:
    """A normalised graph auto-encoder (Ahn and Kim, 2021) with a common-neighbour decoder.

    A node's input is its words and its rows of similarities, or else a vector of its own. A pair
    is scored from its two nodes' vectors and the sum of its common neighbours', as in NCN (Wang
    and others, 2024). Each step hides a batch of edges from the encoder, and learns them against
    as many random pairs. Training keeps the weights with the best average precision on the
    validation links, and stops `patience` steps after them.
    """

    width: int = 128
    hops: int = 2
    dropout: float = 0.5
    learning_rate: float = 0.003
    batch_share: float = 0.25
    batch_size: int = 1024
    steps: int = 2000
    patience: int = 100
    random_state: int = 0

    def fit(self, graph: Graph, validation: np.ndarray | None = None) -> None:
        rng = np.random.default_rng(self.random_state)
        torch.manual_seed(self.random_state)
        self._graph = training = graph
        if validation is None or not len(validation):
            training, validation = hide_share(graph, max(OWN_VALIDATION, 1 / len(graph.edges)), rng)
        others = graph.pairs.sample(VALIDATION_NON_EDGES, rng)
        others = others[~np.isin(graph.pairs.keys(others), graph.pairs.keys(validation))]
        checked = np.concatenate([validation, others])
        linked = np.arange(len(checked)) < len(validation)

        self._network = _Network(_inputs(graph), self.width, self.hops, self.dropout)
        optimiser = torch.optim.Adam(self._network.parameters(), self.learning_rate, fused=True)
        self.validation_precision_, self.best_step_ = -1.0, 0
        for step in range(1, self.steps + 1):
            self._learn(training, optimiser, rng)
            if step % CHECK_EVERY and step < self.steps:
                continue
            precision = Ranking(linked, self._score(training, checked)).average_precision()
            if precision > self.validation_precision_:
                self.validation_precision_, self.best_step_ = precision, step
                best = deepcopy(self._network.state_dict())
            elif step - self.best_step_ >= self.patience:
                break
        self._network.load_state_dict(best)

    def score_pairs(self, pairs: np.ndarray) -> np.ndarray:
        return self._score(self._graph, pairs)

    def _learn(self, graph: Graph, optimiser: torch.optim.Adam, rng: np.random.Generator) -> None:
        m = len(graph.edges)
        size = min(self.batch_size, int(np.ceil(self.batch_share * m)))
        rest, links = hide_edges(graph, rng.choice(m, size, replace=False))
        pairs = np.concatenate([links, graph.pairs.sample(size, rng)])
        self._network.train()
        logits = self._network.decode(self._network.encode(rest), rest, pairs)
        labels = (torch.arange(len(pairs)) < size).float()
        optimiser.zero_grad()
        functional.binary_cross_entropy_with_logits(logits, labels).backward()
        optimiser.step()

    @torch.no_grad()
    def _score(self, graph: Graph, pairs: np.ndarray) -> np.ndarray:
        vectors = self._network.eval().encode(graph)
        parts = np.array_split(pairs, 1 + len(pairs) // PAIRS_AT_ONCE)
        return torch.cat([self._network.decode(vectors, graph, part) for part in parts]).numpy()


class _Network(nn.Module):
    def __init__(self, inputs: sparse.csr_array, width: int, hops: int, dropout: float) -> None:
        super().__init__()
        self.inputs, self.dropout = inputs, dropout
        self.projection = nn.Parameter(torch.randn(inputs.shape[1], width) / width**0.5)
        self.propagation = APPNP(K=hops, alpha=0.0)
        self.decoder = MLP([2 * width + 3, width // 2, 1], norm=None)

    def encode(self, graph: Graph) -> torch.Tensor:
        inputs = self.inputs.copy()
        inputs.data = functional.dropout(
            torch.tensor(inputs.data), self.dropout, self.training
        ).numpy()
        vectors = LENGTH * functional.normalize(_weighted_sums(inputs, self.projection))
        links = torch.from_numpy(np.array(graph.adjacency.nonzero(), np.int64))
        return self.propagation(vectors, links)

    def decode(self, vectors: torch.Tensor, graph: Graph, pairs: np.ndarray) -> torch.Tensor:
        u, v = pairs.T
        common = graph.adjacency[u] * graph.adjacency[v]
        counts = np.column_stack([np.sort(graph.degrees[pairs]), np.diff(common.indptr)])
        product = vectors[u] * vectors[v]
        parts = [product, _weighted_sums(common, vectors), torch.tensor(np.log1p(counts)).float()]
        return product.sum(dim=1) + self.decoder(torch.cat(parts, dim=1))[:, 0]


def _weighted_sums(matrix: sparse.csr_array, rows: torch.Tensor) -> torch.Tensor:
    """`matrix @ rows`, with a gradient for `rows`."""
    columns, starts = (torch.tensor(a, dtype=torch.long) for a in (matrix.indices, matrix.indptr))
    weights = torch.tensor(matrix.data)
    return functional.embedding_bag(
        columns, rows, starts[:-1], mode="sum", per_sample_weights=weights
    )


def _inputs(graph: Graph) -> sparse.csr_array:
    """A row for each node: its sparse attributes and its similarities, or else its own column."""
    own = sparse.eye_array(graph.n_nodes)
    blocks = [a.values for a in graph.attributes if sparse.issparse(a.values)]
    blocks += [similarity.values + own for similarity in graph.similarities]
    return sparse.csr_array(sparse.hstack(blocks or [own]), dtype=np.float32)
