"""Data that was computed from the links, and so still knows the links that a test hides.

Such data is close to an exact function of a statistic of the links. True data is not, however well
it predicts them. What is a looser function, such as a community label, passes unrecognised.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import compress
from typing import NamedTuple

import numpy as np
from scipy import sparse

from pulink.graph.data import Attribute
from pulink.graph.graph import Graph
from pulink.graph.kinds import without
from pulink.graph.neighbours import neighbour_scores
from pulink.graph.related import Related
from pulink.graph.statistics import clustering

EXACT = 0.998  # the rank correlation from which data counts as a function of a statistic
FEWEST_VALUES = 20  # fewer could agree by chance
FEWEST_LEVELS = 5  # distinct values, under which data is coarse
MOST_VALUES = 20_000  # more are sampled
MOST_ROWS = 40  # of a similarity; a network with many links has fewer checked
MOST_ENDS = 50  # of an outside node that may stand for links
CENTRAL = 0.6  # a centrality's least rank correlation with the degree, and its largest scatter
WALK_STEPS, ONWARD = 20, 0.85  # of PageRank

Statistics = Iterable[tuple[str, np.ndarray]]  # each with its name in words


class Derived(NamedTuple):
    """Data that was set aside, and the statistic of the links that it follows."""

    kind: str  # as in `graph.kinds`
    name: str
    statistic: str

    def __str__(self) -> str:
        what, parts = {
            "weights": ("the weights", "the values"),
            "attributes": (f"the column {self.name!r}", "the values"),
            "similarities": (f"the similarity {self.name!r}", "the values"),
            "related": (f"the related network {self.name!r}", "its paths"),
        }[self.kind]
        return (
            f"Set aside {what} as computed from the links: {parts} follow {self.statistic}. Such "
            "data gives hidden links away in a test, and tells nothing new of the missing ones."
        )


def without_derived(graph: Graph) -> tuple[Graph, list[Derived]]:
    """The graph without the data that was computed from its links, and what that was."""
    links, found = _Links(graph), []
    similarities = []
    for similarity in graph.similarities:
        if statistic := links.behind_rows(similarity.values[links.sources].toarray()):
            found.append(Derived("similarities", similarity.name, statistic))
        else:
            similarities.append(similarity)
    attributes = []
    for attribute in graph.attributes:
        kept, statistic = links.behind_attribute(attribute)
        attributes += [kept] if kept else []
        found += [Derived("attributes", attribute.name, statistic)] if statistic else []
    if graph.weights is not None and (statistic := links.behind_weights(graph.weights)):
        found.append(Derived("weights", "weights", statistic))
        graph = without(graph, "weights")
    if graph.related and (behind := links.behind_relations(graph.related)):
        found += [Derived("related", name, statistic) for name, statistic in behind.items()]
        rest = tuple(one for one in graph.related.relations if one.name not in behind)
        graph = replace(graph, related=replace(graph.related, relations=rest) if rest else None)
    if not found:
        return graph, []
    return replace(graph, attributes=tuple(attributes), similarities=tuple(similarities)), found


def centred_ranks(values: np.ndarray) -> np.ndarray:
    """Ranks from -1 to 1; ties share one."""
    ordered = np.sort(values)
    return (ordered.searchsorted(values) + ordered.searchsorted(values, "right")) / len(values) - 1


class _Links:
    """The statistics of a graph's links. Each `behind_` method names the one that data follows."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._sides = [side for side, _ in graph.pairs.sides]
        self._derived_columns: list[tuple[str, np.ndarray]] = []

    @cached_property
    def sources(self) -> np.ndarray:
        """The nodes whose rows of a similarity are checked."""
        count = int(np.clip(2e6 // (len(self._graph.edges) + self._graph.n_nodes), 2, MOST_ROWS))
        linked = [side[self._graph.degrees[side] > 0] for side in self._sides]
        return np.concatenate([_some(nodes, count) for nodes in linked])

    def behind_rows(self, rows: np.ndarray) -> str | None:
        """For the `sources`' similarities to all nodes, on either side."""
        for side in self._sides:
            cells = np.zeros(rows.shape, bool)
            cells[np.ix_(np.isin(self.sources, side) & rows.any(axis=1), side)] = True
            cells[np.arange(len(rows)), self.sources] = False
            # A file may keep only each node's most similar ones, so those are tried alone too.
            for chosen in (cells, cells & (rows != 0)):
                at = _some(np.flatnonzero(chosen))
                statistics = ((name, values.flat[at]) for name, values in self._of_pairs)
                if statistic := _followed(rows.flat[at], statistics):
                    return statistic
        return None

    def behind_attribute(self, attribute: Attribute) -> tuple[Attribute | None, str | None]:
        """What is left of it, and the statistic behind the rest."""
        values = attribute.values
        if attribute.kind == "numbers":
            statistics = [self._behind_column(column) for column in values.T]
            if not any(statistics):
                return attribute, None
            kept = values[:, [not statistic for statistic in statistics]]
            rest = replace(attribute, values=kept) if kept.size else None
            return rest, next(filter(None, statistics))
        if attribute.kind == "vector":
            values = np.nan_to_num(values)
            statistic = self._behind_vectors(values)
        else:
            statistic = self._behind_categories(values)
        products = values[self.sources] @ values.T
        rows = products.toarray() if sparse.issparse(products) else products
        statistic = statistic or self.behind_rows(rows)
        return (None, statistic) if statistic else (attribute, None)

    def behind_relations(self, related: Related) -> dict[str, str]:
        """By name. A relation may be a similarity, or the links with other ids on one side."""
        n, sources, found = self._graph.n_nodes, self.sources, {}
        matrices = {one.name: one.links.maximum(one.links.T)[:n] for one in related.relations}
        shared = _shared_neighbours(self._graph.adjacency, sources)
        for name, matrix in matrices.items():
            outside = _shared_neighbours(matrix[:, n:].sign(), sources)
            cells = (outside + shared > 0) & outside.any(axis=1, keepdims=True)
            if statistic := self.behind_rows(matrix[sources][:, :n].toarray()):
                found[name] = statistic
            elif _nearly_all(np.sum(outside[cells] == shared[cells]), cells.sum()):
                found[name] = "the nodes' shared neighbours"
        return found | dict.fromkeys(self._restating(matrices), "the links themselves")

    def _restating(self, matrices: dict[str, sparse.csr_array]) -> Iterator[str]:
        """The relations whose outside nodes stand for links, as a paper does for its authors'."""
        n, pairs = self._graph.n_nodes, self._graph.pairs
        inward = sparse.hstack([matrix[:, n:].T for matrix in matrices.values()], format="csr")
        inward = sparse.diags_array(1.0 * (np.diff(inward.indptr) <= MOST_ENDS)) @ inward
        for name, matrix in matrices.items():
            sources = _some(np.flatnonzero(np.diff(matrix.indptr)), 10 * MOST_ROWS)
            reached = (matrix[sources][:, n:] @ inward).tocoo()
            second, ends = np.divmod(reached.col, n)
            joined = np.column_stack([sources[reached.row], ends])
            masks = pairs.is_link(joined) | pairs.is_link(joined[:, ::-1]), pairs.may_link(joined)
            counts = (np.bincount(second, mask, len(matrices)) for mask in masks)
            for other in compress(matrices, map(_nearly_all, *counts)):
                yield from (name, other)

    def behind_weights(self, weights: np.ndarray) -> str | None:
        graph = self._graph
        rows = _some(np.arange(len(weights)))
        if len(rows) < FEWEST_VALUES or not np.ptp(weights):
            return None
        ends, weight = graph.edges[rows], weights[rows]
        for nodes in (*graph.edges.T, graph.edges.ravel()):
            counts = np.bincount(nodes)
            totals = np.bincount(nodes, np.repeat(weights, len(nodes) // len(weights)))[counts > 0]
            if np.ptp(counts[counts > 0]) > 1 and totals.std() < 0.01 * totals.mean():
                return "a node's number of links, since each node's weights have the same sum"
        u, v = graph.degrees[ends].T.astype(float)
        if np.mean(np.minimum(abs(weight * u - 1), abs(weight * v - 1)) < 0.02) >= EXACT:
            return "a node's number of links"
        out, into = (np.bincount(graph.edges[:, end])[ends[:, end]] for end in (0, 1))
        degrees = [out, into, out * into, u * v, u + v, 1 / u + 1 / v, *np.sort([u, v], axis=0)]
        shared = neighbour_scores(graph, ends)
        common = shared["common_neighbours"]
        overlaps = [*shared.values(), common / np.sqrt(u * v), common / np.minimum(u, v)]
        return _followed(
            weight,
            [("the nodes' numbers of links", values) for values in degrees]
            + [("the nodes' shared neighbours", values) for values in overlaps],
        )

    def _behind_column(self, column: np.ndarray) -> str | None:
        for side, partners in self._graph.pairs.sides:
            nodes = _some(side[~np.isnan(column[side])])
            values, degrees = column[nodes], self._graph.degrees[nodes]
            statistic = _followed(values, ((name, of[nodes]) for name, of in self._of_nodes))
            if statistic or _is_centrality(values, degrees, len(partners)):
                statistic = statistic or "a node's number of links, closer than chance allows"
                self._derived_columns.append((statistic, column))
                return statistic
        return None

    def _behind_categories(self, values: sparse.csr_array) -> str | None:
        """Nodes with the same degree, or the same derived number, are in the same categories."""
        codes = values @ np.sqrt(np.arange(2, values.shape[1] + 2))
        for name, column in [self._of_nodes[0], *self._derived_columns]:
            for side in self._sides:
                nodes = np.random.default_rng(0).permutation(side[codes[side] > 0])
                nodes = nodes[np.argsort(column[nodes], kind="stable")]
                tied = np.diff(column[nodes]) == 0
                shares = np.unique(codes[nodes], return_counts=True)[1] / len(nodes)
                by_chance = tied.sum() * (1 - shares @ shares)
                if by_chance >= FEWEST_VALUES and not np.diff(codes[nodes])[tied].any():
                    return name
        return None

    def _behind_vectors(self, vectors: np.ndarray) -> str | None:
        """Two steps along the links only stretch an eigenvector, as of an SVD of the matrix."""
        links, degrees = self._graph.adjacency, np.maximum(self._graph.degrees, 1)[:, None]
        vectors = vectors[:, :8]
        for before, after in [(1, 1), (1, degrees), (np.sqrt(degrees), np.sqrt(degrees))]:
            moved = links @ (links @ (vectors / before) / (after * before)) / after
            lengths = np.linalg.norm(moved, axis=0) * np.linalg.norm(vectors, axis=0)
            if np.all(np.sum(moved * vectors, axis=0) > 0.9999 * lengths):
                return "the leading eigenvectors of the links' matrix"
        return None

    @cached_property
    def _matrices(self) -> list[sparse.csr_array]:
        """The matrices whose rows a user may have compared."""
        graph, shape = self._graph, self._graph.adjacency.shape
        found = [graph.adjacency]
        if graph.weights is not None:
            found.append(graph.matrix(graph.weights))
        if graph.directed:
            out = sparse.csr_array((np.ones(len(graph.edges)), graph.edges.T), shape)
            found += [out, out.T.tocsr()]
        return found

    @cached_property
    def _of_pairs(self) -> list[tuple[str, np.ndarray]]:
        """A row for each of the `sources`, and a column for each node."""
        found, sources = [], self.sources
        partners = np.concatenate([np.full(len(a), len(b)) for a, b in self._graph.pairs.sides])
        for matrix in self._matrices:
            shared, squares = (matrix[sources] @ matrix.T).toarray(), (matrix**2).sum(axis=1)
            distance = squares[sources, None] + squares - 2 * shared
            cosine = shared / np.sqrt(np.outer(squares[sources], squares) + 1e-30)
            found.append(("the distance between two nodes' rows of links", distance))
            means = matrix.sum(axis=1) / np.sqrt(partners)
            spreads = np.sqrt(np.abs(squares - means**2)) + 1e-6
            pearson = (shared - np.outer(means[sources], means)) / spreads / spreads[sources, None]
            overlaps = shared, shared > 0, cosine, pearson, shared / (distance + shared + 1e-30)
            found += [("the nodes' shared neighbours", values) for values in overlaps]
        return [*found, *self._walks()]

    def _walks(self) -> Iterator[tuple[str, np.ndarray]]:
        from scipy.sparse.csgraph import dijkstra

        links, degrees = self._graph.adjacency, np.maximum(self._graph.degrees, 1)
        hops = dijkstra(links, indices=self.sources, unweighted=True)
        yield "the links themselves", hops == 1
        yield "the length of the shortest path", hops
        rows = links[self.sources].toarray()
        for share in (1 / degrees, 1 / np.log(degrees + 1e-9 + (degrees == 1))):
            yield "the nodes' shared neighbours", rows * share @ links
        starts, katz = (hops == 0).T * 1.0, 0.5 / np.max(links @ degrees / degrees)
        yield "the walks between two nodes", _walked(links, starts, np.full(len(degrees), katz)).T
        pagerank = _walked(links, starts, ONWARD / degrees).T
        for values in (pagerank, pagerank + pagerank * degrees[self.sources, None] / degrees):
            yield "the walks between two nodes", values

    @cached_property
    def _of_nodes(self) -> list[tuple[str, np.ndarray]]:
        graph = self._graph
        links, degrees = graph.adjacency, graph.degrees
        share = clustering(graph) if graph.n_left is None else np.zeros(graph.n_nodes)
        found = [("a node's number of links", matrix.sum(axis=1)) for matrix in self._matrices]
        return [
            *found,
            ("a node's triangles", share),
            ("a node's triangles", np.rint(share * degrees * (degrees - 1))),
            ("its neighbours' numbers of links", links @ degrees),
            ("its neighbours' numbers of links", links @ degrees / np.maximum(degrees, 1)),
            (
                "PageRank",
                _walked(links, np.ones((len(share), 1)), ONWARD / np.maximum(degrees, 1))[:, 0],
            ),
        ]


def _followed(values: np.ndarray, statistics: Statistics) -> str | None:
    """The name of the first statistic of which `values` are a rising or a falling function.

    Rounding may have merged some values. But a few coarse ones, such as two tight communities
    give, must also tell the statistic in return.
    """
    counts = np.unique(values, return_counts=True)[1]
    if len(values) - counts.max(initial=0) < FEWEST_VALUES:
        return None
    ranks = centred_ranks(values)
    coarse = len(counts) < FEWEST_LEVELS or counts.max() > len(values) / 2
    for name, statistic in statistics:
        others = centred_ranks(statistic.astype(np.float32))  # so that equal fractions tie
        if abs(ranks @ others) >= EXACT * max(ranks @ ranks, coarse * others @ others):
            return name
    return None


def _shared_neighbours(links: sparse.csr_array, sources: np.ndarray) -> np.ndarray:
    """How many each source has with each other node."""
    counts = (links[sources] @ links.T).toarray()
    counts[np.arange(len(sources)), sources] = 0
    return counts


def _nearly_all(some: int, count: int) -> bool:
    return count >= FEWEST_VALUES and some >= EXACT * count


def _is_centrality(values: np.ndarray, degrees: np.ndarray, partners: int) -> bool:
    """Whether nodes with like values have more alike degrees than any true cause could give them.

    Links come by chance, so even nodes with the same chances differ in degree as binomial counts
    do. Only a number that has seen the links, such as betweenness, can do better.
    """
    ranks, others = centred_ranks(values), centred_ranks(degrees)
    if len(values) < FEWEST_VALUES or abs(ranks @ others) <= CENTRAL * others @ others:
        return False
    ordered = degrees[np.lexsort([np.random.default_rng(0).random(len(values)), values])]
    means = (ordered[1:] + ordered[:-1]) / 2
    variances = means * (1 - means / partners)
    scatter = np.mean(np.diff(ordered)[variances > 0] ** 2 / (2 * variances[variances > 0]))
    return scatter < min(CENTRAL, 1 - 3 * np.sqrt(3 / len(values)))  # three standard errors


def _walked(links: sparse.csr_array, starts: np.ndarray, onward: np.ndarray) -> np.ndarray:
    """For each column of `starts`, the sum over walks, times `onward` for each node left."""
    sums = starts
    for _ in range(WALK_STEPS):
        sums = starts + links @ (onward[:, None] * sums)
    return sums


def _some(items: np.ndarray, count: int = MOST_VALUES) -> np.ndarray:
    """Up to `count` of them, the same ones every time."""
    if len(items) <= count:
        return items
    return np.sort(np.random.default_rng(0).choice(items, count, replace=False))
