"""Reading the study's networks, some of which come in a layout of their own.

A layout's function takes the network's files: its `source`, then its `companions`.
"""

import tarfile
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.io import loadmat

from pulink.config.study import StudyNetwork
from pulink.graph.data import Attribute
from pulink.io.later import later_links
from pulink.io.networks.read import read_graph
from pulink.io.networks.sources import load_network
from pulink.io.tested import tested_pairs
from pulink.study.datasets import Dataset, with_split

SPLIT_KEYS = {"test", "test_non_edges", "validation"}


def load_dataset(network: StudyNetwork, files: Sequence[str]) -> Dataset:
    if network.layout:
        return LAYOUTS[network.layout](*files)
    data = Dataset(load_network(files, network.reading()))
    if split := network.model_dump(include=SPLIT_KEYS, exclude_none=True):
        data = with_split(data.graph, split)
    if network.later:
        data = data._replace(later=later_links(network.later, data.graph).pairs)
    return data


def seal(file: str) -> Dataset:
    """A MATLAB file with the adjacency matrix `net`."""
    return Dataset(read_graph(loadmat(file)["net"] != 0))


def linqs(archive: str) -> Dataset:
    """Citations, and each paper's words. Its subject is left out, as in the published results."""
    with tarfile.open(archive) as files:
        members = {name.rpartition(".")[2]: files.extractfile(name) for name in files.getnames()}
        citations = pd.read_csv(members["cites"], sep="\t", header=None, dtype=str)
        papers = pd.read_csv(members["content"], sep="\t", header=None, dtype={0: str})
    graph = read_graph(citations, bipartite=False, weight="none")
    words = papers.set_index(0).iloc[:, :-1].reindex(graph.ids, fill_value=0)
    counts = sparse.csr_array(words.to_numpy(np.float32))
    return Dataset(replace(graph, weights=None, attributes=(Attribute("words", "words", counts),)))


def ogb(training: str, validation: str, test: str) -> Dataset:
    """The Open Graph Benchmark's files, in which nodes go by number."""
    import torch

    graph = read_graph(training)
    number = graph.ids.astype(int).argsort()
    # The files are pickles, so only what rebuilds an array of integers is allowed to run.
    arrays = [np.ndarray, np.dtype, np.dtypes.Int64DType]
    rebuild: Any = (np.empty(0).__reduce__()[0], "numpy.core.multiarray._reconstruct")
    with torch.serialization.safe_globals([*arrays, rebuild]):
        valid, tested = (torch.load(file, weights_only=True) for file in (validation, test))
    parts = {
        "validation": valid["edge"],
        "test": tested["edge"],
        "test_non_edges": tested["edge_neg"],
    }
    return Dataset(graph, **{key: graph.pairs.distinct(number[p]) for key, p in parts.items()})


def yamanishi(matrix: str, drugs: str, targets: str, update: str) -> Dataset:
    """A matrix of targets by drugs, each side's similarities, and the matrix as known later."""
    graph = read_graph(matrix, similarity=[drugs, targets])
    return Dataset(graph, later=later_links(update, graph).pairs)


def huri_releases(file: str) -> Dataset:
    """HI-II-14, and the links that HuRI added between its proteins."""
    rows = pd.read_csv(file, sep="\t")
    early, late = (rows[rows[flag] == 1].iloc[:, :2] for flag in ("in_Rolland", "in_HuRI"))
    graph = read_graph(early)
    return Dataset(graph, later=later_links(late, graph).pairs)


def huri_lab(network: str, results: str) -> Dataset:
    """Predicted pairs that a laboratory tested. A pair is a link if any assay was positive."""
    graph = read_graph(network)
    pairs, positive, _ = tested_pairs(results, graph)
    return Dataset(graph, test=pairs[positive], test_non_edges=pairs[~positive])


LAYOUTS: dict[str, Callable[..., Dataset]] = {
    layout.__name__: layout for layout in (seal, linqs, ogb, yamanishi, huri_releases, huri_lab)
}
