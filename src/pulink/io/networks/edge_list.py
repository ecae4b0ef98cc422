"""Reading a delimited file that lists one link a row."""

import re
from dataclasses import replace

import numpy as np
import pyarrow.compute as pc

from pulink.errors import InputError
from pulink.io.delimited import parse_table, without_title
from pulink.io.networks.columns import label
from pulink.io.networks.ends import check_choice, choose_ends, overlap
from pulink.io.networks.header import split_header
from pulink.io.networks.listing import Listing, Options, counted
from pulink.io.networks.lookalikes import refuse_lookalikes
from pulink.io.networks.matrices import list_grid
from pulink.io.networks.vocabulary import are_different_kinds
from pulink.io.networks.weights import choose_weight
from pulink.io.separators import NAMES
from pulink.io.table import SAMPLE, SHEET_ERROR, Table, to_numbers

_ATTRIBUTE_DICT = re.compile(r"^([^{\n]*[ \t,;])\{(?:'.*)?\}$", re.MULTILINE)


def list_delimited(text: str, name: str, options: Options) -> Listing:
    """The links of an edge list, or of an adjacency matrix saved as a table."""
    text = _unwrap_attributes(text)
    table = without_title(parse_table(text, name, separator=options.separator))
    if not options.columns and (grid := list_grid(table)):
        return grid
    names, table = split_header(_best_parted(table, text), options)
    if not len(table):
        raise InputError(f"{name} has a header but no rows of links")
    table = _without_size_line(table)
    if any(re.match(r"%\s*bip\b", comment) for _, comment in table.comments[:1]):
        options = replace(options, bipartite=True)  # KONECT's mark
    listing = list_rows(table, names, options)
    listing.bipartite = options.bipartite
    listing.notes[:0] = _layout_notes(table, names)
    return listing


def list_rows(table: Table, names: list[str], options: Options) -> Listing:
    """The links in the rows of `table`, whose columns have these names or none."""
    if not options.columns:
        _check_widths(table, names)
    ends = choose_ends(table, names, options)
    if not options.columns:
        refuse_lookalikes(table, names, ends)
        check_choice(table, names, ends, bool(options.bipartite))
    listing = Listing(table.column(ends[0]), table.column(ends[1]))
    _check_ends(table, listing)
    _mend_float_ids(listing)
    first, second = (label(names, end) for end in ends)
    if options.bipartite is None and are_different_kinds(first, second):
        _check_one_id_space(table, listing, first, second)

    used = set(ends)
    if weight := choose_weight(table, names, ends, options):
        index, listing.weights = weight
        listing.weight_name = label(names, index)
        used.add(index)
    if names or ends != (0, 1):
        listing.notes.append(f"Read links from {first} to {second}.")
    if weight:
        listing.notes.append(f"Used {listing.weight_name} only to tell links from non-links.")
        if unknown := int(np.isnan(weight[1]).sum()):
            listing.notes.append(f"Kept {counted(unknown, 'row')} with no number there.")
    if unused := [label(names, i) for i in range(table.widths.max()) if i not in used]:
        more = f" and {len(unused) - 20:,} more" if len(unused) > 20 else ""
        listing.notes.append(f"Ignored {', '.join(unused[:20])}{more}.")
    return listing


def _unwrap_attributes(text: str) -> str:
    """Reduce the `{'weight': 2, ...}` that networkx writes after a link to the weight."""

    def weight(found: re.Match[str]) -> str:
        value = re.search(r"'weight': (?:np\.\w+\()?([^,})]+)", found[0])
        return found[1] + (value[1] if value else "1")

    return _ATTRIBUTE_DICT.sub(weight, text) if "}" in text else text


def _best_parted(table: Table, text: str) -> Table:
    """Where ids hold a likelier separator, as in `gi|1 gi|2`, take the one that links them up."""
    if not table.rivals or overlap(table, 0, 1):
        return table
    for rival in table.rivals:
        try:
            other = without_title(parse_table(text, table.name, separator=rival))
        except InputError:
            continue
        if (other.widths == other.width).mean() > 0.9 and overlap(other, 0, 1):
            if table.separator == "\t" and not table.is_blank(1):  # a tab is hardly part of an id
                raise InputError(
                    f"{table.name}: either a tab or a {NAMES[rival]} may part a link's ends. "
                    f"Pass --separator tab or --separator {NAMES[rival]}"
                )
            return other
    return table


def _without_size_line(table: Table) -> Table:
    """Set aside a first row that gives the number of nodes, then of the rows that follow."""
    row = table.row(0)
    if len(table) > 10 and len(row) in (2, 3) and row[-1] == str(len(table) - 1):
        rest = table.select(slice(1, None))
        ends = np.concatenate([to_numbers(rest.column(0)), to_numbers(rest.column(1))])
        largest = ends.max()
        fits = row[-2].isdecimal() and int(row[-2]) in (largest, largest + 1)
        if fits and (len(row) != table.width or len(rest) > largest + 1):
            return table.below_title(1)
    return table


def _check_widths(table: Table, names: list[str]) -> None:
    """A row with cells to spare has an id cut in two, or lists several neighbours."""
    allowed = max(len(names), int(table.widths.min(initial=table.width, where=table.widths > 1)), 2)
    if table.widths.max() <= allowed:
        return
    extra = table.column(allowed)
    spare = np.asarray(pc.binary_length(extra)) > 0
    if table.widths.max() == allowed + 1 and not names:  # a weight that only some rows give
        weights = ~np.isnan(to_numbers(extra))
        are_ids = np.asarray(pc.is_in(extra, value_set=table.column(0).unique()))
        spare &= ~weights | (are_ids & (allowed == 2))
    if spare.any():
        row = int(spare.argmax())
        separator = NAMES.get(table.separator, table.separator)
        raise table.fault(
            row,
            f"this row has {table.widths[row]} fields, and others have {allowed}. Put an id in "
            f'"quotes" if it holds a {separator}, pass --columns if the extra fields do not '
            "matter, or name the file .adjlist if rows list a node's neighbours",
        )


def _check_ends(table: Table, listing: Listing) -> None:
    lengths = [np.asarray(pc.binary_length(end)) for end in (listing.sources, listing.targets)]
    if not (whole := np.minimum(*lengths) > 0).all():
        row = int(whole.argmin())
        found = table.separator.join(table.row(row))
        raise table.fault(
            row,
            f"a link needs two ends, but {found[:80]!r} gives fewer when parted at each "
            f"{NAMES.get(table.separator, table.separator)}. Mend the row, or pass --separator "
            "or --columns",
        )
    for end in (listing.sources, listing.targets):
        marked = np.flatnonzero(pc.starts_with(end, "#"))
        failed = marked[np.asarray(pc.match_substring_regex(end.take(marked), SHEET_ERROR))]
        if len(failed):
            raise table.fault(failed[0], f"{end[failed[0]]} is a spreadsheet's error, not an id")
    for source in listing.sources[:SAMPLE].to_pylist():
        if source[0] not in "([{" or re.search(r"[)\]}]", source):
            return
    raise table.fault(0, "the rows are in brackets. Save one link a row, as in a,b")


def _mend_float_ids(listing: Listing) -> None:
    """pandas may save one end as 7.0 throughout, and the other as 7."""
    ends = [listing.sources, listing.targets]
    for floats in ends:
        if len(floats) >= 10 and floats[0].as_py().endswith(".0"):
            cut = pc.replace_substring_regex(floats, r"^(\d+)\.0$", r"\1")
            mended = [cut if end is floats else end for end in ends]
            checks = [pc.ends_with(floats, ".0"), *map(pc.ascii_is_decimal, mended)]
            if all(pc.all(check).as_py() for check in checks):
                listing.sources, listing.targets = mended
                listing.notes.append("Read ids such as 7.0, which fill one column, as 7.")


def _check_one_id_space(table: Table, listing: Listing, first: str, second: str) -> None:
    """User 7 is not item 7."""
    shared = listing.targets.filter(pc.is_in(listing.targets, value_set=listing.sources.unique()))
    if len(shared):
        raise InputError(
            f"{table.name}: {shared[0].as_py()!r} is in both {first} and {second}. Pass "
            "--bipartite if these are two different nodes, or --no-bipartite if they are one"
        )


def _layout_notes(table: Table, names: list[str]) -> list[str]:
    notes = [f"Skipped line {line}, above the table: {text[:80]!r}." for line, text in table.titles]
    if not names and not table.row(0)[0].isdigit():
        notes.append(f"Found no header: line {table.lines[0]} is a link.")
    if table.comments:
        among = [f"line {line}" for line, _ in table.comments if line > table.lines[0]]
        where = f", among the links too ({', '.join(among[:5])})" if among else ""
        notes.append(f"Skipped {counted(len(table.comments), 'comment line')}{where}.")
    for _, comment in table.comments[:10]:
        stated = re.match(r"# Nodes: \d+ Edges: (\d+)|% (\d+) \d+ \d+\s*$", comment)  # SNAP, KONECT
        if stated and (count := int(stated[1] or stated[2])) > len(table):
            notes.append(
                f"The file announces {count:,} links but lists {len(table):,}: is it cut short?"
            )
    return notes
