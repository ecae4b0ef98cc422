"""Pajek's networks and projects. networkx misreads their link lists, and refuses two modes."""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pulink.errors import InputError
from pulink.io.cells import to_numbers
from pulink.io.formats.edge_list import EdgeList, numbered_ids
from pulink.io.ids import as_ids
from pulink.io.tables.delimited import parse_table
from pulink.io.tables.separators import SPACE
from pulink.io.tables.table import Table

_SECTION = re.compile(r"^[ \t]*\*[ \t]*([a-z]+)(.*)", re.MULTILINE | re.IGNORECASE)
_VERTEX = re.compile(r'^[ \t]*(\d+)[ \t]+(?:"(.*?)"|(\S+))', re.MULTILINE)
_LINKS = ("edges", "arcs", "edgeslist", "arcslist", "matrix")
_NOT_NETWORKS = ("partition", "vector", "permutation", "cluster", "hierarchy")


def list_pajek(text: str, name: str) -> EdgeList:
    networks = [sections for sections in _networks(text) if sections[0][0] == "vertices"]
    if not networks or len(networks[0]) < 2 or not re.match(r"\s*\d", networks[0][0][1]):
        raise InputError(f"{name} has no *Edges, *Arcs or *Matrix below a line *Vertices N")
    (_, sizes, vertices, _), *sections = networks[0]
    count, n_first, *_ = (*map(int, re.findall(r"\d+", sizes)), 0)
    ids = numbered_ids(1, count, text.count(" ") + text.count("\t"), name)
    n_first *= n_first < count

    parts = [np.empty((4, 0))]
    for keyword, _, body, line in sections:
        if body.strip():
            rows = parse_table("\n" * line + body, name, separator=SPACE)
            links = _links(keyword, rows, count, n_first)
            parts += [
                np.vstack([*part, np.full(len(part[0]), "edges" in keyword)]) for part in links
            ]
    sources, targets, weights, mutual = np.hstack(parts)
    if n_first:
        sources, targets = np.minimum(sources, targets), np.maximum(sources, targets)
        if (sources >= n_first).any() or (targets < n_first).any():
            raise InputError(f"{name} declares two modes, but links two vertices of one mode")

    labels = {str(int(number)): (a or b).strip() for number, a, b in _VERTEX.findall(vertices)}
    names = as_ids(labels.get(number) or number for number in ids.to_pylist())
    split = n_first or count
    notes = [f"Read the first of the file's {len(networks)} networks."] * (len(networks) > 1)
    if len(names[:split].unique()) + len(names[split:].unique()) == count:
        ids, labels = names, {}
    else:
        notes.append("Kept the vertices' numbers as their ids, because their labels repeat.")
    u, v = (ids.take(end.astype(np.int64)) for end in (sources, targets))
    edges = EdgeList(name, u, v, nodes=(ids[:split], ids[split:]), labels=labels, notes=notes)
    pairs = set(zip(sources[mutual == 0], targets[mutual == 0], strict=True))
    directed = any((v, u) not in pairs for u, v in pairs)
    weights = np.nan_to_num(weights, nan=1)
    return replace(
        edges, bipartite=bool(n_first), directed=directed, mutual=mutual > 0, weights=weights
    )


def _networks(text: str) -> list[list[tuple[str, str, str, int]]]:
    """Each network's sections: the keyword, the rest of its line, the body, and the lines above."""
    text = re.sub(r"(?m)^[ \t]*(%|#|/\*).*", "", text)
    lead, *parts = _SECTION.split(text)
    networks: list[list[tuple[str, str, str, int]]] = []
    line, inside = lead.count("\n"), True
    for keyword, rest, body in zip(
        map(str.lower, parts[::3]), parts[1::3], parts[2::3], strict=True
    ):
        inside = keyword == "network" or (inside and keyword not in _NOT_NETWORKS)
        if inside and (keyword == "vertices" or (keyword in _LINKS and not networks)):
            networks.append([])
        if inside and keyword in ("vertices", *_LINKS):
            networks[-1].append((keyword, rest, body, line))
        line += body.count("\n")
    return networks


def _links(keyword: str, rows: Table, count: int, n_first: int) -> Iterator[list[np.ndarray]]:
    """A section's sources, targets and weights, in one or more parts."""
    if keyword == "matrix":
        values, shape = to_numbers(rows.cells), (n_first or count, count - n_first)
        if len(values) != shape[0] * shape[1] or np.isnan(values).any():
            raise rows.fault(0, "expected a matrix of {} by {} numbers".format(*shape))
        u, v = np.nonzero(values.reshape(shape))
        yield [u, v + n_first, values[values != 0]]
    elif keyword.endswith("list"):
        for i in range(1, rows.widths.max()):
            rows = rows.select(rows.widths > i)
            yield [_vertices(rows, 0, count), _vertices(rows, i, count), np.ones(len(rows))]
    else:
        yield [_vertices(rows, 0, count), _vertices(rows, 1, count), to_numbers(rows.column(2))]


def _vertices(rows: Table, column: int, count: int) -> np.ndarray:
    numbers = to_numbers(rows.column(column))
    if not (valid := (numbers >= 1) & (numbers <= count) & (numbers == numbers.round())).all():
        raise rows.fault(int(valid.argmin()), f"expected a vertex number from 1 to {count}")
    return numbers - 1
