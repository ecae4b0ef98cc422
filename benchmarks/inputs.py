"""The inputs, each built once into a file of plain arrays that every contender reads.

A name is "kind/source". Kinds: `network` has a fifth of its edges held out, `pairs` is one fold
of the paper's grid with an embedding, `edges` is a whole network, `ratings` is a 90/10 split,
`timed` is five of those with the ratings' times, and `points` is an imbalanced sample.
"""

from pathlib import Path

import numpy as np

import pulink
from benchmarks.harness import HERE, WORK
from pulink.evaluation.splits import make_splits
from pulink.fetch import fetch, read_sources
from pulink.files import write_arrays
from pulink.graph.graph import Graph
from pulink.papers.oversampling.experiment import read_keel
from pulink.ratings.generate import generate_ratings

FILES = {
    "DrugBank": "drug_drug.txt",
    "Cora": "cora.cites",
    "MovieLens 100K": "u.data",
    "yeast3": "yeast3.dat",
}
NETWORKS = {  # nodes, edges, and the unlinked pairs to sample
    "27,000 nodes": (27_000, 53_000, 100_000),
    "1M pairs": (100_000, 500_000, 500_000),
    "1M edges": (100_000, 1_000_000, None),
}
RATINGS = {  # users, items, ratings
    "9,000 ratings": (150, 120, 9_000),
    "1M ratings": (6_000, 4_000, 1_000_000),
    "10M ratings": (70_000, 10_000, 10_000_000),
}
RARE_POINTS = {"100 rare points": 100, "10,000 rare points": 10_000, "100,000 rare points": 100_000}
COMMUNITY = 50


class Inputs:
    def __init__(self, mirror: str | None) -> None:
        self.mirror = mirror

    def path(self, name: str) -> Path:
        path = WORK / "inputs" / f"{name}.npz"
        if not path.exists():
            kind, source = name.split("/")
            arrays = getattr(self, kind)(source)
            if "edges" in arrays:
                path.parent.mkdir(parents=True, exist_ok=True)
                np.savetxt(path.with_suffix(".tsv"), arrays["edges"], fmt="%d", delimiter="\t")
            write_arrays(path, arrays)
        return path

    def edges(self, source: str) -> dict:
        return {"edges": self._graph(source).edges}

    def network(self, source: str) -> dict:
        graph, arrays = self._fold(source, folds=5, pollution=0)
        listed = graph.degrees[arrays["test"]].all(axis=1)  # an edge list omits isolated nodes
        return arrays | {name: arrays[name][listed] for name in ("test", "truth")}

    def pairs(self, source: str) -> dict:
        graph, arrays = self._fold(source, folds=3, pollution=0.25)
        if source in NETWORKS:  # SDNE would take minutes
            model = pulink.LINE(samples_per_node=200, random_state=0)
        else:
            model = pulink.SDNE(random_state=0)
        return arrays | {"embedding": model.fit_transform(graph)}

    def ratings(self, source: str) -> dict:
        test, train = self._split_ratings(source, seed=0)
        stars = {"ratings": train[:, 2].astype(float), "truth": test[:, 2]}
        return {"train": train[:, :2], "test": test[:, :2], **stars}

    def timed(self, source: str) -> dict:
        splits = [self._split_ratings(source, seed) for seed in range(5)]
        tests, trains = map(np.stack, zip(*splits, strict=True))
        return {"trains": trains, "tests": tests[..., [0, 1, 3]], "truth": tests[..., 2]}

    def points(self, source: str) -> dict:
        if source in FILES:
            points, rare = read_keel(self._download(source))
            return {"X": points[::2], "y": rare[::2], "test": points[1::2], "truth": rare[1::2]}
        rare = np.arange(4 * RARE_POINTS[source]) < RARE_POINTS[source]
        train, test = np.random.default_rng(0).normal(rare[:, None] / 2, size=(2, len(rare), 8))
        return {"X": train, "y": rare, "test": test, "truth": rare}

    def _split_ratings(self, source: str, seed: int) -> list[np.ndarray]:
        """The test rows and the training rows, each of user, item, rating and time."""
        if source in RATINGS:
            table = generate_ratings(*RATINGS[source], seed=0)
            table = table.assign(time=600 * table.index).to_numpy(int)
        else:
            table = np.loadtxt(self._download(source), int)
        return np.split(np.random.default_rng(seed).permutation(table), [len(table) // 10])

    def _fold(self, source: str, **splitting) -> tuple[Graph, dict]:
        """The graph of one fold's observed edges, and the fold's arrays."""
        graph = self._graph(source)
        non_edges = NETWORKS[source][2] if source in NETWORKS else {"Cora": 100_000}.get(source)
        splits = make_splits(graph, max_folds=1, non_edges=non_edges, **splitting)
        (fold,), (truth,) = splits.folds(), splits.test_labels()
        seen = fold.observed_graph(graph)
        return seen, fold._asdict() | {"truth": truth, "edges": seen.edges, "n": graph.n_nodes}

    def _graph(self, source: str) -> Graph:
        if source in NETWORKS:
            return generate_network(*NETWORKS[source][:2])
        if source in FILES:
            return pulink.read_graph(self._download(source))
        import networkx as nx

        return pulink.read_graph(nx.karate_club_graph())

    def _download(self, source: str) -> Path:
        entry = read_sources(HERE.parent / "resources" / "sources.tsv")[FILES[source]]
        fetch(entry, WORK / "downloads", self.mirror)
        return WORK / "downloads" / entry.file


def generate_network(n_nodes: int, n_edges: int) -> Graph:
    """A network with hubs, in which most edges stay within a community of 50 nodes."""
    rng = np.random.default_rng(0)
    weights = rng.lognormal(size=n_nodes)
    u, far = rng.choice(n_nodes, (2, 2 * n_edges), p=weights / weights.sum())
    near = u - u % COMMUNITY + rng.integers(COMMUNITY, size=len(u))
    v = np.where(rng.random(len(u)) < 0.8, near, far)
    codes = np.unique((np.minimum(u, v) * n_nodes + np.maximum(u, v))[u != v])
    chosen = np.sort(rng.choice(codes, n_edges, replace=False))
    return Graph(np.arange(n_nodes), np.column_stack(np.divmod(chosen, n_nodes)))
