"""Rows and tables that are not links, which are set aside where that is safe and else refused."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pulink.config.reading import LinkOptions
from pulink.errors import InputError
from pulink.io.cells import has_text, is_number, matches, to_numbers
from pulink.io.formats.edge_list import counted
from pulink.io.ids import as_ids, lacks_id
from pulink.io.tables.questions import question
from pulink.io.tables.separators import separator_word
from pulink.io.tables.table import Table
from pulink.io.tables.vocabulary import are_pair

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
    if not spare.any():
        return
    row, mark = int(spare.argmax()), separator_word(table.separator)
    fault = f"this row has {table.widths[row]} fields, and others have {allowed}"
    if table.names[1:] or len(np.unique(table.widths)) < 3:
        raise table.fault(row, f'{fault}. Put an id in "quotes" if it holds a {mark}')
    if table.is_key(0) and table.separator not in ";|":
        raise table.fault(row, f"{fault}. If rows list a node's neighbours, name the file .adjlist")
    raise table.fault(row, f"{fault}. If a row's ids all link to each other, pass --split {mark}")


def with_both_ends(table: Table, ends: tuple[int, ...], skip: bool | None) -> Table:
    """The rows that have two ids. With `skip` false, a missing value such as NA is an id."""
    absent = np.array([_is_absent(table, end, skip) for end in ends])
    whole = np.asarray(~absent.any(axis=0))
    if whole.all() or (skip and whole.any()):
        return table if whole.all() else table.select(whole)
    row = int(whole.argmin())
    end = ends[absent[:, row].argmax()]
    cell, count = table.column(end)[row].as_py(), counted((~whole).sum(), "row")
    readings = {"--skip-missing": f"{count} without an end may be dropped"}
    if cell:
        cause = f"{cell} is " + ("a spreadsheet's error" if cell[0] == "#" else "a mark for no id")
        readings |= {} if cell[0] == "#" else {"--no-skip-missing": f"{cell} is a node's id"}
    elif whole[0] and absent[ends.index(end)].mean() > 0.2 and _heads_groups(table, end, whole):
        raise table.fault(
            row,
            f"{table.label(end)} is empty in {count}, as under merged cells. Repeat each id in "
            "the rows that belong to it, or delete those rows",
        )
    else:
        found = table.separator.join(table.row(row))[:80]
        cause = f"a link needs two ends, but {found!r} gives fewer"
        split = not table.is_typed and not table.form.startswith("sheet")
        cause += f" when split at each {separator_word(table.separator)}" * split
        if whole.mean() <= 0.25:
            raise table.fault(row, f"{cause}. Mend the file" + ", or give --separator" * split)
    raise question(f"{table.name}, line {table.lines[row]}", cause, readings)


def _is_absent(table: Table, index: int, skip: bool | None) -> np.ndarray:
    column = table.encoded(index)
    absent = lacks_id(column.dictionary, skip)
    if table.is_typed:  # which have nulls for that
        absent = absent & ~matches(column.dictionary, "^NA$")
    return absent[np.asarray(column.indices)] if absent.any() else np.zeros(len(column), bool)


def _heads_groups(table: Table, index: int, whole: np.ndarray) -> bool:
    """Whether a column, which is not the last, names each of several ids just once."""
    return index < table.width - 1 and whole.sum() > 1 and table.select(whole).is_key(index)


def without_remarks(table: Table, ends: tuple[int, ...], options: LinkOptions) -> Table:
    """Skip a title that an empty line sets apart, and ask about other rows that may be prose."""
    steps = np.diff(table.lines)
    after_gap = np.flatnonzero(steps > steps.min(initial=table.lines[-1]))[-1:] + 1
    rows = [0, *after_gap.tolist(), len(table) - 1]
    for row in dict.fromkeys([0] * (not table.names) if options.columns else rows):
        first, second = cells = table.select(slice(row, row + 1)).block(ends).to_pylist()
        unnamed = not row and not table.names
        if (unnamed and options.header is False) or not all(cells):
            continue
        called = unnamed and are_pair(*cells, by_word=True)
        if not (called or _is_remark(table, ends, row, cells, opens=not row or row in after_gap)):
            continue
        if unnamed and len(steps) > 1 and steps[0] > steps[1:].min():
            return without_remarks(table.below_title(1), ends, options)
        doubt = f"{first!r} and {second!r} could be"
        if unnamed:
            readings = {"--header": "they name the columns", "--no-header": "they are a link"}
            raise question(f"{table.name}, line {table.lines[0]}", f"{doubt} a header", readings)
        remedy = "Remove it or, if it is a link, move it to the middle"
        raise table.fault(row, f"{doubt} a remark or a second table. {remedy}")
    return table


def _is_remark(
    table: Table, ends: tuple[int, ...], row: int, cells: list[str], opens: bool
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


def _has_sections(table: Table) -> bool:
    """TGF has its nodes above a lone #. LGL names a node in a comment, above its neighbours."""
    inner = [(line, text[1:].strip()) for line, text in table.comments if line > table.lines[0]]
    if len(inner) == 1 and not inner[0][1] and inner[0][0] < table.lines[-1]:
        above = table.lines < inner[0][0]
        nodes, links = table.select(above), table.select(~above)
        return nodes.is_key(0) and not pc.is_in(links.block([0, 1]), nodes.column(0)).false_count
    if not inner or table.width > 2:
        return False
    named = pc.is_in(as_ids(text for _, text in inner), table.distinct(0))
    return bool(2 * named.true_count > len(inner))
