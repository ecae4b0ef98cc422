"""A graph with all its data as plain arrays, which need no pickle."""

import json
from collections.abc import Mapping
from typing import Any

import numpy as np
from scipy import sparse

from pulink.files import StrPath, write_arrays
from pulink.graph.graph import Graph
from pulink.graph.kinds import KINDS, Stored

Arrays = Mapping[str, np.ndarray]
_SPARSE_PARTS = ("data", "indices", "indptr")


def save_graph(graph: Graph, path: StrPath) -> None:
    """Write `graph` as an .npz file."""
    write_arrays(path, graph_to_arrays(graph))


def load_graph(path: StrPath) -> Graph:
    with np.load(path) as saved:
        return graph_from_arrays(saved)


def graph_to_arrays(graph: Graph) -> dict[str, np.ndarray]:
    """The layout is part of the stored model's format, which docs/saved-models.md describes."""
    stored: dict[str, Any] = {
        "ids": graph.ids.tolist(),
        "edges": graph.edges,
        "non_links": graph.non_links,
        "n_left": None if graph.n_left is None else int(graph.n_left),
        "notes": graph.notes,
        "labels": None if graph.labels is None else graph.labels.tolist(),
        "end_names": graph.end_names,
        "read_with": graph.read_with,
    }
    for kind in KINDS.values():
        stored |= kind.stored(graph)
    return _flatten(stored)


def graph_from_arrays(arrays: Arrays) -> Graph:
    stored = _unflatten(arrays)
    data: dict[str, Any] = {}
    for kind in KINDS.values():
        data |= kind.restored(stored)
    return Graph(
        np.array(stored["ids"], object),
        stored["edges"],
        stored["n_left"],
        tuple(stored["notes"]),
        non_links=stored["non_links"],
        labels=None if stored["labels"] is None else np.array(stored["labels"], object),
        end_names=stored["end_names"] and tuple(stored["end_names"]),
        read_with=stored.get("read_with", {}),
        **data,
    )


def json_to_array(value: Any) -> np.ndarray:
    return np.frombuffer(json.dumps(value).encode(), np.uint8)


def json_from_array(array: np.ndarray) -> Any:
    return json.loads(array.tobytes())


def _flatten(stored: Stored) -> dict[str, np.ndarray]:
    """Arrays stay, a sparse matrix becomes its parts, and all else goes into one JSON text."""
    arrays, text = {}, {}
    for name, value in stored.items():
        if isinstance(value, np.ndarray):
            arrays[name] = value
        elif sparse.issparse(value):
            arrays |= {f"{name}/{part}": getattr(value, part) for part in _SPARSE_PARTS}
            arrays[f"{name}/shape"] = np.array(value.shape)
        else:
            text[name] = value
    return {"text": json_to_array(text), **arrays}


def _unflatten(arrays: Arrays) -> Stored:
    stored: dict[str, Any] = dict(arrays)
    for name in [key.removesuffix("/indptr") for key in stored if key.endswith("/indptr")]:
        parts = tuple(stored[f"{name}/{part}"] for part in _SPARSE_PARTS)
        stored[name] = sparse.csr_array(parts, shape=tuple(stored[f"{name}/shape"]))
        stored[name].check_format()  # compiled code trusts the indices
    return stored | json_from_array(stored["text"])
