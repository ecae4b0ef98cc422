"""Faults in an edge list's rows and ids, which are mended where that is safe and else refused."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pulink.errors import InputError
from pulink.io.ids import as_ids
from pulink.io.networks.listing import Listing, counted
from pulink.io.separators import NAMES
from pulink.io.table import SHEET_ERROR, Table, to_numbers
from pulink.io.vocabulary import are_pair

_NO_ID = as_ids(["-", "--", "\\N", "?", ".", "N/A", "n/a", "<NA>"])
_WHOLE = r"^\d+(\.0+)?$|^\d(\.\d+)?[eE]\+\d\d$"


def check_widths(table: Table) -> None:
    """A row with cells to spare has an id cut in two, or lists several neighbours."""
    narrowest = int(table.widths.min(initial=table.width, where=table.widths > 1))
    allowed = max(len(table.names), narrowest, 2)
    if table.widths.max() <= allowed:
        return
    extra = table.column(allowed)
    spare = np.asarray(pc.binary_length(extra)) > 0
    if table.widths.max() == allowed + 1 and not table.names:  # a weight that only some rows give
        are_ids = np.asarray(pc.is_in(extra, value_set=table.column(0).unique()))
        spare &= np.isnan(to_numbers(extra)) | (are_ids & (allowed == 2))
    if spare.any():
        row = int(spare.argmax())
        raise table.fault(
            row,
            f"this row has {table.widths[row]} fields, and others have {allowed}. Put an id in "
            f'"quotes" if it holds a {NAMES.get(table.separator, table.separator)}, pass --columns '
            "if the extra fields do not matter, or name the file .adjlist if rows list a node's "
            "neighbours",
        )


def with_both_ends(
    table: Table, ends: tuple[int, int], skip: bool | None
) -> tuple[Table, list[pa.Array]]:
    """The rows that have two ids, and those ids. With `skip` false, a mark such as - is an id."""
    columns = [table.column(end) for end in ends]
    absent = np.array([_is_absent(cells, marks=skip is not False) for cells in columns])
    whole = ~absent.any(axis=0)
    if whole.all():
        return table, columns
    if skip and whole.any():
        return table.select(whole), [cells.filter(whole) for cells in columns]
    row = int(whole.argmin())
    cell = columns[absent[:, row].argmax()][row].as_py()
    cause = f"{cell} is " + ("a spreadsheet's error" if cell[:1] == "#" else "a mark for no id")
    if not cell:
        found = table.separator.join(table.row(row))[:80]
        separator = NAMES.get(table.separator, table.separator)
        cause = f"a link needs two ends, but {found!r} gives fewer when split at each {separator}"
    advice = f"Mend it, or pass --skip-missing to drop {counted((~whole).sum(), 'such row')}"
    raise table.fault(row, f"{cause}. {advice if whole.mean() > 0.25 else 'Mend the file'}")


def _is_absent(cells: pa.Array, marks: bool) -> np.ndarray:
    lengths = np.asarray(pc.binary_length(cells))
    absent = lengths == 0
    if marks:
        rows = np.flatnonzero(np.asarray(pc.invert(pc.ascii_is_alnum(cells))) & (lengths < 9))
        odd = cells.take(rows)
        absent[rows] |= np.asarray(
            pc.or_(pc.is_in(odd, _NO_ID), pc.match_substring_regex(odd, SHEET_ERROR))
        )
    return absent


def whole_numbers(table: Table, columns: list[pa.Array], notes: list[str]) -> list[pa.Array]:
    """Spell whole numbers one way, where pandas wrote some ids as 7.0 or R wrote 1e+05."""
    plain = [pc.ascii_is_decimal(cells) for cells in columns]
    if not any(mask.false_count for mask in plain) or not re.search(_WHOLE, str(columns[0][0])):
        return columns
    odd = pa.concat_arrays([c.filter(pc.invert(m)) for c, m in zip(columns, plain, strict=True)])
    odd = odd.unique()
    if pc.match_substring_regex(odd, _WHOLE).false_count:
        return columns
    for rounded in odd.filter(pc.match_substring_regex(odd, r"E\+[1-9]"))[:1]:
        raise InputError(
            f"{table.name}: a spreadsheet has rounded the id {rounded}. Export the ids as text"
        )
    values = to_numbers(odd)
    spelled_alike = not any(mask.true_count for mask in plain) and odd[0].as_py().endswith(".0")
    if spelled_alike or (values % 1).any() or values.max() > 2**53:
        return columns
    mended = as_ids(values)
    notes.append(f"Read ids such as {odd[0]} as {mended[0]}, since all are whole numbers.")
    return [mended.take(pc.index_in(cells, odd)).fill_null(cells) for cells in columns]


def check_sides(table: Table, ends: tuple[int, int], listing: Listing) -> None:
    """Member 9 is not club 9. Ask where the two columns may each number their own nodes."""
    names, columns = [table.label(end) for end in ends], (listing.sources, listing.targets)
    if not all(map(table.is_numeric, ends)):
        return
    if any(table.names[i : i + 1] not in ((), ("",)) for i in ends):
        suspect = names[0] != names[1] and not (are_pair(*names) or are_pair(*names[::-1]))
    else:  # both count from the start without a gap, to different ends, and meet by chance
        suspect = pc.equal(*columns).true_count > 0 and _count_apart(*columns)
    if suspect and len(shared := columns[1].filter(pc.is_in(columns[1], columns[0].unique()))):
        raise InputError(
            f"{table.name}: {shared[0].as_py()!r} is in both {names[0]} and {names[1]}. Pass "
            "--bipartite if these are two different nodes, or --no-bipartite if they are one"
        )


def _count_apart(*columns: pa.Array) -> bool:
    few, many = sorted((to_numbers(cells.unique()) for cells in columns), key=len)
    gapless = all(ids.min() <= 1 and np.ptp(ids) + 1 == len(ids) for ids in (few, many))
    return gapless and 10 <= len(few) < 0.9 * len(many)
