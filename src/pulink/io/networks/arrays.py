"""Links as arrays: pairs in rows, or the objects of PyTorch Geometric and OGB.

Those are known by their attributes, so that neither package is imported.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from pulink.config.reading import LinkOptions
from pulink.errors import InputError
from pulink.io.formats.edge_list import EdgeList, numbered_ids
from pulink.io.ids import as_ids
from pulink.io.networks.roles import list_rows
from pulink.io.tables.typed import frame_table

if TYPE_CHECKING:
    import pandas as pd

_OF_DATA_SETS = ("get_edge_split", "get_idx_split", "processed_dir")
_DETAILS = ("edge_weight", "edge_year", "edge_time", "t")  # which are shown unasked


def is_array(source: Any) -> bool:
    return isinstance(source, list | tuple) or hasattr(source, "__array__")


def list_array(source: Any, name: str, options: LinkOptions) -> EdgeList:
    """A row for each link. With more than two columns it could be a matrix, so they are named."""
    import pandas as pd

    rows = np.array(source, object) if isinstance(source, list | tuple) else _to_numpy(source)
    if rows.ndim != 2 or (rows.shape[1] != 2 and options.columns is None):
        remedy = "For a table of links, pass columns; for a matrix, give scipy's csr_array of it"
        remedy = "If it is an edge_index, give its .T" if rows.shape[:-1] == (2,) else remedy
        raise InputError(f"{name} has the shape {rows.shape}, and links have (m, 2). {remedy}")
    table = replace(frame_table(pd.DataFrame(rows), name, "an array"), names=())
    return list_rows(table, replace(options, columns=options.columns or (1, 2), header=False))


def graph_object(source: Any) -> Any | None:
    """The graph, if `source` is such an object or a data set that holds one."""
    if any(hasattr(type(source), member) for member in _OF_DATA_SETS):
        if len(source) != 1:
            raise InputError(f"the data set holds {len(source):,} graphs. Give one of them")
        source = source[0]
    if isinstance(source, tuple) and source and isinstance(source[0], Mapping):
        source = source[0]  # without OGB's labels
    if hasattr(source, "iloc"):  # a DataFrame's columns are attributes too
        return None
    keys = ("edge_index_dict", "edge_index")
    return source if any(_get(source, key) is not None for key in keys) else None


def list_graph_object(graph: Any, name: str, options: LinkOptions) -> dict[str, EdgeList]:
    """The links of each edge type under its name, with the nodes and their features."""
    if (indexes := _get(graph, "edge_index_dict")) is None:
        ends = _get(graph, "edge_index")
        edges = _list_index(ends, lambda key: _get(graph, key), name, options)
        features, count = _get(graph, "x", "node_feat"), _get(graph, "num_nodes")
        if options.bipartite:  # one numbering for both sides, so the links tell who is on which
            return {"": replace(edges, node_tables=_node_tables({"node": features}))}
        return {"": _with_nodes(edges, {"node": (_size(ends, features, count), features)})}

    features = _get(graph, "x_dict", "node_feat_dict") or {}
    counts = _get(graph, "num_nodes_dict") or {}
    indexes = {kind: index for kind, index in indexes.items() if not kind[1].startswith("rev_")}
    names = [relation for _, relation, _ in indexes]
    found = {}
    for kind, index in indexes.items():
        source, relation, target = kind
        called = relation if names.count(relation) == 1 else "__".join(kind)
        own = options if options.target in (None, called) else LinkOptions(bipartite=False)
        edges = _list_index(index, _detail_of(graph, kind), f"{name}'s {called}", own)
        sides = {}
        for side in (source, target):
            ends = [index[end] for end in (0, 1) if kind[2 * end] == side]
            sides[side] = _size(ends, features.get(side), counts.get(side)), features.get(side)
        found[called] = replace(_with_nodes(edges, sides), end_names=(source, target))
    return found


def _list_index(
    ends: Any, detail: Callable[[str], Any], name: str, options: LinkOptions
) -> EdgeList:
    """The links of an `edge_index`. `detail` gives the array under a key, or None."""
    import pandas as pd

    if len(ends) != 2:
        raise InputError(f"the edge_index of {name} must have two rows")
    columns = {"source": _to_numpy(ends[0]), "target": _to_numpy(ends[1])}
    asked = [str(key) for key in options.named_columns]
    for key in (*asked, *_DETAILS):
        values = None if (found := detail(key)) is None else _to_numpy(found)
        if values is not None and values.size == len(columns["source"]):
            columns["weight" if key == "edge_weight" and key not in asked else key] = values.ravel()
    table = frame_table(pd.DataFrame(columns), name, "arrays")
    edges = list_rows(table, replace(options, columns=(1, 2)))
    return replace(edges, end_names=None, columns=())


def _with_nodes(edges: EdgeList, sides: dict[str, tuple[int, Any]]) -> EdgeList:
    """With each side's number of nodes and their features."""
    ids = [numbered_ids(0, size, len(edges.sources), edges.name) for size, _ in sides.values()]
    tables = _node_tables({side: features for side, (_, features) in sides.items()})
    nodes = ids[0], ids[1] if ids[1:] else as_ids()
    return replace(edges, bipartite=len(sides) == 2, nodes=nodes, node_tables=tables)


def _node_tables(features: dict[str, Any]) -> list["pd.DataFrame"]:
    import pandas as pd

    tables = []
    for side, found in features.items():
        if found is not None:
            values = (rows := _to_numpy(found)).astype(np.float32).reshape(len(rows), -1)
            vectors = pa.FixedSizeListArray.from_arrays(values.ravel(), values.shape[1])
            column = pd.arrays.ArrowExtensionArray(vectors) if values.shape[1] > 1 else values[:, 0]
            name = "x" if len(features) == 1 else f"{side} x"
            tables.append(pd.DataFrame({side: range(len(values)), name: column}))
    return tables


def _size(ends: Any, features: Any, count: int | None) -> int:
    largest = max(int(_to_numpy(end).max(initial=-1)) for end in ends)
    return max(largest + 1, 0 if features is None else len(features), count or 0)


def _detail_of(graph: Any, kind: tuple[str, str, str]) -> Callable[[str], Any]:
    return lambda key: (_get(graph, f"{key}_dict", key) or {}).get(kind)


def _get(source: Any, *keys: str) -> Any:
    """The first of these entries or attributes that `source` has; else None."""
    for key in keys:
        with suppress(AttributeError, KeyError):
            value = source[key] if isinstance(source, dict) else getattr(source, key)
            if value is not None:
                return value
    return None


def _to_numpy(values: Any) -> np.ndarray:
    if hasattr(values, "detach"):  # a tensor, which may be sparse or on a GPU
        values = values.detach().cpu().to_dense()
    return np.asarray(values)
