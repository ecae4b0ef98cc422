"""Giving each column of an edge list its role, and reading the rows by those roles."""

from dataclasses import replace
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pulink.config.reading import LinkOptions, as_list
from pulink.errors import InputError
from pulink.io.cells import has_text
from pulink.io.flags import to_flags
from pulink.io.formats.edge_list import EdgeList, counted
from pulink.io.formats.exports import Export, find_export
from pulink.io.ids import as_ids, respell_numbers
from pulink.io.networks.checks import (
    check_widths,
    refuse_other_tables,
    with_both_ends,
    without_remarks,
)
from pulink.io.networks.ends import choose_ends
from pulink.io.networks.lists import has_lists, members, refuse_unsplit, split_ends
from pulink.io.networks.weights import read_weights, refuse_possible_non_links, says_no
from pulink.io.tables.table import ATTRIBUTES, Table
from pulink.io.tables.times import looks_like_times, parse_times
from pulink.io.tables.typed import attribute_table

_HINTED = 20  # ignored columns that are searched for times and weights
_PARALLEL_KEYS = {"key", "networkx_key", "id"}  # by which networkx counts parallel links


def list_rows(table: Table, options: LinkOptions) -> EdgeList:
    """The links of a table whose header has been set aside."""
    export = find_export(table)
    ends = _find_ends(table, export, options)
    roles = _given_roles(table, options, ends)
    notes: list[str] = []
    table = _rows_of_links(table, ends, export, options, notes)
    edges = EdgeList(table.name, table.encoded(ends[0]), table.encoded(ends[-1]), notes=notes)
    edges.columns = ends
    if all(map(table.heading, ends)):
        edges.end_names = table.names[ends[0]], table.names[ends[-1]]
    roles |= _read_conventions(edges, table, roles, export, options)
    roles |= _read_details(edges, table, roles, export, options)

    if options.split is None and not export:
        refuse_unsplit(table, ends)
    if options.split_mark or any(has_lists(table, end) for end in ends):
        edges = _with_lists_split(edges, table, options)
    elif not ends[1:]:
        raise InputError("--columns takes two columns, or one whose cells --split parts into ids")
    edges.notes[:0] = [table.describe(roles)]
    edges.notes += _hints(table, _without_role(table, roles), edges, options)
    return _with_numbers_respelled(edges)


def read_link_attributes(edges: EdgeList, options: LinkOptions) -> EdgeList:
    """Give the links' attributes their roles, as if they were a table's columns."""
    if (rows := edges.link_attributes) is None:
        return edges
    unused = _PARALLEL_KEYS.difference(options.named_columns)
    keys = [key for key in dict.fromkeys(chain.from_iterable(rows)) if key not in unused]
    table = attribute_table(rows, keys, edges.name) if keys else None
    for key in options.named_columns:
        if table is None or not table.has(key):
            known = f"They have {', '.join(map(str, keys[:_HINTED])) or 'none'}"
            raise InputError(f"no link in {edges.name} has the attribute {key!r}. {known}")
    if table is None:
        return edges
    roles, table = _given_roles(table, options), table.where(options.conditions)
    edges = replace(edges.select(table.lines - 1), link_attributes=None)
    roles |= _read_details(edges, table, roles, None, options)
    edges.notes.append(f"The links' attributes: {table.list_roles(roles)}.")
    edges.notes += _hints(table, _without_role(table, roles), edges, options)
    return edges


def _given_roles(table: Table, options: LinkOptions, ends: tuple[int, ...] = ()) -> dict[int, str]:
    """The roles of the ends, and of the columns that options name."""
    given = {table.find(column): role for role, column in options.other_columns.items()}
    if len({*ends, *given}) < len(ends) + len(options.other_columns):
        raise InputError("a link's two ends, its time, weight and relation need different columns")
    roles = {table.find(column): "condition" for column in options.conditions} | given
    return roles | dict(zip(ends, ("source", "target") if ends[1:] else ("group",), strict=False))


def _find_ends(table: Table, export: Export | None, options: LinkOptions) -> tuple[int, ...]:
    if columns := as_list(
        options.columns if options.columns is not None else export and export.ends
    ):
        return tuple(map(table.find, columns))
    if table.n_columns == 1 and (options.split_mark or has_lists(table, 0)):
        return (0,)
    refuse_other_tables(table)
    check_widths(table)
    return choose_ends(table, options)


def _rows_of_links(
    table: Table,
    ends: tuple[int, ...],
    export: Export | None,
    options: LinkOptions,
    notes: list[str],
) -> Table:
    """The rows that are no remarks, that --where wants and that have both ends."""
    table = without_remarks(table, ends, options) if ends[1:] and not export else table
    titles = [title for title in table.titles if title[1] != table.separator.join(table.names)]
    notes += [f"Skipped line {line}, above the table: {text[:80]!r}." for line, text in titles]
    notes += [f"Read it as an export of {export.name}."] if export else []
    if len(wanted := table.where(options.conditions)) < len(table):
        notes.append(f"Kept {len(wanted):,} of {len(table):,} rows, by --where.")
    skip = export.skip_missing if export and options.skip_missing is None else options.skip_missing
    whole = with_both_ends(wanted, ends, skip) if ends[1:] else wanted
    if dropped := len(wanted) - len(whole):
        first = wanted.lines[np.isin(wanted.lines, whole.lines).argmin()]
        notes.append(f"Dropped {counted(dropped, 'row')} without an end, first on line {first}.")
    return whole


def _read_conventions(
    edges: EdgeList,
    table: Table,
    roles: dict[int, str],
    export: Export | None,
    options: LinkOptions,
) -> dict[int, str]:
    """Read an export's names of the nodes and Gephi's directions, and give their roles."""
    found = {}
    if export and export.labels and not options.columns:
        found = {table.find(column): "node names" for column in export.labels}
        ids, names = (table.block(list(columns)).to_pylist() for columns in (edges.columns, found))
        edges.labels = {node: name for node, name in zip(ids, names, strict=True) if name != "-"}
    for i in (i for i in _without_role(table, roles) if table.label(i).lower() == "type"):
        kinds = pc.ascii_lower(table.column(i))
        edges.mutual = np.asarray(pc.equal(kinds, "undirected"))
        edges.directed = kinds.index("directed").as_py() >= 0
        found |= {i: "direction"} if edges.directed or edges.mutual.any() else {}
    return found


def _read_details(
    edges: EdgeList,
    table: Table,
    roles: dict[int, str],
    export: Export | None,
    options: LinkOptions,
) -> dict[int, str]:
    """Read the rows' times, relations and weights, and give the roles of the last.

    A row weighs 0 where a column says that it is no link.
    """
    if options.time is not None:
        where = f"{table.name}, {table.label(time := table.find(options.time))}"
        lines = None if table.form == ATTRIBUTES else table.lines
        edges.times = parse_times(table.column(time), where, lines)
    if options.relation is not None:
        edges.relations = relations = table.column(table.find(options.relation))
        table.refuse(relations, ~has_text(relations), "this link has no relation")
    if options.ignores_weights:
        return {}
    others = _without_role(table, roles)
    found = read_weights(table, others, options)
    if export and export.negative in others:
        found[export.negative] = np.where(to_flags(table.column(export.negative)) > 0, 0.0, 1.0)
    marking = {i for i, values in found.items() if says_no(values)}
    denied = np.any([values == 0 for values in found.values()], axis=0)
    if not (export or marking):
        rows = table.select(~denied) if denied.any() and not denied.all() else table
        others = [i for i in others if i not in found]
        third = max(edges.columns, default=-1) + 1
        refuse_possible_non_links(rows, others, third, bool(found), options)
    if found:
        edges.weights = np.where(denied, 0, next(iter(found.values())))
        edges.weight_name = " and ".join(map(table.label, found))
        edges.weight_column = table.argument(next(iter(found)))
    return {i: "link or not" if i in marking else "weight" for i in found}


def _with_lists_split(edges: EdgeList, table: Table, options: LinkOptions) -> EdgeList:
    rows, sources, targets = split_ends(table, edges.columns, options)
    edges = replace(edges.select(rows), sources=sources, targets=targets)
    edges.notes.append(
        f"The lists in {counted(len(table), 'row')} gave {counted(len(rows), 'pair')}."
    )
    if edges.columns[1:]:
        return edges
    if options.bipartite:
        raise InputError("--bipartite needs two columns, one for each kind of node")
    return replace(edges, mutual=True, nodes=(members(table, edges.columns[0], options), as_ids()))


def _with_numbers_respelled(edges: EdgeList) -> EdgeList:
    ends = [end.dictionary_encode() for end in (edges.sources, edges.targets)]
    parts = [*(end.dictionary for end in ends), edges.nodes[0]]
    ids = pa.concat_arrays(parts)
    spelled = respell_numbers(ids, edges.name)
    numbered = [2 * pc.ascii_is_decimal(part).true_count > len(part) for part in parts[:2]]
    if spelled.equals(ids) and sum(numbered) == 1:  # beside a column of names
        end = numbered.index(True)
        parts[end] = respell_numbers(parts[end], edges.name)
        spelled = pa.concat_arrays(parts)
    if spelled.equals(ids):
        return replace(edges, sources=ends[0], targets=ends[1])
    at = pc.equal(ids, spelled).index(False).as_py()
    edges.notes.append(f"Read ids such as {ids[at]} as {spelled[at]}, as all are whole numbers.")
    first, second = len(parts[0]), len(parts[0]) + len(parts[1])
    sources, targets = spelled.take(ends[0].indices), spelled[first:].take(ends[1].indices)
    return replace(edges, sources=sources, targets=targets, nodes=(spelled[second:], as_ids()))


def _without_role(table: Table, roles: dict[int, str]) -> list[int]:
    return [i for i in range(table.widths.max()) if i not in roles]


def _hints(table: Table, ignored: list[int], edges: EdgeList, options: LinkOptions) -> list[str]:
    sample, notes = table.spread(1000), []
    ignored = [i for i in ignored if not table.is_row_index(i)][:_HINTED]
    timed = [i for i in ignored if looks_like_times(sample.column(i), table.label(i))]
    if timed and options.time is None:
        label, column = table.label(timed[0]), table.argument(timed[0])
        notes.append(f"To learn from the times in {label}, pass --time {column}.")
    numeric = any(table.is_numeric(i) for i in ignored if i not in timed)
    if numeric and edges.weights is None and options.weight is None:
        notes.append("If an ignored column holds weights or times, pass --weight or --time.")
    return notes
