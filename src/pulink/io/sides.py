"""A graph's sides, as users name them, and the ids on each."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pulink.errors import InputError
from pulink.graph.graph import Graph
from pulink.io.ids import find_ids
from pulink.io.tables.vocabulary import are_pair, words

_PLAIN_NAMES = ("left", "right")
_FILLERS = {"id", "node", "name", "csv", "tsv", "txt", "dat", "gz"}


def side_names(graph: Graph) -> tuple[str, str]:
    """The names of the network's two columns, such as user and item; or else left and right."""
    first, second = graph.end_names or ("", "")
    telling = first and second and first.lower() != second.lower() and not are_pair(first, second)
    return (first, second) if telling else _PLAIN_NAMES


def named_side(graph: Graph, name: str, *, within: bool = False) -> int | None:
    """The side, 0 or 1, that `name` stands for. `within` finds it among other words."""
    said = stems(name)
    for names in (graph.end_names or (), _PLAIN_NAMES):
        if name in names and len(set(names)) == 2:
            return names.index(name)
        fits = [bool(own) and (own <= said if within else own == said) for own in map(stems, names)]
        if sum(fits) == 1:
            return fits.index(True)
    return None


def side_nodes(graph: Graph, side: str | int | None) -> np.ndarray:
    """The nodes of the side that a user gave by name, or as 1 or 2. None stands for all nodes."""
    if side is None:
        return np.arange(graph.n_nodes)
    if graph.n_left is None:
        raise InputError("--side is for a network with two kinds of node. Pass --bipartite")
    index = {"1": 0, "2": 1}.get(str(side), named_side(graph, str(side)))
    if index is None:
        raise InputError(f"--side must be {' or '.join(side_names(graph))}, not {side!r}")
    return graph.pairs.sides[index][0]


def side_ids(graph: Graph) -> list[pa.Array]:
    """The ids of each side. A graph that is not bipartite has one."""
    return [pa.array(graph.ids[nodes], pa.large_string()) for nodes, _ in graph.pairs.sides]


def sides_share_ids(graph: Graph) -> bool:
    left, *right = side_ids(graph)
    return bool(right) and pc.is_in(left, value_set=right[0]).true_count > 0


def find_on_sides(ids: pa.Array, graph: Graph) -> np.ndarray:
    """A row for each side, with the node that each id is there, or -1."""
    bare = pc.replace_substring_regex(ids, r"^'+(\s*[=+\-@])", r"\1")  # as links.csv escapes them
    rows = []
    for (nodes, _), known in zip(graph.pairs.sides, side_ids(graph), strict=True):
        places = find_ids(ids, known)
        if not bare.equals(ids):
            places = np.where(places < 0, find_ids(bare, known), places)
        rows.append(np.append(nodes, -1)[places])
    return np.array(rows)


def are_nodes(ids: pa.Array, graph: Graph) -> np.ndarray:
    return find_on_sides(ids, graph).max(axis=0) >= 0


def stems(name: str) -> set[str]:
    """`userId`, `User ID` and `users.csv` have the same."""
    return {word.removesuffix("s") for word in words(name) if word not in _FILLERS}
