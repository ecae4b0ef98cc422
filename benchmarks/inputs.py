"""The inputs, each built once into a file of plain arrays that every contender reads.

A name is "kind/source". Each kind is a method of `Inputs`.
"""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import csv

import pulink
from benchmarks import hetionet, networks
from benchmarks.worker import ROOT, WORK
from pulink.evaluation.per_user import hide_latest
from pulink.evaluation.splits import make_splits
from pulink.fetch import fetch, read_sources
from pulink.files import atomic, write_arrays, write_text
from pulink.graph.graph import Graph
from pulink.papers.oversampling.experiment import read_keel
from pulink.ratings.generate import generate_ratings
from pulink.recommender.histories import ratings_graph

FILES = {
    "DrugBank": "drug_drug.txt",
    "Cora": "cora.cites",
    "CTD_DDA": "CTD_DDA.edgelist",
    "STRING_PPI": "STRING_PPI.edgelist",
    "Facebook": "facebook_edges.csv",
    "Facebook's table": "facebook_target.csv",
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
GROWN = {  # nodes, and the edges that each brings
    "700 edges": (180, 4),
    "100,000 edges": (10_000, 10),
    "1M edges": (100_000, 10),
    "4.5M edges": (19_500, 234),
    "20M edges": (1_000_000, 20),
}


class Inputs:
    def __init__(self, mirror: str | None) -> None:
        self.mirror = mirror

    def path(self, name: str) -> Path:
        path = WORK / "inputs" / f"{name}.npz"
        if not path.exists():
            kind, source = name.split("/")
            arrays = getattr(self, kind)(source)
            if (rows := arrays.pop("rows", arrays.get("edges"))) is not None:
                _write_rows(path.with_suffix(".tsv"), rows)
            write_arrays(path, arrays)
        return path

    def file(self, source: str) -> dict:
        """A whole network, as a user would have it."""
        if source in GROWN:
            return {"rows": networks.grown(*GROWN[source])}
        parts = {"download": source, "table": f"{source}'s table"}
        return {part: str(self._download(name)) for part, name in parts.items() if name in FILES}

    def annotated(self, source: str) -> dict:
        """A whole network with times and a node table."""
        rows, table = networks.annotated(*GROWN[source])
        write_text(path := WORK / "inputs" / "annotated" / f"{source}.csv", table.to_csv())
        return {"rows": rows, "table": str(path)}

    def triples(self, source: str) -> dict:
        """A generated network of Hetionet's size, with the relation to complete."""
        write_text(path := WORK / "inputs" / "hetionet.csv", hetionet.triples().to_csv(index=False))
        return {"download": str(path), "target": source}

    def edges(self, source: str) -> dict:
        """A whole network, with numbers for ids."""
        return {"edges": self._graph(source).edges}

    def network(self, source: str) -> dict:
        """A network with a fifth of its edges held out."""
        graph, arrays = self._fold(source, folds=5, pollution=0)
        listed = graph.degrees[arrays["test"]].all(axis=1)  # an edge list omits isolated nodes
        return arrays | {name: arrays[name][listed] for name in ("test", "truth")}

    def pairs(self, source: str) -> dict:
        """One fold of the paper's grid, with an embedding."""
        graph, arrays = self._fold(source, folds=3, pollution=0.25)
        if source in NETWORKS:  # SDNE would take minutes
            model = pulink.LINE(samples_per_node=200, random_state=0)
        else:
            model = pulink.SDNE(random_state=0)
        return arrays | {"embedding": model.fit_transform(graph)}

    def ratings(self, source: str) -> dict:
        """A 90/10 split."""
        test, train = self._split_ratings(source, seed=0)
        stars = {"ratings": train[:, 2].astype(float), "truth": test[:, 2]}
        return {"train": train[:, :2], "test": test[:, :2], **stars}

    def timed(self, source: str) -> dict:
        """Five 90/10 splits, with the ratings' times."""
        splits = [self._split_ratings(source, seed) for seed in range(5)]
        tests, trains = map(np.stack, zip(*splits, strict=True))
        return {"trains": trains, "tests": tests[..., [0, 1, 3]], "truth": tests[..., 2]}

    def histories(self, source: str) -> dict:
        """Who rated what and when, less each user's last fifth. The file has all the ratings."""
        rows = self._all_ratings(source)
        graph = ratings_graph(pd.DataFrame(rows[:, [0, 1, 3]], columns=["user", "item", "time"]))
        holdout = hide_latest(graph, seed=0)
        history = np.column_stack([holdout.observed.edges, holdout.observed.first_times])
        return {"rows": rows, "history": history.astype(int), "hidden": holdout.hidden}

    def points(self, source: str) -> dict:
        """An imbalanced sample."""
        if source in FILES:
            points, rare = read_keel(self._download(source))
            return {"X": points[::2], "y": rare[::2], "test": points[1::2], "truth": rare[1::2]}
        rare = np.arange(4 * RARE_POINTS[source]) < RARE_POINTS[source]
        train, test = np.random.default_rng(0).normal(rare[:, None] / 2, size=(2, len(rare), 8))
        return {"X": train, "y": rare, "test": test, "truth": rare}

    def _all_ratings(self, source: str) -> np.ndarray:
        """Rows of user, item, rating and time."""
        if source not in RATINGS:
            return np.loadtxt(self._download(source), int)
        table = generate_ratings(*RATINGS[source], seed=0)
        return table.assign(time=600 * table.index).to_numpy(int)

    def _split_ratings(self, source: str, seed: int) -> list[np.ndarray]:
        """The test rows and the training rows."""
        table = self._all_ratings(source)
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
            return networks.communities(*NETWORKS[source][:2])
        if source in FILES:
            return pulink.read_graph(self._download(source))
        import networkx as nx

        return pulink.read_graph(nx.karate_club_graph())

    def _download(self, source: str) -> Path:
        entry = read_sources(ROOT / "resources" / "sources.tsv")[FILES[source]]
        fetch(entry, WORK / "downloads", self.mirror)
        return WORK / "downloads" / entry.file


def _write_rows(path: Path, rows: np.ndarray) -> None:
    table = pa.table({str(place): column for place, column in enumerate(rows.T)})
    with atomic(path) as scratch:
        csv.write_csv(table, scratch, csv.WriteOptions(include_header=False, delimiter="\t"))
