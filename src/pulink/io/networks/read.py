"""Reading a network from a file or an object, whatever its form."""

import os
import shlex
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from pulink.config.reading import LinkOptions, ReadOptions, RelatedOptions, as_list
from pulink.errors import InputError
from pulink.graph.graph import Graph
from pulink.io.formats.attributed import from_networkx, list_attributed
from pulink.io.formats.detect import (
    ATTRIBUTE_OPTIONS,
    format_of,
    is_a,
    is_table,
    list_formatted,
    refuse_table_options,
)
from pulink.io.formats.edge_list import EdgeList
from pulink.io.formats.matrices import list_sparse
from pulink.io.networks.adjacency import list_frame_matrix
from pulink.io.networks.arrays import graph_object, is_array, list_array, list_graph_object
from pulink.io.networks.build import build_graph
from pulink.io.networks.numberings import check_numberings
from pulink.io.networks.relations import by_relation, find_target
from pulink.io.networks.roles import read_link_attributes
from pulink.io.networks.table import list_sif, list_table, list_table_file
from pulink.io.nodes.join import with_node_data
from pulink.io.related.columns import ONE_KIND, RelatedNetwork
from pulink.io.related.join import with_related
from pulink.io.tables.read import refuse_sheet
from pulink.io.tables.text import read_file, within_memory
from pulink.io.tables.typed import frame_table


def read_graph(source: Any, **options: Any) -> Graph:
    """A graph from a path, a DataFrame, an (m, 2) array, a sparse matrix, a networkx graph, or
    an object of PyTorch Geometric or OGB.

    The `options` are those of `pulink inspect`, which `pulink.config.reading` declares. Ids
    become text, and nodes are numbered in the order of their ids, so the order of the rows does
    not matter. The graph's `notes` say how it was read, and what was merged or dropped. Where a
    source can be read in two ways, `InputError` offers the options for each.
    """
    reading = ReadOptions(**options)
    if not isinstance(source, Graph):
        return read_network(source, reading)[0]
    settled = {"bipartite": source.n_left is not None, "directed": source.directed}
    given = replace(LinkOptions.of(reading), encoding=None).given()
    if any(value != settled.get(key) for key, value in given.items()):
        raise InputError("a Graph has been read already: give the options when reading it")
    return _with_node_data(with_related(source, _list_related(reading)), reading)


def read_network(source: Any, options: ReadOptions) -> tuple[Graph, EdgeList]:
    """The graph, and its links as the source lists them."""
    own = LinkOptions.of(options)
    with within_memory(_name(source)):
        relations = _list_relations(source, own, ask=options.bipartite is None)
        links = relations.pop(target := find_target(relations, options.target))
        networks = [_own_relation(*other, links, options) for other in relations.items()]
        networks += _list_related(options)
        if networks and links.bipartite is None and options.bipartite is None:
            links = _with_sides_if_apart(links)
        graph = with_related(build_graph(links, own), networks, target or None)
        return _with_node_data(graph, options, links), links


def list_links(source: Any, options: LinkOptions) -> EdgeList:
    """The rows of a source, as it lists them."""
    name = _name(source)
    if isinstance(source, str | os.PathLike):
        file = read_file(source, options.encoding)
        if format_of(file) == ".sif":
            return list_sif(file, options)
        if is_table(file):
            return list_table_file(file, options)
        return read_link_attributes(list_formatted(file, options), options)
    refuse_sheet(name, options)
    if is_a(source, "pandas", "DataFrame"):
        chosen = options.columns or options.where or options.relation
        matrix = None if chosen else list_frame_matrix(source, name, options)
        return matrix or list_table(frame_table(source, name), _by_number(options, source.columns))
    if sparse.issparse(source):
        refuse_table_options(name, options)
        return list_sparse(source, name)
    if is_a(source, "networkx", "Graph"):
        refuse_table_options(name, options, ATTRIBUTE_OPTIONS)
        return read_link_attributes(list_attributed(from_networkx(source), name, options), options)
    if is_array(source):
        return list_array(source, name, options)
    raise InputError(
        f"cannot read a network from {name}. Give a path, a DataFrame or an array of links, a "
        "sparse matrix, or a graph of networkx, PyTorch Geometric or OGB"
    )


def _list_relations(source: Any, options: LinkOptions, ask: bool) -> dict[str, EdgeList]:
    """With `ask`, numbers that may count two kinds of node stop the reading."""
    if (graph := graph_object(source)) is not None:
        refuse_table_options(_name(graph), options, ATTRIBUTE_OPTIONS)
        found = list_graph_object(graph, _name(graph), options)
        return by_relation(found[""]) if "" in found else found
    links = list_links(source, options)
    if ask and links.columns and links.bipartite is None:
        check_numberings(links)
    return by_relation(links)


def _own_relation(
    name: str, links: EdgeList, main: EdgeList, options: ReadOptions
) -> RelatedNetwork:
    """Another relation of the main source. In a file of triples, it has the same numbering."""
    links, directed = replace(links, notes=[]), bool(options.directed)
    if links.relations is not None or not (links.end_names and main.end_names):
        return RelatedNetwork(name, links, directed, triples=True)
    alone = {} if main.bipartite else {main.end_names[0]: ONE_KIND}
    first, second = (alone.get(kind, kind) for kind in links.end_names)
    return RelatedNetwork(name, links, directed, (first, second))


def _list_related(options: ReadOptions) -> list[RelatedNetwork]:
    """Each item is a source, or a mapping with one under `path` and its own options."""
    networks = []
    for number, item in enumerate(as_list(options.related), 1):
        has_options = isinstance(item, Mapping) and "path" in item
        given: dict[str, Any] = {"encoding": options.encoding}
        given |= item if has_options else {"path": item}
        source = given.pop("path")
        own = RelatedOptions(**given)
        if own.kinds is not None and len(as_list(own.kinds)) != 2:
            raise InputError(f"kinds must be two words, such as drug,gene, not {own.kinds!r}")
        is_path = isinstance(source, str | os.PathLike)
        try:
            relations = _list_relations(source, own, ask=False)
            names = relations if own.target is None else [find_target(relations, own.target)]
        except InputError as error:
            if not is_path or "--" not in str(error):
                raise
            place = f"--related {shlex.quote(f'{shlex.quote(str(source))} OPTIONS')}"
            raise InputError(f"{error}\nThis file's options go with it: {place}") from None
        usual = Path(source).name.partition(".")[0] if is_path else f"network {number}"
        for name in names:
            links = relations[name]
            links = replace(links, weights=None) if own.ignores_weights else links
            called = (name or usual) if len(names) > 1 else (own.name or name or usual)
            kinds = (own.kinds[0], own.kinds[1]) if own.kinds else None
            networks.append(RelatedNetwork(called, links, bool(own.directed), kinds))
    return networks


def _with_sides_if_apart(links: EdgeList) -> EdgeList:
    """Beside related networks, columns without a common id are two kinds of node."""
    sources, targets = (
        end.unique().cast(pa.large_string()) for end in (links.sources, links.targets)
    )
    if pc.is_in(sources, targets).true_count:
        return links
    note = "Read the ends as two kinds of node, as no id is both. --no-bipartite turns that off."
    return replace(links, bipartite=True, notes=[*links.notes, note])


def _with_node_data(graph: Graph, options: ReadOptions, links: EdgeList | None = None) -> Graph:
    return with_node_data(
        graph,
        nodes=[*(links.node_tables if links else ()), *as_list(options.nodes)],
        similarity=options.similarity,
        label=options.label,
        features=options.features,
        encoding=options.encoding,
        own=links.node_frame if links else None,
    )


def _name(source: Any) -> str:
    return str(source) if isinstance(source, str | os.PathLike) else f"the {type(source).__name__}"


def _by_number(options: LinkOptions, labels: Iterable[Any]) -> LinkOptions:
    """A DataFrame's columns may be called 0, 1, 2. Such a label wins over a number from 1."""
    numbers = {label: number for number, label in enumerate(labels, 1)}
    columns = as_list(options.columns)
    if not columns or not set(columns) <= set(numbers):
        return options
    given: dict[str, Any] = {role: numbers.get(c, c) for role, c in options.other_columns.items()}
    where = {numbers.get(column, column): values for column, values in options.conditions.items()}
    return replace(options, columns=[numbers[c] for c in columns], where=where or None, **given)
