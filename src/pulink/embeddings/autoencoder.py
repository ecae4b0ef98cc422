"""SDNE's network, trained by hand-written back-propagation.

Nearly all the work is in the two layers as wide as the graph. They are cut into blocks of nodes,
and each block takes its Adam step while it is still in the cache, so no full gradient is stored.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

import numpy as np
import torch
from scipy import sparse
from torch import Tensor
from torch.nn import functional
from torch.optim.adam import adam  # the Adam class would spend a second importing a compiler

from pulink.errors import InputError

SLOPE = 0.2  # of the leaky ReLU
BLOCK_NODES = 1024


@contextmanager
def running_on(device: str) -> Iterator[None]:
    """One thread keeps sums in one order on any core count; denormal numbers would slow it."""
    if device == "cuda" and not torch.cuda.is_available():
        raise InputError("SDNE's device is 'cuda', but torch finds no CUDA device. Use 'cpu'.")
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    try:
        with torch.inference_mode():
            yield
    finally:
        torch.set_flush_denormal(False)
        torch.set_num_threads(threads)


class Parameter:
    """A tensor with its Adam state."""

    def __init__(self, value: Tensor, learning_rate: float, weight_decay: float) -> None:
        self.value = value
        self._adam = partial(
            adam,
            params=[value],
            exp_avgs=[torch.zeros_like(value)],
            exp_avg_sqs=[torch.zeros_like(value)],
            max_exp_avg_sqs=[],
            state_steps=[value.new_zeros(())],
            lr=learning_rate,
            weight_decay=weight_decay,
            beta1=0.9,
            beta2=0.999,
            eps=1e-8,
            amsgrad=False,
            maximize=False,
            fused=True,
        )

    def descend(self, gradient: Tensor) -> None:
        self._adam(grads=[gradient])


class Dense:
    """A fully connected layer; `weight` has a row for each output."""

    def __init__(self, weight: Parameter, bias: Parameter) -> None:
        self.weight, self.bias = weight, bias

    def forward(self, inputs: Tensor) -> Tensor:
        return functional.leaky_relu_(_linear(inputs, self.weight.value, self.bias.value), SLOPE)

    def learn(self, inputs: Tensor, outputs: Tensor, gradient: Tensor) -> Tensor:
        """Take a step along the outputs' gradient, and return the inputs' gradient."""
        gradient = _through_activation(gradient, outputs)
        upstream = _linear(gradient, self.weight.value.T)
        self.weight.descend(_linear(gradient.T, inputs.T))
        self.bias.descend(gradient.sum(0))
        return upstream


class Autoencoder:
    """Layers of n, hidden, dimension, hidden and n units over rows of the adjacency matrix."""

    def __init__(
        self,
        n_nodes: int,
        hidden: int,
        dimension: int,
        *,
        learning_rate: float,
        weight_penalty: float,
        rng: np.random.Generator,
        device: str,
    ) -> None:
        self.tensor: Callable[[np.ndarray], Tensor] = partial(torch.as_tensor, device=device)

        def xavier(rows: int, columns: int) -> Tensor:
            uniform = self.tensor(rng.random((rows, columns), np.float32))
            return uniform.mul_(2).sub_(1).mul_(math.sqrt(6 / (rows + columns)))

        def weight(value: Tensor) -> Parameter:
            return Parameter(value, learning_rate, 2 * weight_penalty)

        def bias(size: int) -> Parameter:
            return Parameter(torch.zeros(size, device=device), learning_rate, 0.0)

        def dense(value: Tensor) -> Dense:
            return Dense(weight(value), bias(len(value)))

        self.blocks = [slice(at, at + BLOCK_NODES) for at in range(0, n_nodes, BLOCK_NODES)]
        self.input_weight, self.input_bias = xavier(n_nodes, hidden), bias(hidden)
        self.input_blocks = [weight(self.input_weight[block]) for block in self.blocks]
        self.encoder = dense(xavier(dimension, hidden))
        self.decoder = dense(xavier(hidden, dimension))
        output_weight = xavier(n_nodes, hidden)
        self.output_blocks = [dense(output_weight[block]) for block in self.blocks]

    def encode(self, rows: sparse.csr_array) -> tuple[Tensor, Tensor]:
        """The first hidden layer and the embedding of some adjacency rows."""
        sums = self._sum_rows(self.input_weight, rows.indices, rows.indptr)
        first = functional.leaky_relu_(sums.add_(self.input_bias.value), SLOPE)
        return first, self.encoder.forward(first)

    def learn(self, nodes: np.ndarray, rows: sparse.csr_array, alpha: float, beta: float) -> None:
        """Take one step on the loss of a batch: `nodes` and their adjacency `rows`."""
        first, codes = self.encode(rows)
        last = self.decoder.forward(codes)

        links = self.tensor(rows.toarray())
        gradient = torch.zeros_like(last)
        for block, layer in zip(self.blocks, self.output_blocks, strict=True):
            rebuilt, target = layer.forward(last), links[:, block]
            second_order = (rebuilt - target).mul_(target.mul(2 * beta**2 - 2).add_(2))
            gradient += layer.learn(last, rebuilt, second_order)
        gradient = self.decoder.learn(codes, last, gradient)

        within = links[:, self.tensor(nodes)]
        gradient.add_(within.sum(1, keepdim=True) * codes - within @ codes, alpha=4 * alpha)
        gradient = _through_activation(self.encoder.learn(first, codes, gradient), first)

        self.input_bias.descend(gradient.sum(0))
        columns = rows.tocsc()
        for block, weight in zip(self.blocks, self.input_blocks, strict=True):
            bounds = columns.indptr[block.start : block.stop + 1]
            weight.descend(self._sum_rows(gradient, columns.indices, bounds))

    def _sum_rows(self, table: Tensor, indices: np.ndarray, bounds: np.ndarray) -> Tensor:
        """A 0/1 sparse matrix, given by its indices and row bounds, times `table`."""
        members = self.tensor(indices[bounds[0] : bounds[-1]])
        starts = self.tensor(bounds[:-1] - bounds[0])
        return functional.embedding_bag(members, table, starts, mode="sum")


def _linear(inputs: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    """`inputs @ weight.T + bias`. On AMD processors oneDNN is twice as fast as torch's default."""
    if inputs.is_cpu and torch.backends.mkldnn.is_available():
        return torch.ops.mkldnn._linear_pointwise(inputs, weight, bias, "none", [], "")
    return functional.linear(inputs, weight, bias)


def _through_activation(gradient: Tensor, outputs: Tensor) -> Tensor:
    """Carry a gradient back through the leaky ReLU that gave `outputs`."""
    return torch.ops.aten.leaky_relu_backward(gradient, outputs, SLOPE, True)
