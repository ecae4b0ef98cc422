"""Faults in an edge list's rows and ids, which are mended where that is safe and else refused."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pulink.errors import InputError
from pulink.io.ids import as_ids
from pulink.io.networks.listing import Listing, counted
from pulink.io.networks.numbering import count_apart
from pulink.io.tables.separators import NAMES
from pulink.io.tables.table import SHEET_ERROR, Table, has_text, to_numbers
from pulink.io.tables.vocabulary import are_pair

_NO_ID = r"--?|\\N|[?.]|N/A|n/a|<NA>"
_WHOLE = r"^\d+(\.0+)?$|^\d(\.\d+)?[eE]\+\d\d$"


def check_widths(table: Table) -> None:
    """A row with cells to spare has an id cut in two, or lists several neighbours."""
    narrowest = int(table.widths.min(initial=table.width, where=table.widths > 1))
    allowed = max(len(table.names), narrowest, 2)
    if table.widths.max() <= allowed:
        return
    extra = table.column(allowed)
    spare = has_text(extra)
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
    columns = [table.encoded(end) for end in ends]
    absent = np.array([_is_absent(cells, marks=skip is not False) for cells in columns])
    whole = ~(absent[0] | absent[1])
    if whole.all():
        return table, columns
    if skip and whole.any():
        return with_both_ends(table.select(whole), ends, skip)
    row = int(whole.argmin())
    cell = columns[absent[:, row].argmax()][row].as_py()
    cause = f"{cell} is " + ("a spreadsheet's error" if cell[:1] == "#" else "a mark for no id")
    if not cell:
        found = table.separator.join(table.row(row))[:80]
        separator = NAMES.get(table.separator, table.separator)
        cause = f"a link needs two ends, but {found!r} gives fewer when split at each {separator}"
    advice = f"Mend it, or pass --skip-missing to drop {counted((~whole).sum(), 'such row')}"
    raise table.fault(row, f"{cause}. {advice if whole.mean() > 0.25 else 'Mend the file'}")


def _is_absent(column: pa.DictionaryArray, marks: bool) -> np.ndarray:
    ids = column.dictionary.filter(pc.invert(pc.ascii_is_alnum(column.dictionary)))
    pattern = f"^({_NO_ID})?$|{SHEET_ERROR}" if marks else "^$"
    if not len(absent := ids.filter(pc.match_substring_regex(ids, pattern))):
        return np.zeros(len(column), bool)
    return np.asarray(pc.is_in(column, absent))


def whole_numbers(name: str, columns: list[pa.Array], notes: list[str]) -> list[pa.Array]:
    """Spell whole numbers one way, where pandas wrote some ids as 7.0 or R wrote 1e+05."""
    ids = pa.concat_arrays([column.dictionary for column in columns])
    odd = ids.filter(pc.invert(pc.ascii_is_decimal(ids)))
    if not len(odd) or pc.match_substring_regex(odd, _WHOLE).false_count:
        return columns
    if len(rounded := odd.filter(pc.match_substring_regex(odd, r"E\+[1-9]"))):
        raise InputError(f"{name}: a spreadsheet has rounded the id {rounded[0]}. Save ids as text")
    values = to_numbers(odd)
    spelled_alike = pc.ends_with(odd, ".0").true_count == len(ids)
    if spelled_alike or (values % 1).any() or values.max() > 2**53:
        return columns
    mended = as_ids(values)
    notes.append(f"Read ids such as {odd[0]} as {mended[0]}, since all are whole numbers.")
    cells = (column.dictionary_decode() for column in columns)
    return [mended.take(pc.index_in(end, odd)).fill_null(end).dictionary_encode() for end in cells]


def check_sides(table: Table, ends: tuple[int, int], listing: Listing) -> None:
    """Member 9 is not club 9. Ask where the two columns may each number their own nodes."""
    if not all(map(table.is_numeric, ends)):
        return
    first, second = map(table.label, ends)
    few, many = sorted((listing.sources.dictionary, listing.targets.dictionary), key=len)
    if listing.end_names:
        suspect = first != second and not are_pair(first, second, either=True)
    else:
        suspect = count_apart(listing.sources, listing.targets)
    if suspect and len(shared := few.filter(pc.is_in(few, many))):
        raise InputError(
            f"{table.name}: {shared[0].as_py()!r} is in both {first} and {second}. Pass "
            "--bipartite if these are two different nodes, or --no-bipartite if they are one"
        )
