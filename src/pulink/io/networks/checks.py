"""Faults in an edge list's rows and ids, which are mended where that is safe and else refused."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pulink.errors import InputError
from pulink.io.formats.edge_list import EdgeList, counted
from pulink.io.ids import as_ids
from pulink.io.tables.cells import has_text, is_missing, is_number, to_numbers
from pulink.io.tables.separators import NAMES
from pulink.io.tables.table import SAMPLE, Table
from pulink.io.tables.vocabulary import are_pair

_WHOLE = r"^\d+(\.0+)?$|^\d(\.\d+)?[eE]\+\d\d$"
_MANY_ROWS = 20  # from here on, a row that shares no node with the rest is suspect
_REMARK = r"(?i)count|sum|end|rows|edges|links|source|note|generated|exported|.*:"
_WIDE = 20  # columns
_BOTH_ENDS = r"(.+?)(?: \(.+\) | *-> *)(.+)"  # Cytoscape's `a (binds) b`, or an arrow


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
    if not len(absent := ids.filter(is_missing(ids) if marks else ~has_text(ids))):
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


def check_sides(table: Table, ends: tuple[int, int], edges: EdgeList) -> None:
    """Member 9 is not club 9. Ask where the two columns may each number their own nodes."""
    if not all(map(table.is_numeric, ends)):
        return
    first, second = map(table.label, ends)
    few, many = sorted((edges.sources.dictionary, edges.targets.dictionary), key=len)
    if edges.end_names:
        suspect = first != second and not are_pair(first, second, either=True)
    else:
        suspect = count_apart(edges.sources, edges.targets)
    if suspect and len(shared := few.filter(pc.is_in(few, many))):
        raise InputError(
            f"{table.name}: {shared[0].as_py()!r} is in both {first} and {second}. Pass "
            "--bipartite if these are two different nodes, or --no-bipartite if they are one"
        )


def without_remarks(table: Table, ends: tuple[int, int], header: bool | None) -> Table:
    """Skip a title that an empty line sets apart, and ask about other rows that may be prose."""
    steps = np.diff(table.lines)
    after_gap = np.flatnonzero(steps > steps.min(initial=table.lines[-1]))[-1:] + 1
    for row in dict.fromkeys([0, *after_gap.tolist(), len(table) - 1]):
        first, second = cells = table.select(slice(row, row + 1)).block(ends).to_pylist()
        unnamed = not row and not table.names
        if (unnamed and header is False) or not all(cells):
            continue
        called = unnamed and are_pair(*cells, by_word=True)
        if not (called or _is_remark(table, ends, row, cells, opens=not row or row in after_gap)):
            continue
        if unnamed and len(steps) > 1 and steps[0] > steps[1:].min():
            return without_remarks(table.below_title(1), ends, header)
        doubt = "a remark or a second table. Remove it or, if it is a link, move it to the middle"
        doubt = "column names or a link. Pass --header or --no-header" if unnamed else doubt
        raise table.fault(row, f"{first!r} and {second!r} could be {doubt}")
    return table


def _is_remark(
    table: Table, ends: tuple[int, int], row: int, cells: list[str], opens: bool
) -> bool:
    """Whether a row shares no node with the rest, and is unlike them in spelling.

    For one that `opens` a block of rows, it is enough that hardly another link stands alone.
    """
    if len(table) < 3 or all(re.search(r"\d", cell) for cell in cells):
        return False
    ids = table.select(np.arange(len(table)) != row).block(ends)
    lone = [cell for cell in cells if ids.index(cell).as_py() < 0]
    shapes = set(map(_shape, ids[:: 1 + 2 * (len(ids) // 2000)].to_pylist()))
    unlike = [cell for cell in lone if _shape(cell) not in shapes]
    if re.fullmatch(_REMARK, cells[0]) and cells[0] in (lone if len(lone) == 2 else unlike):
        return True
    if len(lone) < 2 or ((row or table.names) and len(table) < _MANY_ROWS / 2):
        return False
    if unlike:  # among links that mostly stand alone, only words are suspect
        return any(cell[0].isalpha() for cell in cells) or _share_alone(ids) <= 0.5
    if not opens or len(table) < _MANY_ROWS:
        return cells in (["u", "v"], ["i", "j"])
    return _share_alone(ids) <= (0 if row or table.names else 0.05)


def _share_alone(ids: pa.Array) -> float:
    """The share of links, given end after end, that have no node in common with another."""
    codes = np.asarray(ids.dictionary_encode().indices)
    return float((np.bincount(codes)[codes] == 1).reshape(-1, 2).all(axis=1).mean())


def _shape(text: str) -> tuple[bool, ...]:
    return is_number(text), any(map(str.isdigit, text)), text.isupper(), text.islower()


def refuse_other_tables(table: Table) -> None:
    """Refuse a table whose rows are not links, whichever columns are chosen."""
    names = [name.lower() for name in table.names]
    named = [i for i, name in enumerate(names) if name in ("name", "shared name")]
    labelled = names[:2] in (["id", "label"], ["id", "name"]) and table.is_key(0)
    faults = {
        "has two long rows": len(table) + bool(names) == 2 and table.width >= _WIDE,
        "has a row for each node": labelled and not any(map(are_pair, names, names[1:])),
        "has both ends of a link in one cell": any(_joins_ends(table, i) for i in (0, 1, *named)),
        "lists several neighbours in one cell": _lists_neighbours(table),
        "lists its nodes under or above lines with #, as LGL and TGF do": _has_sections(table),
        "has numbers after ids with spaces": table.separator == "->"
        and table.mostly(1, r"\s[\d.]+$") > table.mostly(0, r"\s[\d.]+$"),
        "has its rows in brackets": table.mostly(0, r"^[(\[{][^)\]}]*$"),
    }
    for fault in filter(faults.get, faults):
        raise InputError(f"{table.name} {fault}. Save one link a row, with a column for each end")


def _joins_ends(table: Table, index: int) -> bool:
    """Whether each cell of a column holds two ends, which have no columns of their own."""
    rows = table.spread(50)
    found = [re.fullmatch(_BOTH_ENDS, cell) for cell in rows.column(index).to_pylist()]
    return all(ends and ends[1] not in rows.row(at) for at, ends in enumerate(found))


def _lists_neighbours(table: Table) -> bool:
    """Whether many cells of the second column are lists of the first column's ids."""
    cells = table.select(slice(SAMPLE)).column(1).to_pylist()
    lists = [re.findall(r"[^,;|'\"\[\](){}]+", cell) for cell in cells]
    parts = [part for parts in lists if len(parts) > 1 for part in parts if part.strip()]
    return len(parts) >= max(len(cells), 4) and _mostly_first_ends(parts, table)


def _has_sections(table: Table) -> bool:
    """TGF has its nodes above a lone #. LGL names a node in a comment, above its neighbours."""
    inner = [(line, text[1:].strip()) for line, text in table.comments if line > table.lines[0]]
    if len(inner) == 1 and not inner[0][1] and inner[0][0] < table.lines[-1]:
        above = table.lines < inner[0][0]
        nodes, links = table.select(above), table.select(~above)
        return nodes.is_key(0) and not pc.is_in(links.block([0, 1]), nodes.column(0)).false_count
    if not inner or table.width > 2:
        return False
    return _mostly_first_ends([text for _, text in inner], table)


def _mostly_first_ends(texts: list[str], table: Table) -> bool:
    return bool(2 * pc.is_in(as_ids(texts), table.distinct(0)).true_count > len(texts))


def count_apart(*ends: pa.DictionaryArray) -> bool:
    """Whether two columns of numbers stop at very different ends, and meet only as by chance."""
    low, high = sorted((to_numbers(end.dictionary) for end in ends), key=np.max)
    reached = high <= low.max()
    if not 0 < reached.mean() < 0.9 or reached.mean() ** len(low) > 0.001:
        return False
    u, v = (to_numbers(end.dictionary)[np.asarray(end.indices)] for end in ends)
    inside = np.maximum(u, v) <= low.max()
    u, v, by_chance = u[inside], v[inside], reached.sum() / (np.ptp(low) + 1)
    signs_of_one_numbering = (
        np.isin(low, high).mean() > 10 * by_chance,  # the same ids out of very many
        min((u < v).sum(), (u > v).sum()) <= len(u) / 8,  # the lower or the newer one is first
        np.isin(u + 1j * v, v + 1j * u).sum() > 0.9 * len(u),  # links are listed both ways
        len(u) >= 5 * len(low) and (u != v).all(),  # no row is like `7 7`, and chance gives five
    )
    return not any(signs_of_one_numbering)
