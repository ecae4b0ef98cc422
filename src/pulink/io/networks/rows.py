"""The links in a table's rows, once its header is set aside."""

import numpy as np
import pyarrow.compute as pc

from pulink.errors import InputError
from pulink.io.formats.exports import Export, find_export
from pulink.io.networks.checks import check_sides, check_widths, whole_numbers, with_both_ends
from pulink.io.networks.ends import choose_ends
from pulink.io.networks.listing import Listing, Options, counted
from pulink.io.networks.lookalikes import refuse_other_tables
from pulink.io.networks.marks import choose_marks, refuse_unclear_marks
from pulink.io.networks.strays import without_stray_rows
from pulink.io.tables.numbers import to_marks
from pulink.io.tables.table import Table
from pulink.io.tables.times import looks_like_times, parse_times

_SHOWN = 20  # columns named in a note


def list_rows(table: Table, options: Options) -> Listing:
    export = find_export(table)
    if given := options.columns or (export and export.ends):
        ends = table.find(given[0]), table.find(given[1])
    else:
        refuse_other_tables(table)
        check_widths(table)
        ends = choose_ends(table, options)
        table = without_stray_rows(table, ends, options.header)
    used = [*ends, *(table.find(c) for c in (options.time, options.weight_column) if c is not None)]
    if len(set(used)) < len(used):
        raise InputError("a link's two ends, its time and its weight need different columns")

    skip = export.skip_missing if export and options.skip_missing is None else options.skip_missing
    whole, ids = with_both_ends(table, ends, skip)
    notes, table = _layout_notes(table, whole, ends, export), whole
    sources, targets = whole_numbers(table.name, ids, notes)
    listing = Listing(table.name, sources, targets, notes=notes)
    if max(ends) < len(table.names) and all(table.names[i] for i in ends):
        listing.end_names = table.names[ends[0]], table.names[ends[1]]
    if options.bipartite is None:
        check_sides(table, ends, listing)
    if options.time is not None:
        where = f"{table.name}, {table.label(used[2])}"
        listing.times = parse_times(table.column(used[2]), where, table.lines)

    others = [i for i in range(table.widths.max()) if i not in used]
    others = _weigh(listing, table, others, export, options)
    if options.weight is None and not export:
        refuse_unclear_marks(table, others, max(ends))
    if export and export.labels and not options.columns:
        used += (labels := [table.find(column) for column in export.labels])
        pairs = zip(table.block(ends).to_pylist(), table.block(labels).to_pylist(), strict=True)
        listing.labels = {node: name for node, name in pairs if name != "-"}
    for i in (i for i in others if table.label(i) == "Type"):  # Gephi's column of directions
        kinds = pc.ascii_lower(table.column(i))
        listing.mutual = np.asarray(pc.equal(kinds, "undirected"))
        listing.directed = kinds.index("directed").as_py() >= 0
        if listing.directed or listing.mutual.any():
            used.append(i)
    notes += _unused(table, [i for i in others if i not in used], listing, options)
    return listing


def _weigh(
    listing: Listing, table: Table, others: list[int], export: Export | None, options: Options
) -> list[int]:
    """Give the listing its weights, with 0 where any column says no, and return the other ones."""
    marks = {} if options.ignores_weights else choose_marks(table, others, options)
    if export and export.negative in others and not options.ignores_weights:
        marks[export.negative] = np.where(to_marks(table.column(export.negative)) > 0, 0.0, 1.0)
    if marks:
        denied = np.any([values == 0 for values in marks.values()], axis=0)
        listing.weights = np.where(denied, 0, next(iter(marks.values())))
        listing.weight_name = " and ".join(map(table.label, marks))
    return [i for i in others if i not in marks]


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


def _unused(table: Table, others: list[int], listing: Listing, options: Options) -> list[str]:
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
    if numeric and listing.weights is None and options.weight is None:
        notes.append("If one holds weights or times, name it with --weight or --time.")
    return notes
