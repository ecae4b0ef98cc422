"""Skip-gram with negative sampling: the trainer behind DeepWalk, node2vec and LINE."""

from collections.abc import Iterable

import numpy as np

from pulink.kernels import kernel, random_below, random_stream
from pulink.lanes import LANES, load, multiply_add, repeat, store, total

NOISE_POWER = 0.75
GROUP = 16


def train_skipgram(
    batches: Iterable[tuple[np.ndarray, float]],
    degrees: np.ndarray,
    *,
    dimension: int,
    negatives: int,
    learning_rate: float,
    rng: np.random.Generator,
    tied: bool = False,
) -> np.ndarray:
    """Vectors that tell each (node, context) pair from `negatives` pairs with a random context.

    Each batch comes with its share of the training, over which the rate falls linearly to zero.
    With `tied`, a node's vector is its context vector too. Isolated nodes get zeros.
    """
    start = (rng.random((len(degrees), dimension), np.float32) - 0.5) / dimension
    start[degrees == 0] = 0
    if not degrees.any():
        return start
    vectors = padded(start)
    contexts = vectors if tied else padded(np.zeros_like(start))
    columns, slots = tuple(range(0, dimension, LANES)), tuple(range(1 + negatives))
    noise, stream = noise_table(degrees), random_stream(int(rng.integers(2**63)))
    rate = float(learning_rate)
    for pairs, share in batches:
        fall = learning_rate * share
        descend(vectors, contexts, pairs, noise, columns, slots, rate, fall / len(pairs), stream)
        rate -= fall
    return vectors[:, :dimension].copy()


def padded(matrix: np.ndarray) -> np.ndarray:
    """A copy whose rows are filled up with zeros to whole lanes, and start on cache lines."""
    rows, width = len(matrix), matrix.shape[1] + -matrix.shape[1] % LANES
    space = np.zeros(rows * width + LANES, np.float32)
    skip = -(space.ctypes.data // space.itemsize) % LANES
    copy = space[skip : skip + rows * width].reshape(rows, width)
    copy[:, : matrix.shape[1]] = matrix
    return copy


def noise_table(degrees: np.ndarray) -> np.ndarray:
    """Nodes, each repeated in proportion to its degree to the power 3/4."""
    cumulative = np.cumsum(degrees**NOISE_POWER)
    size = max(2**14, 16 * len(degrees))
    points = (np.arange(size) + 0.5) * (cumulative[-1] / size)
    return np.searchsorted(cumulative, points).astype(np.int32)


@kernel()
def descend(
    vectors: np.ndarray,
    contexts: np.ndarray,
    pairs: np.ndarray,
    noise: np.ndarray,
    columns: tuple[int, ...],
    slots: tuple[int, ...],
    rate: float,
    fall: float,
    stream: np.ndarray,
) -> None:
    """One gradient step for each pair, lowering `rate` by `fall` each time.

    A pair's context has slot 0 and its negatives the others. `slots` and `columns` are tuples so
    that their lengths are known when compiling. Successive pairs with the same context share their
    negatives. A group of pairs is scored before any is updated, so no pair waits for the last.
    """
    n_slots, width = len(slots), len(columns) * LANES
    drawn = np.full(n_slots, len(vectors), np.uint32)
    targets = np.empty((GROUP, n_slots), np.uint32)
    pulls = np.zeros((GROUP, n_slots), np.float32)
    labels = np.zeros((GROUP, n_slots), np.float32)
    labels[:, 0] = 1
    flat_pulls, flat_labels = pulls.reshape(-1), labels.reshape(-1)
    for first in range(0, len(pairs), GROUP):
        size = min(GROUP, len(pairs) - first)
        for i in range(size):
            node, context = np.uint32(pairs[first + i, 0]), np.uint32(pairs[first + i, 1])
            if context != drawn[0]:
                drawn[0] = context
                for k in range(1, n_slots):
                    drawn[k] = noise[random_below(stream, len(noise))]
            for k in range(n_slots):
                target = targets[i, k] = drawn[k]
                sums = repeat(0)
                for j in range(0, width, LANES):
                    sums = multiply_add(load(vectors, node, j), load(contexts, target, j), sums)
                no_negative = (k > 0) & ((target == context) | (target == node))
                pulls[i, k] = np.float32(-np.inf) if no_negative else total(sums)
        step = np.float32(rate - fall * first)
        for k in range(GROUP * n_slots):
            flat_pulls[k] = step * (flat_labels[k] - _sigmoid(flat_pulls[k]))
        for i in range(size):
            node = np.uint32(pairs[first + i, 0])
            for j in range(0, width, LANES):
                before = after = load(vectors, node, j)
                for k in range(n_slots):
                    target, pull = targets[i, k], repeat(pulls[i, k])
                    old = load(contexts, target, j)
                    store(contexts, target, j, multiply_add(pull, before, old))
                    after = multiply_add(pull, old, after)
                store(vectors, node, j, after)


@kernel(forceinline=True)
def _sigmoid(score: np.float32) -> np.float32:
    """Within 0.0003. exp(-x) is taken as (1 - x / 1024)^1024, which vector instructions can do."""
    one, limit = np.float32(1), np.float32(16)
    power = one - min(max(score, -limit), limit) * np.float32(1 / 1024)
    for _ in range(10):
        power *= power
    return one / (one + power)
