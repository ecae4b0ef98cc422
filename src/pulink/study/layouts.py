"""Reading the study's networks, some of which come in a layout of their own.

A layout is the function of its name. It takes the network's `source`, then its `companions`.
"""

import tarfile
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.io import loadmat

from pulink.config.study import StudyNetwork
from pulink.errors import InputError
from pulink.graph.data import Attribute
from pulink.io.ids import as_ids
from pulink.io.later import later_links
from pulink.io.networks.read import read_graph
from pulink.io.networks.sources import load_network
from pulink.io.nodes.matching import Match
from pulink.io.nodes.renumbering import with_new_nodes
from pulink.io.ratings import read_ratings
from pulink.io.tested import tested_pairs
from pulink.recommender.histories import ratings_graph
from pulink.study.datasets import Dataset
from pulink.study.given_split import with_split


def load_dataset(network: StudyNetwork, files: Sequence[str]) -> Dataset:
    if network.layout:
        layout: Callable[..., Dataset] = globals()[network.layout]
        return layout(*files)
    data = Dataset(load_network(files, network.reading()))
    if split := network.split_files():
        data = with_split(data.graph, split)
    if data.own_non_edges is not None and not network.protocols:
        raise InputError(
            f"{network.test_non_edges} gives each test link non-edges of its own. To rank it among "
            "them, add `protocols: [own]` to the network; to pool them all, `protocols: [given]`"
        )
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
    graph = read_graph(training)
    number = graph.ids.astype(int).argsort()
    valid, tested = _ogb_part(validation), _ogb_part(test)
    checked, links, others = (
        graph.pairs.distinct(number[pairs])
        for pairs in (valid["edge"], tested["edge"], tested["edge_neg"])
    )
    return Dataset(graph, test=links, test_non_edges=others, validation=checked)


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
    pairs, positive, _ = tested_pairs(results, graph, [f"score_assay{n}" for n in (1, 2, 3)])
    return Dataset(graph, test=pairs[positive], test_non_edges=pairs[~positive])


def drugbank_targets(earlier: str, later: str) -> Dataset:
    """Drugs and their protein targets, in 2015 and in 2023."""
    known = pd.read_table(earlier).query("category == 'target'")
    found = pd.read_csv(later)[["DrugBank ID", "UniProt ID"]]
    return _releases(known[["drugbank_id", "uniprot_id"]], found)


def drugbank_interactions(
    earlier: str, names: str, drugs: str, training: str, *rest: str
) -> Dataset:
    """The link paper's network, then all of ogbl-ddi. Each has a table of its drugs' accessions."""
    known = pd.read_csv(earlier, sep=r"\s+", header=None)
    edges = [pd.read_csv(training, header=None), *(_ogb_part(file)["edge"] for file in rest)]
    old, new = pd.read_csv(names, header=None, index_col=0), pd.read_csv(drugs, index_col=0)
    known, found = (
        pd.DataFrame(pairs).apply(lambda ends, ids=ids: ends.map(ids.squeeze()))
        for pairs, ids in ((known, old), (np.concatenate(edges), new))
    )
    return _releases(known, found, bipartite=False)


def side_effects(file: str) -> Dataset:
    """Matrices of drugs by side effects: those seen in trials, and those reported later."""
    matrices = loadmat(file)
    return _releases(*(pd.DataFrame(matrices[name].nonzero()).T for name in ("Xct", "Xpost")))


def hmdd(*releases: str) -> Dataset:
    """MicroRNAs and diseases. The releases differ in letter case."""
    tables = (pd.read_csv(file, sep=";", header=None, encoding="latin-1") for file in releases)
    return _releases(*(table.map(lambda name: name.strip().lower()) for table in tables))


def hetionet_trials(hetionet: str, trials: str, catalogue: str) -> Dataset:
    """Hetionet's treatments, and the pairs in a clinical trial that its catalogue does not list."""
    found = _indications(trials).difference(_indications(catalogue))
    return _releases(_hetionet(hetionet)["CtD"], found.to_frame(index=False))


def rephetio(
    hetionet: str, binds: str, associates: str, drugs: str, diseases: str, catalogue: str, test: str
) -> Dataset:
    """Hetionet's treatments with related networks, and one of Project Rephetio's outside tests.

    That ranks every pair of its candidate drugs and diseases which its catalogue does not list.
    """
    relations = _hetionet(hetionet)
    related = {name: relations[name] for name in ("CpD", "DlA", "DpS", "DrD", "PCiC", "CrC")}
    related["CbG"] = pd.read_table(binds, dtype=str)[["drugbank_id", "entrez_gene_id"]]
    related["DaG"] = pd.read_table(associates, dtype=str)[["doid_id", "entrez_gene_id"]]
    sides = [pd.read_table(file).iloc[:, 0] for file in (drugs, diseases)]
    candidates = pd.MultiIndex.from_product(sides).difference(_indications(catalogue))
    graph = read_graph(relations["CtD"], bipartite=True)
    nodes = [Match(as_ids(ids), np.full(len(ids), side), []) for side, ids in enumerate(sides)]
    named = [{"path": links, "name": name} for name, links in related.items()]
    graph = read_graph(with_new_nodes(graph, nodes), related=named)
    pairs = pd.Index(graph.ids).get_indexer(np.ravel(candidates.to_frame())).reshape(-1, 2)
    linked = candidates.isin(_indications(test))
    return Dataset(graph, test=pairs[linked], test_non_edges=pairs[~linked])


def trrust(file: str) -> Dataset:
    """Regulators and targets, as two sides. A row's first PubMed id stands in for its time."""
    rows = pd.read_table(file, header=None, dtype=str)
    first = rows[3].str.findall(r"\d+").map(lambda ids: min(map(int, ids)))
    return _cut(rows[[0, 1]], first, 20_000_000)


def clover(file: str) -> Dataset:
    """Mammals and their viruses, with the year of each report."""
    rows = pd.read_csv(file, usecols=["Host", "Virus", "Year"])
    return _cut(rows[["Host", "Virus"]], rows.Year, 2005)


def ratings(file: str) -> Dataset:
    """Users, items, ratings or counts, and perhaps times. A rating of 0 is a link too."""
    return Dataset(ratings_graph(read_ratings(file, keep_repeats=True)))


def lightgcn(training: str, test: str) -> Dataset:
    """The adjacency matrix of the users and then the items; and a line of test items a user."""
    lines = [[*map(int, line.split())] for line in Path(test).read_text("ascii").splitlines()]
    users, items = sparse.load_npz(training).tocsr()[: len(lines), len(lines) :].nonzero()
    graph = ratings_graph(pd.DataFrame({"user": users, "item": items}))
    pairs = np.array([(user, item) for user, *own in lines for item in own]).astype(str)
    sides = np.split(graph.ids, [len(lines)])
    ends = [pd.Index(ids).get_indexer(end) for ids, end in zip(sides, pairs.T, strict=True)]
    assert min(map(np.min, ends)) >= 0, "each test item has a training link"
    return Dataset(graph, test=graph.pairs.distinct(np.add(np.transpose(ends), [0, len(lines)])))


def _cut(links: pd.DataFrame, times: pd.Series, last: int) -> Dataset:
    return _releases(links.assign(time=times)[times <= last], links[times > last])


def _releases(earlier: pd.DataFrame, later: pd.DataFrame, bipartite: bool = True) -> Dataset:
    """From two tables of links. A third column of the earlier one holds times."""
    earlier, later = (
        table.dropna().set_axis(["source", "target", "time"][: table.shape[1]], axis=1)
        for table in (earlier, later)
    )
    time = "time" if "time" in earlier else None
    graph = read_graph(earlier, columns=(1, 2), bipartite=bipartite, weight="none", time=time)
    return Dataset(graph, later=later_links(later, graph).pairs)


def _hetionet(file: str) -> dict[str, pd.DataFrame]:
    """Each relation's links, without the kinds before the ids."""
    rows = pd.read_table(file).replace(r"^.*::", "", regex=True)
    return {name: links[["source", "target"]] for name, links in rows.groupby("metaedge")}


def _indications(file: str) -> pd.MultiIndex:
    """The pairs of a drug and a disease in one of Project Rephetio's tables."""
    rows = pd.read_table(file).rename(
        columns={"drugbank_id": "compound_id", "doid_id": "disease_id"}
    )
    return pd.MultiIndex.from_frame(rows[["compound_id", "disease_id"]])


def _ogb_part(file: str) -> dict[str, np.ndarray]:
    import torch

    # The file is a pickle, so only what rebuilds an array of integers is allowed to run.
    arrays = [np.ndarray, np.dtype, np.dtypes.Int64DType]
    rebuild: Any = (np.empty(0).__reduce__()[0], "numpy.core.multiarray._reconstruct")
    with torch.serialization.safe_globals([*arrays, rebuild]):
        return torch.load(file, weights_only=True)
