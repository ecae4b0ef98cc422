"""Pairs that a user asks about, by their own ids."""

import os
from typing import Any

import numpy as np
import pandas as pd

from pulink.errors import InputError
from pulink.files import StrPath
from pulink.graph.graph import Graph
from pulink.io.networks.ends import choose_ends
from pulink.io.networks.header import split_header
from pulink.io.networks.listing import Options
from pulink.io.networks.vocabulary import are_twins, is_column_name
from pulink.io.sources import read_table

SCORED = "scored"


def asked_pairs(source: Any, graph: Graph) -> pd.DataFrame:
    """Columns `source` and `target`, as text, from a file, a frame or a sequence of pairs."""
    if isinstance(source, str | os.PathLike):
        return _read_pairs(source, graph)
    frame = source if isinstance(source, pd.DataFrame) else pd.DataFrame(list(source), dtype=object)
    if {"source", "target"} <= set(frame.columns):
        frame = frame[["source", "target"]]
    if frame.shape[1] != 2 or frame.isna().any(axis=None):
        raise InputError("give pairs of two ids, or a DataFrame with columns source and target")
    ids = frame.convert_dtypes().astype(object).map(str)  # so that 1.0 in a float column is 1
    return ids.set_axis(["source", "target"], axis=1).reset_index(drop=True)


def locate(asked: pd.DataFrame, graph: Graph) -> tuple[np.ndarray, np.ndarray]:
    """The node numbers of each pair, and its status: SCORED, or why it cannot be."""
    split = graph.n_left or 0
    left, right = pd.Index(graph.ids[: graph.n_left]), pd.Index(graph.ids[split:])

    def numbers(first: str, second: str) -> np.ndarray:
        u, v = left.get_indexer(asked[first]), right.get_indexer(asked[second])
        return np.column_stack([u, np.where(v < 0, v, v + split)])

    pairs, turned = numbers("source", "target"), numbers("target", "source")[:, ::-1]
    known = (np.maximum(pairs, turned) >= 0).all(axis=1)
    if not left.isin(right).any():  # each id names its side, so either order will do
        pairs = np.maximum(pairs, turned)
        same_side = known & ((pairs < split).sum(axis=1) != 1)
    else:
        known, same_side = (pairs >= 0).all(axis=1), np.zeros(len(pairs), bool)
    u, v = np.maximum(pairs, 0).T
    faults = {
        "unknown node": ~known,
        "same node": u == v,
        "same side": same_side,
        "known edge": graph.adjacency[u, v] > 0,
    }
    return pairs, np.select(list(faults.values()), list(faults), SCORED)


def _read_pairs(path: StrPath, graph: Graph) -> pd.DataFrame:
    """Any row may name unknown nodes, so only plain column names make the first row a header."""
    table = read_table(path)
    top, ends = table.row(0)[:2], (0, 1)
    if len(top) == 2 and set(graph.ids).isdisjoint(top):
        named = is_column_name(top[1]) or are_twins(*top)
        names, table = split_header(table, Options(header=named))
        if not len(table):
            raise InputError(f"{path} has a header but no pairs")
        if len(names) > 2:
            ends = choose_ends(table, names, Options())
    asked = pd.DataFrame(
        {"source": table.column(ends[0]).to_pylist(), "target": table.column(ends[1]).to_pylist()}
    )
    if (short := (asked == "").any(axis=1)).any():
        raise table.fault(int(short.argmax()), "a pair needs two ids")
    return asked
