"""The pieces of mini-batch gradient descent with momentum, compiled."""

from collections.abc import Iterator

import numpy as np

from pulink.kernels import kernel, random_below, random_stream


def epochs(count: int, n_batches: int, seed: int) -> Iterator[list[np.ndarray]]:
    """Endless fresh divisions of `count` ratings into batches of equal size."""
    stream = random_stream(seed)
    bounds = np.arange(n_batches + 1) * count // n_batches
    hands = np.arange(n_batches, dtype=np.min_scalar_type(n_batches)).repeat(np.diff(bounds))
    while True:
        yield np.split(_deal(hands, bounds[:-1].copy(), stream), bounds[1:-1])


@kernel()
def _deal(hands: np.ndarray, cursors: np.ndarray, stream: np.ndarray) -> np.ndarray:
    """Shuffle `hands`, the batch of each rating, and list each batch's ratings from its cursor.

    Within a batch they keep their order, which changes no sum and reads memory forwards.
    """
    for last in range(len(hands) - 1, 0, -1):
        other = random_below(stream, last + 1)
        hands[last], hands[other] = hands[other], hands[last]
    order = np.empty(len(hands), np.uint32)
    for rating, batch in enumerate(hands):
        order[cursors[batch]] = rating
        cursors[batch] += 1
    return order


@kernel(fastmath={"contract"})
def batch_gradient(
    factors: np.ndarray,
    cells: np.ndarray,
    targets: np.ndarray,
    weights: np.ndarray,
    batch: np.ndarray,
    penalty: float,
) -> tuple[np.ndarray, np.ndarray, float]:
    """The loss's gradient, a bound on its curvature along each row, and the mean squared error.

    A rating's loss is weight * error**2 + penalty / 2 * (|user|**2 + |item|**2).
    """
    n_rows, rank = factors.shape
    gradient = np.zeros_like(factors)
    curvature = np.zeros(n_rows, np.float32)
    decay, squares = np.float32(penalty), 0.0
    for rating in batch:
        user, item = cells[rating, 0], cells[rating, 1]
        error = targets[rating]
        user_norm = item_norm = np.float32(0)
        for k in range(rank):
            error -= factors[user, k] * factors[item, k]
            user_norm += factors[user, k] * factors[user, k]
            item_norm += factors[item, k] * factors[item, k]
        weight = np.float32(2) * weights[rating]
        pull = weight * error
        squares += error * error
        for k in range(rank):
            user_value, item_value = factors[user, k], factors[item, k]
            gradient[user, k] += decay * user_value - pull * item_value
            gradient[item, k] += decay * item_value - pull * user_value
        curvature[user] += weight * item_norm + abs(pull) + decay
        curvature[item] += weight * user_norm + abs(pull) + decay
    return gradient, curvature, squares / len(batch)


@kernel()
def descend(
    factors: np.ndarray,
    velocity: np.ndarray,
    gradient: np.ndarray,
    steps: np.ndarray,
    momentum: float,
) -> None:
    """Move each row by its velocity, after adding its step down the gradient."""
    kept = np.float32(momentum)
    for row in range(len(factors)):
        for k in range(factors.shape[1]):
            velocity[row, k] = kept * velocity[row, k] + steps[row] * gradient[row, k]
            factors[row, k] -= velocity[row, k]
