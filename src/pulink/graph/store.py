"""Passing a graph from one job to the next."""

import json

import numpy as np

from pulink.files import StrPath, write_arrays
from pulink.graph.graph import Graph


def save_graph(graph: Graph, path: StrPath) -> None:
    """Write `graph` as an .npz file that holds no pickle."""
    text = json.dumps({"ids": graph.ids.tolist(), "n_left": graph.n_left, "notes": graph.notes})
    write_arrays(path, {"edges": graph.edges, "text": np.frombuffer(text.encode(), np.uint8)})


def load_graph(path: StrPath) -> Graph:
    with np.load(path) as saved:
        text = json.loads(saved["text"].tobytes())
        ids = np.array(text["ids"], object)
        return Graph(ids, saved["edges"], text["n_left"], tuple(text["notes"]))
