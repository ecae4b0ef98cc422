"""The graph that a `Network` section of the config stands for."""

from collections.abc import Mapping, Sequence
from typing import Any

from pulink.config.reading import RelatedOptions
from pulink.graph.graph import Graph
from pulink.io.networks.read import read_graph

ORIGINS = ("path", "source", "bundled")


def load_network(files: Sequence[str], network: Mapping[str, Any]) -> Graph:
    """Read a network with its options, or build its bundled graph.

    `files` has the network's file, if it has one, and then each related network's `source`.
    """
    options = {key: value for key, value in network.items() if key not in ORIGINS}
    paths = iter(files)
    if bundled := network.get("bundled"):
        import networkx as nx

        source = getattr(nx, f"{bundled}_graph")()
    else:
        source = next(paths)
    related = [
        RelatedOptions.of(file).given() | {"path": file["path"] or next(paths)}
        for file in network.get("related") or ()
    ]
    return read_graph(source, **options | {"related": related})
