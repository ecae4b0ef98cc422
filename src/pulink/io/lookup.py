"""Nodes and pairs that a user asks about, by their own ids."""

from collections import Counter
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from pulink.errors import InputError
from pulink.graph.graph import Graph
from pulink.io.ids import as_ids
from pulink.io.pairs import read_pairs
from pulink.io.sides import find_on_sides, side_names, side_nodes, sides_share_ids

SCORED = "scored"
_SUGGESTIONS = 5
_REASONS = {
    "known edge": "already a link",
    "known non-link": "marked as no link in the network",
    "unknown node": "with a node that the network lacks",
    "same node": "of a node with itself",
    "same side": "within one side",
}


def asked_pairs(source: Any, graph: Graph) -> pd.DataFrame:
    """Columns `source` and `target`, as text, from a file, a frame or a sequence of pairs.

    Ids are spelled as in the graph. A header that names the ends settles their order.
    """
    if isinstance(source, pd.DataFrame | list | tuple | np.ndarray) and not len(source):
        return pd.DataFrame({"source": [], "target": []}, dtype=str)
    listed = read_pairs(source, graph)
    pairs, _ = locate_ids(listed.sources, listed.targets, graph)
    typed = np.column_stack([listed.sources, listed.targets])
    return pd.DataFrame(np.where(pairs < 0, typed, graph.ids[pairs]), columns=["source", "target"])


def locate(asked: pd.DataFrame, graph: Graph) -> tuple[np.ndarray, np.ndarray]:
    """The node numbers of each pair as asked, or -1; and its status: SCORED, or why not."""
    sources, targets = (
        pa.array(asked[end].to_numpy(object), pa.large_string()) for end in ("source", "target")
    )
    return locate_ids(sources, targets, graph)


def locate_ids(sources: pa.Array, targets: pa.Array, graph: Graph) -> tuple[np.ndarray, np.ndarray]:
    first, second = find_on_sides(sources, graph), find_on_sides(targets, graph)
    if sides_share_ids(graph):
        pairs = np.column_stack([first[0], second[1]])
    else:  # each id tells its side, so either order will do
        pairs = np.column_stack([first.max(axis=0), second.max(axis=0)])
    faults = {
        "unknown node": (pairs < 0).any(axis=1),
        "same node": pairs[:, 0] == pairs[:, 1],
        "same side": ~graph.pairs.may_link(pairs),
        "known edge": graph.pairs.is_link(pairs),
        "known non-link": graph.pairs.is_non_link(pairs),
    }
    return pairs, np.select(list(faults.values()), list(faults), SCORED)


def count_unscored(
    sources: pa.Array, targets: pa.Array, status: np.ndarray, graph: Graph
) -> Counter[str]:
    """The number of distinct pairs with each status but SCORED."""
    others = status != SCORED
    encoded = pa.concat_arrays([sources.filter(others), targets.filter(others)]).dictionary_encode()
    ends = np.asarray(encoded.indices).reshape(2, -1).astype(np.int64)
    if not (graph.directed or sides_share_ids(graph)):
        ends = np.sort(ends, axis=0)
    firsts = np.unique(ends[0] * len(encoded.dictionary) + ends[1], return_index=True)[1]
    return Counter(status[others][firsts].tolist())


def note_unscored(counts: Counter[str]) -> list[str]:
    parts = [
        f"{counts[status]:,} {reason}" for status, reason in _REASONS.items() if counts[status]
    ]
    return [f"Pairs left out: {', '.join(parts)}."] if parts else []


def find_nodes(graph: Graph, ids: Any, side: str | int | None = None) -> np.ndarray:
    """The nodes with these ids, or else labels, each once and in the order asked."""
    texts = as_ids(ids if isinstance(ids, Iterable) and not isinstance(ids, str) else [ids])
    scope = side_nodes(graph, side)
    found = find_on_sides(texts, graph)
    nodes = []
    for text, by_id, allowed in zip(
        texts.to_pylist(), found.T, np.isin(found, scope).T, strict=True
    ):
        if allowed.sum() > 1:
            left, right = side_names(graph)
            raise InputError(
                f"both sides have a node {text!r}. Say which: --side {left} or --side {right}"
            )
        if allowed.any():
            nodes.append(by_id[allowed][0])
        else:
            nodes.append(_by_label(graph, text, scope, elsewhere=(by_id >= 0).any()))
    return pd.unique(np.array(nodes, np.int64))


def asked_end(graph: Graph, incoming: bool) -> int:
    """Which end of its pairs a node that is asked about takes: 0 or 1."""
    if incoming and not graph.directed:
        raise InputError("--incoming asks who links to a node, which needs --directed")
    return int(incoming)


def _by_label(graph: Graph, text: str, scope: np.ndarray, elsewhere: bool) -> int:
    if graph.labels is not None and text:
        labels = graph.labels[scope]
        named = scope[labels == text]
        if not len(named):
            named = scope[[label.casefold() == text.casefold() for label in labels]]
        if len(named) == 1:
            return named[0]
        if len(named):
            choices = ", ".join(map(repr, graph.ids[named[:10]]))
            raise InputError(f"{len(named):,} nodes are called {text!r}. Give an id: {choices}")
    if elsewhere:
        raise InputError(f"{text!r} is on the other side of the network than --side says")
    near = ", ".join(_nearest(graph, text, scope))
    advice = f"The nearest are {near}" if near else f"Its ids are like {graph.ids[scope[0]]!r}"
    raise InputError(f"the network has no node {text!r}. {advice}")


def _nearest(graph: Graph, text: str, scope: np.ndarray) -> list[str]:
    """Ids and labels that hold `text` or are spelled like it."""
    shown = {node_id.casefold(): repr(node_id) for node_id in graph.ids[scope]}
    if graph.labels is not None:
        for node_id, label in zip(graph.ids[scope], graph.labels[scope], strict=True):
            shown.setdefault(label.casefold(), f"{node_id!r} ({label})")
    text = text.casefold()
    holding = sorted((name for name in shown if text in name and name), key=len)[:_SUGGESTIONS]
    # Comparing spellings is slow, so only the names that share the most pieces go on to it.
    pieces = {text[i : i + 2] for i in range(min(len(text), 40) - 1)}
    likely = sorted(
        shown, key=lambda name: -sum(map(name.__contains__, pieces)) / (len(name) + len(text) + 1)
    )
    alike = get_close_matches(text, likely[:2000], _SUGGESTIONS)
    return list(dict.fromkeys(shown[name] for name in holding + alike))[:_SUGGESTIONS]
