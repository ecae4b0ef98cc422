"""The graph that a `Network` section of the config stands for."""

from collections.abc import Mapping, Sequence
from typing import Any

from pulink.graph.graph import Graph
from pulink.io.networks.read import read_graph

ORIGINS = ("path", "source", "bundled")


def load_network(files: Sequence[str], network: Mapping[str, Any]) -> Graph:
    """Read the one file in `files` with the options in `network`, or build its bundled graph."""
    options = {key: value for key, value in network.items() if key not in ORIGINS}
    if bundled := network.get("bundled"):
        import networkx as nx

        return read_graph(getattr(nx, f"{bundled}_graph")(), **options)
    (file,) = files
    return read_graph(file, **options)
