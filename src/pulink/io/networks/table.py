"""The links of a table: an edge list, or a matrix with a cell for each pair."""

import re
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pyarrow.compute as pc

from pulink.config.reading import LinkOptions
from pulink.errors import InputError
from pulink.io.formats.edge_list import EdgeList, counted
from pulink.io.formats.exports import Export, find_export
from pulink.io.networks.adjacency import list_matrix
from pulink.io.networks.checks import (
    check_sides,
    check_widths,
    refuse_other_tables,
    whole_numbers,
    with_both_ends,
    without_remarks,
)
from pulink.io.networks.roles import choose_ends, choose_weights, refuse_unclear_labels
from pulink.io.tables.cells import to_flags, to_numbers
from pulink.io.tables.delimited import parse_table, refuse_totals, without_title
from pulink.io.tables.header import split_header
from pulink.io.tables.separators import NAMES
from pulink.io.tables.table import Table
from pulink.io.tables.times import looks_like_times, parse_times

_ATTRIBUTE_DICT = re.compile(r"^([^{\n]*)([ \t,;])\{(?:'.*)?\}$", re.MULTILINE)
_SHOWN = 20  # columns named in a note


def list_delimited(text: str, name: str, options: LinkOptions) -> EdgeList:
    if "}" in text and _ATTRIBUTE_DICT.search(text):
        return _list_networkx_text(text, name, options)
    table = without_title(parse_table(text, name, separator=options.separator))
    return list_table(table, options, text)


def list_table(table: Table, options: LinkOptions, text: str = "") -> EdgeList:
    """The links of a table, whose header may still be its first row. `text` is its source."""
    if not table.names:
        refuse_totals(table)
    matrix = None if options.columns else list_matrix(table, options)
    return matrix or _list_edges(_best_split(table, text) if text else table, options)


def _list_edges(table: Table, options: LinkOptions) -> EdgeList:
    columns = options.columns or ()
    numbered = [int(column) - 1 for column in columns if str(column).isdecimal()]
    filled = [i for i in range(4) if not table.is_blank(i)][:2]
    asked = [*columns, options.weight_column, options.time]
    table = split_header(table, options.header, asked=asked, id_columns=numbered or filled)
    if not len(table):
        raise InputError(f"{table.name} has a header but no rows of links")

    top = "\n".join(comment for _, comment in table.comments[:10])
    if options.bipartite is None and (konect := re.match(r"%\s*(bip|a?sym)\b", top)):
        options = replace(options, bipartite=konect[1] == "bip")
    edges = list_rows(table := _without_size_line(table), options)
    edges.bipartite = options.bipartite
    edges.directed |= bool(re.search(r"(?im)^%\s*asym\b|^#\s*directed\b", top))  # KONECT, SNAP
    if table.comments:
        among = [f"line {line}" for line, _ in table.comments if line > table.lines[0]]
        where = f", among the links too ({', '.join(among[:5])})" if among else ""
        edges.notes.append(f"Skipped {counted(len(table.comments), 'comment line')}{where}.")
    stated = re.search(r"(?m)^# Nodes: \d+ Edges: (\d+)|^% (\d+) \d+ \d+\s*$", top)
    if stated and (count := int(stated[1] or stated[2])) > len(table):
        edges.notes.append(
            f"The file announces {count:,} links but lists {len(table):,}: is it cut short?"
        )
    return edges


def _list_networkx_text(text: str, name: str, options: LinkOptions) -> EdgeList:
    """Make columns of the weight and the time in each `a b {'weight': 2, ...}`."""
    if re.search(r"(?m)^\S+ \d+\n[^\s,;]+ \{", text):
        raise InputError(f"{name} is a multi-line adjacency list. Save it with write_edgelist")
    weight = str(options.weight_column or "weight")
    keys = {"weight" if weight.isdecimal() else weight: "1"}
    keys |= {} if options.time is None else {str(options.time): "NA"}
    if absent := [key for key in keys if key != "weight" and f"'{key}': " not in text]:
        raise InputError(f"no link in {name} has the attribute {absent[0]!r}")

    def columns(row: re.Match[str]) -> str:
        found = (re.search(rf"'{re.escape(k)}': (?:np\.\w+\()?([^,}})]+)", row[0]) for k in keys)
        values = (
            m[1].replace("'", '"') if m else d for m, d in zip(found, keys.values(), strict=True)
        )
        return row[2].join([row[1], *values])

    table = parse_table(_ATTRIBUTE_DICT.sub(columns, text), name, separator=options.separator)
    if table.width != 2 + len(keys):
        return list_table(without_title(table), options)
    return list_table(replace(table, names=("", "", *keys)), replace(options, columns=(1, 2)))


def _best_split(table: Table, text: str) -> Table:
    """Where ids hold a likelier separator, as in `gi|1 gi|2`, take the one that links them up."""
    for rival in table.rivals if table.rivals and not _links_up(table) else ():
        with suppress(InputError):
            other = without_title(parse_table(text, table.name, separator=rival))
            if (other.widths == other.width).mean() > 0.9 and _links_up(other):
                break
    else:
        return table
    if table.separator == "\t" and not table.is_blank(1):  # a tab is hardly part of an id
        raise InputError(
            f"{table.name}: either a tab or a {NAMES[rival]} may separate a link's ends. "
            f"Pass --separator tab or --separator {NAMES[rival]}"
        )
    return other


def _links_up(table: Table) -> bool:
    found = pc.is_in(table.column(1), value_set=table.distinct(0))
    return bool(found.true_count >= len(table) / 4)


def _without_size_line(table: Table) -> Table:
    """Set aside a first row that gives the number of nodes, then of the rows that follow."""
    row = table.row(0)
    if len(table) > 10 and len(row) in (2, 3) and row[-1] == str(len(table) - 1):
        largest = to_numbers(table.select(slice(1, None)).block([0, 1])).max()
        fits = row[-2].isdecimal() and int(row[-2]) in (largest, largest + 1)
        if fits and (len(row) != table.width or len(table) > largest + 2):
            return table.below_title(1)
    return table


def list_rows(table: Table, options: LinkOptions) -> EdgeList:
    export = find_export(table)
    if given := options.columns or (export and export.ends):
        ends = table.find(given[0]), table.find(given[1])
    else:
        refuse_other_tables(table)
        check_widths(table)
        ends = choose_ends(table, options)
        table = without_remarks(table, ends, options.header)
    used = [*ends, *(table.find(c) for c in (options.time, options.weight_column) if c is not None)]
    if len(set(used)) < len(used):
        raise InputError("a link's two ends, its time and its weight need different columns")

    skip = export.skip_missing if export and options.skip_missing is None else options.skip_missing
    whole, ids = with_both_ends(table, ends, skip)
    notes, table = _layout_notes(table, whole, ends, export), whole
    sources, targets = whole_numbers(table.name, ids, notes)
    edges = EdgeList(table.name, sources, targets, notes=notes)
    if max(ends) < len(table.names) and all(table.names[i] for i in ends):
        edges.end_names = table.names[ends[0]], table.names[ends[1]]
    if options.bipartite is None:
        check_sides(table, ends, edges)
    if options.time is not None:
        where = f"{table.name}, {table.label(used[2])}"
        edges.times = parse_times(table.column(used[2]), where, table.lines)

    others = [i for i in range(table.widths.max()) if i not in used]
    others = _weigh(edges, table, others, export, options)
    if options.weight is None and not export:
        refuse_unclear_labels(table, others, max(ends))
    if export and export.labels and not options.columns:
        used += (labels := [table.find(column) for column in export.labels])
        pairs = zip(table.block(ends).to_pylist(), table.block(labels).to_pylist(), strict=True)
        edges.labels = {node: name for node, name in pairs if name != "-"}
    for i in (i for i in others if table.label(i) == "Type"):  # Gephi's column of directions
        kinds = pc.ascii_lower(table.column(i))
        edges.mutual = np.asarray(pc.equal(kinds, "undirected"))
        edges.directed = kinds.index("directed").as_py() >= 0
        if edges.directed or edges.mutual.any():
            used.append(i)
    notes += _unused(table, [i for i in others if i not in used], edges, options)
    return edges


def _weigh(
    edges: EdgeList, table: Table, others: list[int], export: Export | None, options: LinkOptions
) -> list[int]:
    """Give the edges its weights, with 0 where any column says no, and return the other ones."""
    weights = {} if options.ignores_weights else choose_weights(table, others, options)
    if export and export.negative in others and not options.ignores_weights:
        weights[export.negative] = np.where(to_flags(table.column(export.negative)) > 0, 0.0, 1.0)
    if weights:
        denied = np.any([values == 0 for values in weights.values()], axis=0)
        edges.weights = np.where(denied, 0, next(iter(weights.values())))
        edges.weight_name = " and ".join(map(table.label, weights))
    return [i for i in others if i not in weights]


def _layout_notes(
    table: Table, whole: Table, ends: tuple[int, int], export: Export | None
) -> list[str]:
    notes = [f"Skipped line {line}, above the table: {text[:80]!r}." for line, text in table.titles]
    if table.names or ends != (0, 1) or export:
        kind = f", as in an export of {export.name}" if export else ""
        notes.append(f"Read links from {table.label(ends[0])} to {table.label(ends[1])}{kind}.")
    elif not table.row(0)[0].isdigit():
        notes.append(f"Found no header: line {table.lines[0]} is a link.")
    if dropped := len(table) - len(whole):
        first = table.lines[np.isin(table.lines, whole.lines).argmin()]
        notes.append(f"Dropped {counted(dropped, 'row')} without an end, first on line {first}.")
    return notes


def _unused(table: Table, others: list[int], edges: EdgeList, options: LinkOptions) -> list[str]:
    if not others:
        return []
    more = f" and {len(others) - _SHOWN:,} more" if len(others) > _SHOWN else ""
    names = ", ".join(map(table.label, others[:_SHOWN])).replace(", column ", ", ")
    notes = [f"Ignored {names}{more}."]
    sample = table.spread(1000)
    timed = [i for i in others[:_SHOWN] if looks_like_times(sample.column(i), table.label(i))]
    numeric = [i for i in others[:_SHOWN] if table.is_numeric(i) and i not in timed]
    if timed and options.time is None:
        notes.append(
            f"To learn from the times in {table.label(timed[0])}, pass --time {timed[0] + 1}."
        )
    if numeric and edges.weights is None and options.weight is None:
        notes.append("If one holds weights or times, name it with --weight or --time.")
    return notes
