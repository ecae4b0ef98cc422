"""Which pairs of nodes may link. A pair is open if it may, and nobody has said if it does."""

from functools import cached_property

import numpy as np

from pulink.errors import InputError


class Pairs:
    """The pairs of one graph. Methods take and give (m, 2) arrays of node numbers."""

    def __init__(
        self, n: int, n_left: int | None, directed: bool, links: np.ndarray, non_links: np.ndarray
    ) -> None:
        self._n, self._n_left, self._directed = n, n_left, directed
        self._links, self._non_links = self._checked(links), self._checked(non_links)

    @cached_property
    def sides(self) -> list[tuple[np.ndarray, np.ndarray]]:
        """The nodes of each side, each with the nodes that they may link to."""
        sides = np.split(np.arange(self._n), [] if self._n_left is None else [self._n_left])
        return list(zip(sides, sides[::-1], strict=True))

    @property
    def n_open(self) -> int:
        return int(self._row_starts[-1]) - len(self._links) - len(self._non_links)

    def with_links_open(self) -> "Pairs":
        non_links = np.column_stack(np.divmod(self._non_links, self._n))
        return Pairs(self._n, self._n_left, self._directed, non_links[:0], non_links)

    def canonical(self, pairs: np.ndarray) -> np.ndarray:
        """Each pair as `Graph.edges` would hold it: lower node first, unless order matters."""
        u, v = pairs.T
        return pairs if self._directed else np.column_stack([np.minimum(u, v), np.maximum(u, v)])

    def keys(self, pairs: np.ndarray) -> np.ndarray:
        """A number for each pair, which rises in the order of `Graph.edges`."""
        u, v = self.canonical(pairs).T
        return u.astype(np.int64) * self._n + v

    def distinct(self, pairs: np.ndarray) -> np.ndarray:
        """The pairs in canonical form and order, each once."""
        keys = np.sort(self.keys(pairs))
        return np.column_stack(np.divmod(keys[np.diff(keys, prepend=-1) > 0], self._n))

    def may_link(self, pairs: np.ndarray) -> np.ndarray:
        u, v = pairs.T
        return u != v if self._n_left is None else (u < self._n_left) != (v < self._n_left)

    def is_link(self, pairs: np.ndarray) -> np.ndarray:
        return find(self.keys(pairs), self._links) >= 0

    def is_non_link(self, pairs: np.ndarray) -> np.ndarray:
        return find(self.keys(pairs), self._non_links) >= 0

    def is_among(self, pairs: np.ndarray, others: np.ndarray) -> np.ndarray:
        return find(self.keys(pairs), np.sort(self.keys(others))) >= 0

    def is_open(self, pairs: np.ndarray) -> np.ndarray:
        return self.may_link(pairs) & (find(self.keys(pairs), self._settled) < 0)

    def open_from(self, nodes: np.ndarray, end: int = 0) -> np.ndarray:
        """Every open pair that starts with one of `nodes`, or with `end=1` ends with one."""
        columns = [np.repeat(nodes, self._n), np.tile(range(self._n), len(nodes))]
        pairs = np.column_stack(columns[::-1] if end else columns)
        return pairs[self.is_open(pairs)]

    def all_open(self) -> np.ndarray:
        """Every open pair, in canonical form and order."""
        return self._nth_open(np.arange(self.n_open))

    def sample(self, count: int, rng: np.random.Generator) -> np.ndarray:
        """`count` distinct open pairs in order, or all of them if there are fewer."""
        chosen = rng.choice(self.n_open, min(count, self.n_open), replace=False, shuffle=False)
        return self._nth_open(np.sort(chosen))

    def _checked(self, pairs: np.ndarray) -> np.ndarray:
        n = self._n
        if pairs.shape[1:] != (2,) or pairs.min(initial=0) < 0 or pairs.max(initial=-1) >= n:
            raise InputError(f"edges must be rows of two node numbers from 0 to {n - 1}")
        keys, turned = self.keys(pairs), not self._directed and (pairs[:, 0] > pairs[:, 1]).any()
        if turned or (np.diff(keys) <= 0).any() or not self.may_link(pairs).all():
            raise InputError(
                "edges must be distinct and sorted, with the lower node first unless directed, "
                "and join two nodes that may link; `read_graph` makes them so"
            )
        return keys

    @cached_property
    def _settled(self) -> np.ndarray:
        if not len(self._non_links):
            return self._links
        return np.sort(np.concatenate([self._links, self._non_links]))

    @cached_property
    def _first_partners(self) -> np.ndarray:
        """Row u holds n less this many pairs. Unless directed, its first is (u, this)."""
        if self._n_left is not None:
            return np.full(self._n_left, self._n_left)
        return np.ones(self._n, np.int64) if self._directed else np.arange(1, self._n + 1)

    @cached_property
    def _row_starts(self) -> np.ndarray:
        """Pairs are numbered row by row. This is each row's first number, then the total."""
        return np.concatenate([[0], np.cumsum(self._n - self._first_partners)])

    @cached_property
    def _open_before_settled(self) -> np.ndarray:
        u, v = np.divmod(self._settled, self._n)
        return self._row_starts[u] + v + (v < u) - self._first_partners[u] - np.arange(len(u))

    def _nth_open(self, nth: np.ndarray) -> np.ndarray:
        numbers = nth + np.searchsorted(self._open_before_settled, nth, side="right")
        u = np.searchsorted(self._row_starts, numbers, side="right") - 1
        v = numbers - self._row_starts[u] + self._first_partners[u]
        return np.column_stack([u, v - (v <= u)])  # a directed row skips its own node


def find(keys: np.ndarray, among: np.ndarray) -> np.ndarray:
    """Each key's place in the sorted array `among`, or -1."""
    if not len(among):
        return np.full(len(keys), -1)
    places = np.searchsorted(among, keys).clip(max=len(among) - 1)
    return np.where(among[places] == keys, places, -1)
