"""A graph with all its data as plain arrays, which need no pickle."""

import json
from collections.abc import Mapping
from typing import Any

import numpy as np
from scipy import sparse

from pulink.files import StrPath, write_arrays
from pulink.graph.data import Attribute, Events, Similarity
from pulink.graph.graph import Graph

Arrays = Mapping[str, np.ndarray]
_EVENT_PARTS = ("edge", "time", "weight")
_SPARSE_PARTS = ("data", "indices", "indptr")


def save_graph(graph: Graph, path: StrPath) -> None:
    """Write `graph` as an .npz file."""
    write_arrays(path, graph_to_arrays(graph))


def load_graph(path: StrPath) -> Graph:
    with np.load(path) as saved:
        return graph_from_arrays(saved)


def graph_to_arrays(graph: Graph) -> dict[str, np.ndarray]:
    """The layout is part of the stored model's format, which docs/saved-models.md describes."""
    arrays = {"edges": graph.edges, "non_links": graph.non_links}
    if graph.weights is not None:
        arrays["weights"] = graph.weights
    if graph.events is not None:
        arrays |= {f"events/{part}": getattr(graph.events, part) for part in _EVENT_PARTS}
    for index, attribute in enumerate(graph.attributes):
        arrays |= _matrix_to_arrays(attribute.values, f"attributes/{index}")
    for index, similarity in enumerate(graph.similarities):
        arrays |= _matrix_to_arrays(similarity.values, f"similarities/{index}")
    text = {
        "ids": graph.ids.tolist(),
        "n_left": None if graph.n_left is None else int(graph.n_left),
        "notes": graph.notes,
        "directed": bool(graph.directed),
        "dated": None if graph.events is None else bool(graph.events.dated),
        "attributes": [{"name": data.name, "kind": data.kind} for data in graph.attributes],
        "similarities": [{"name": data.name} for data in graph.similarities],
        "labels": None if graph.labels is None else graph.labels.tolist(),
        "end_names": graph.end_names,
    }
    return {"text": json_to_array(text), **arrays}


def graph_from_arrays(arrays: Arrays) -> Graph:
    text = json_from_array(arrays["text"])
    events = None
    if text["dated"] is not None:
        edge, time, weight = (arrays[f"events/{part}"] for part in _EVENT_PARTS)
        events = Events(edge, time, weight, text["dated"])
    return Graph(
        np.array(text["ids"], object),
        arrays["edges"],
        text["n_left"],
        tuple(text["notes"]),
        directed=text["directed"],
        non_links=arrays["non_links"],
        weights=arrays.get("weights"),
        events=events,
        attributes=tuple(
            Attribute(data["name"], data["kind"], _matrix_from_arrays(arrays, f"attributes/{i}"))
            for i, data in enumerate(text["attributes"])
        ),
        similarities=tuple(
            Similarity(data["name"], _matrix_from_arrays(arrays, f"similarities/{i}"))
            for i, data in enumerate(text["similarities"])
        ),
        labels=None if text["labels"] is None else np.array(text["labels"], object),
        end_names=text["end_names"] and tuple(text["end_names"]),
    )


def json_to_array(value: Any) -> np.ndarray:
    return np.frombuffer(json.dumps(value).encode(), np.uint8)


def json_from_array(array: np.ndarray) -> Any:
    return json.loads(array.tobytes())


def _matrix_to_arrays(matrix: np.ndarray | sparse.csr_array, name: str) -> dict[str, np.ndarray]:
    if isinstance(matrix, np.ndarray):
        return {name: matrix}
    parts = {f"{name}/{part}": getattr(matrix, part) for part in _SPARSE_PARTS}
    return {**parts, f"{name}/shape": np.array(matrix.shape)}


def _matrix_from_arrays(arrays: Arrays, name: str) -> np.ndarray | sparse.csr_array:
    if name in arrays:
        return arrays[name]
    parts = tuple(arrays[f"{name}/{part}"] for part in _SPARSE_PARTS)
    matrix = sparse.csr_array(parts, shape=tuple(arrays[f"{name}/shape"]))
    matrix.check_format()  # compiled code trusts the indices
    return matrix
