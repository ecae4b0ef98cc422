"""A source with several kinds of link: the one to complete, and the others as evidence."""

from dataclasses import replace

import numpy as np
import pyarrow.compute as pc

from pulink.errors import InputError
from pulink.io.formats.edge_list import EdgeList


def by_relation(edges: EdgeList) -> dict[str, EdgeList]:
    """Each relation's rows under its name. Rows without relations go under ""."""
    if edges.relations is None:
        return {"": edges}
    names = edges.relations.unique().sort()
    codes = np.asarray(pc.index_in(edges.relations, names))
    rows = np.split(np.argsort(codes, kind="stable"), np.bincount(codes).cumsum()[:-1])
    plain = replace(edges, nodes=EdgeList.nodes)  # a node of another relation is no candidate
    return {name: plain.select(own) for name, own in zip(names.to_pylist(), rows, strict=True)}


def find_target(relations: dict[str, EdgeList], target: str | int | None) -> str:
    """The name of the relation that `target` means, or of the only one."""
    source = next(iter(relations.values())).name
    if target is None and len(relations) == 1:
        return next(iter(relations))
    if list(relations) == [""]:
        raise InputError(f"{source}: --target needs --relation, the column that holds {target!r}")
    for spell in (str, lambda name: str(name).strip().lower()):
        if len(found := [name for name in relations if spell(name) == spell(target)]) == 1:
            return found[0]
    sizes = sorted(((len(e.sources), name) for name, e in relations.items()), reverse=True)
    listed = ", ".join(f"{name} ({size:,} rows)" for size, name in sizes[:50])
    cause = "has several relations" if target is None else f"has no relation {target!r}"
    raise InputError(f"{source} {cause}. Pass --target with the one to complete: {listed}")
