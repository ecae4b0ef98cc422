"""The nodes that the report's search box offers, and why one has no row."""

import shlex

import numpy as np
import pandas as pd

from pulink.graph.graph import Graph
from pulink.io.sides import side_names
from pulink.predictor.ranking.evidence import listed_pairs
from pulink.predictor.report.checks import Facts
from pulink.predictor.report.columns import labelled
from pulink.reporting.page.finder import MOST_NODES, Finder, Node, without_options

_LISTING = ("--top", "--for", "--per-node", "--side", "--pairs", "--cap", "-o")


def finder(graph: Graph, shown: pd.DataFrame, facts: Facts) -> Finder:
    ends, own_lists = _ends(graph, shown), facts["rows"]["question"] == "per_node"
    ends = ends[:, ::-1] if facts["rows"]["incoming"] else ends
    first, anywhere = (np.isin(np.arange(graph.n_nodes), some) for some in (ends[:, 0], ends))
    nodes = np.lexsort([-graph.degrees, ~anywhere, ~(first & own_lists)])[:MOST_NODES]
    places = np.full(graph.n_nodes + 1, -1)
    places[nodes] = np.arange(len(nodes))

    ids = pd.Series(graph.ids)
    labels = ids if graph.labels is None else pd.Series(graph.labels)
    shared = ids.duplicated(keep=False).to_numpy()[nodes]  # by a node of the other side
    sides = np.where(nodes < (graph.n_left or 0), *side_names(graph))
    names, ids, labels = (one.to_numpy()[nodes] for one in (labelled(ids, labels), ids, labels))
    flags = [
        shlex.join(["--for", id_, *(["--side", side] if twice else [])])
        for id_, side, twice in zip(ids, sides.tolist(), shared, strict=True)
    ]
    names = np.where(shared, sides.astype(object) + " " + names, names)
    listed = (first if own_lists else anywhere)[nodes]
    remarks = _remarks(facts, len(shown), listed, ~graph.reached[nodes])
    command = without_options(facts["run"]["command"], _LISTING) + " -o node"
    if not command.startswith("pulink predict"):  # the workflow's, on a network that has no file
        command = "pulink query model.pulink"
    if facts["rows"]["doubtful"]:  # there is no such list for one node
        flags = [f"--top {facts['edges']}"] * len(nodes)
    found = list(map(Node, names, ids, labels, remarks.tolist(), flags))
    return Finder(found, places[ends], own_lists, command, len(nodes) == graph.n_nodes)


def _ends(graph: Graph, shown: pd.DataFrame) -> np.ndarray:
    """Node numbers, or -1. A row without a score does not say on which side its ids are."""
    scored, ends = shown["score"].notna().to_numpy(), np.full((len(shown), 2), -1)
    ends[scored] = listed_pairs(graph, shown[scored])
    if not scored.all():
        numbers = pd.Series(np.arange(graph.n_nodes), graph.ids)
        for at, (end, keep) in enumerate([("source", "first"), ("target", "last")]):
            once = numbers[~numbers.index.duplicated(keep)]
            ends[~scored, at] = once.reindex(shown[end][~scored], fill_value=-1)
    return ends


def _remarks(facts: Facts, shown: int, listed: np.ndarray, new: np.ndarray) -> np.ndarray:
    rows = facts["rows"]
    if rows["doubtful"]:
        none = f"None of its links is among these {shown:,}. To list all links in links.csv:"
        return np.where(listed, "", none)
    if shown < rows["listed"]:
        some = none = f"This page holds {shown:,} of the rows. links.csv may have more of its own."
    elif rows["question"] == "top":
        some = f"These are its pairs among the best {shown:,} of the whole network."
        none = f"None of its pairs is among the best {shown:,} of the whole network."
    elif rows["question"] == "pairs":
        some, none = "", "It is in none of the pairs that you asked about."
    else:
        some, none = "", "This run made no list for it."
    unlinked = (
        "It has no link, so it stays out of this list." if rows["question"] == "top" else none
    )
    said = [text and f"{text} To list its best partners:" for text in (some, unlinked, none)]
    return np.select([listed, new], said[:2], said[2])
