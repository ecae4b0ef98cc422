"""The links in a table's rows, once its header is set aside."""

from dataclasses import replace

import numpy as np
import pyarrow.compute as pc

from pulink.errors import InputError
from pulink.io.networks.checks import check_sides, check_widths, whole_numbers, with_both_ends
from pulink.io.networks.ends import choose_ends
from pulink.io.networks.exports import find_export
from pulink.io.networks.listing import Listing, Options, counted
from pulink.io.networks.lookalikes import refuse_other_tables, without_stray_rows
from pulink.io.networks.marks import choose_marks, refuse_unclear_marks, to_marks
from pulink.io.table import Table
from pulink.io.times import looks_like_times, parse_times

_SHOWN = 20  # columns named in a note


def list_rows(table: Table, options: Options) -> Listing:
    export = find_export(table)
    if export and options.skip_missing is None:
        options = replace(options, skip_missing=export.skip_missing)
    if export or options.columns:
        ends = choose_ends(table, replace(options, columns=options.columns or export.ends))
    else:
        refuse_other_tables(table)
        check_widths(table)
        ends = choose_ends(table, options)
        table = without_stray_rows(table, ends, options.header)
    notes = [f"Skipped line {line}, above the table: {text[:80]!r}." for line, text in table.titles]
    if table.names or ends != (0, 1) or export:
        kind = f", as in an export of {export.name}" if export else ""
        notes.append(f"Read links from {table.label(ends[0])} to {table.label(ends[1])}{kind}.")
    elif not table.row(0)[0].isdigit():
        notes.append(f"Found no header: line {table.lines[0]} is a link.")
    whole, ids = with_both_ends(table, ends, options.skip_missing)
    if dropped := len(table) - len(whole):
        first = np.setdiff1d(table.lines, whole.lines)[0]
        notes.append(
            f"Dropped {counted(dropped, 'row')} with a missing end, first on line {first}."
        )
    table = whole

    listing = Listing(table.name, *whole_numbers(table, ids, notes), notes=notes)
    if options.bipartite is None:
        check_sides(table, ends, listing)
    if table.names and all(names := ["".join(table.names[i : i + 1]) for i in ends]):
        listing.end_names = names[0], names[1]
    used = set(ends)
    if options.time is not None:
        used.add(at := table.find(options.time))
        where = f"{table.name}, {table.label(at)}"
        listing.times = parse_times(table.column(at), where, table.lines)
    others = [i for i in range(table.widths.max()) if i not in used]
    if len(used) < 2 + (options.time is not None) or (
        options.weight_column is not None and table.find(options.weight_column) in used
    ):
        raise InputError("the ends, the time and the weight each need a column of their own")

    marks = {} if options.ignores_weights else choose_marks(table, others, options)
    if export and export.negative in others and not options.ignores_weights:
        marks[export.negative] = np.where(to_marks(table.column(export.negative)) > 0, 0.0, 1.0)
    others = [i for i in others if i not in marks]
    if options.weight is None and not export:
        refuse_unclear_marks(table, others, max(ends))
    if marks:
        denied = np.any([values == 0 for values in marks.values()], axis=0)
        listing.weights = np.where(denied, 0, next(iter(marks.values())))
        listing.weight_name = " and ".join(map(table.label, marks))
    if export and not options.columns and export.labels:
        names = table.block(list(map(table.find, export.labels))).to_pylist()
        pairs = zip(table.block(ends).to_pylist(), names, strict=True)
        listing.labels = {node: name for node, name in pairs if name != "-"}
    for kinds in (table.column(i) for i in others if table.label(i).lower() == "type"):  # Gephi's
        listing.mutual = np.asarray(pc.equal(pc.ascii_lower(kinds), "undirected"))
        listing.directed = pc.ascii_lower(kinds).index("directed").as_py() >= 0
    notes += _unused(table, others, listing, options)
    return listing


def _unused(table: Table, others: list[int], listing: Listing, options: Options) -> list[str]:
    if not others:
        return []
    more = f" and {len(others) - _SHOWN:,} more" if len(others) > _SHOWN else ""
    notes = [f"Ignored {', '.join(map(table.label, others[:_SHOWN]))}{more}."]
    sample = table.select(slice(None, None, 1 + len(table) // 1000))
    timed = [i for i in others[:_SHOWN] if looks_like_times(sample.column(i), table.label(i))]
    numeric = [i for i in others[:_SHOWN] if table.is_numeric(i) and i not in timed]
    if timed and options.time is None:
        notes.append(
            f"To learn from the times in {table.label(timed[0])}, pass --time {timed[0] + 1}."
        )
    if numeric and listing.weights is None and options.weight is None:
        notes.append("If one holds weights or times, name it with --weight or --time.")
    return notes
