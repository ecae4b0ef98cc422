"""Skip-gram with negative sampling: the trainer behind DeepWalk, node2vec and LINE."""

from collections.abc import Iterable

import numpy as np

from pulink.kernels import kernel, random_below, random_stream

NOISE_POWER = 0.75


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
    vectors = (rng.random((len(degrees), dimension), np.float32) - 0.5) / dimension
    vectors[degrees == 0] = 0
    if not degrees.any():
        return vectors
    contexts = vectors if tied else np.zeros_like(vectors)
    noise, stream = noise_table(degrees), random_stream(int(rng.integers(2**63)))
    rate = float(learning_rate)
    for pairs, share in batches:
        fall = learning_rate * share
        descend(vectors, contexts, pairs, noise, negatives, rate, fall / len(pairs), stream)
        rate -= fall
    return vectors


def noise_table(degrees: np.ndarray) -> np.ndarray:
    """Nodes, each repeated in proportion to its degree to the power 3/4."""
    cumulative = np.cumsum(degrees**NOISE_POWER)
    size = max(2**14, 16 * len(degrees))
    points = (np.arange(size) + 0.5) * (cumulative[-1] / size)
    return np.searchsorted(cumulative, points).astype(np.int32)


@kernel(fastmath={"reassoc", "contract"})  # lets the dot products use vector instructions
def descend(
    vectors: np.ndarray,
    contexts: np.ndarray,
    pairs: np.ndarray,
    noise: np.ndarray,
    negatives: int,
    rate: float,
    fall: float,
    stream: np.ndarray,
) -> None:
    """One gradient step for each pair, lowering `rate` by `fall` each time.

    Successive pairs with the same context share their negatives, which then stay in the cache.
    """
    dimension = vectors.shape[1]
    targets = np.zeros(1 + negatives, np.uint32)  # the context, then the negatives
    pulls = np.empty(1 + negatives, np.float32)
    before = np.empty(dimension, np.float32)
    for index in range(len(pairs)):
        node, context = np.uint32(pairs[index, 0]), np.uint32(pairs[index, 1])
        if index == 0 or context != targets[0]:
            targets[0] = context
            for k in range(1, len(targets)):
                targets[k] = noise[random_below(stream, len(noise))]
        for j in range(dimension):
            before[j] = vectors[node, j]
        for k in range(len(targets)):
            target, score = targets[k], np.float32(0)
            for j in range(dimension):
                score += before[j] * contexts[target, j]
            pulls[k] = score
        step = np.float32(rate - fall * index)
        for k in range(len(targets)):
            pulls[k] = step * (np.float32(k == 0) - _sigmoid(pulls[k]))
        for k in range(len(targets)):
            target, pull = targets[k], pulls[k]
            if k > 0 and target in (context, node):
                continue
            for j in range(dimension):
                old = contexts[target, j]
                contexts[target, j] = old + pull * before[j]
                vectors[node, j] += pull * old


@kernel(forceinline=True)
def _sigmoid(score: np.float32) -> np.float32:
    return np.float32(1) / (np.float32(1) + np.exp(-score))
