"""Reading a file that is a table: an edge list, or a matrix with a cell for each pair."""

import re
from contextlib import suppress
from dataclasses import replace

import pyarrow.compute as pc

from pulink.errors import InputError
from pulink.io.networks.grids import list_grid
from pulink.io.networks.listing import Listing, Options, counted
from pulink.io.networks.rows import list_rows
from pulink.io.tables.delimited import parse_table, refuse_totals, without_title
from pulink.io.tables.header import split_header
from pulink.io.tables.separators import NAMES
from pulink.io.tables.table import Table, to_numbers

_ATTRIBUTE_DICT = re.compile(r"^([^{\n]*)([ \t,;])\{(?:'.*)?\}$", re.MULTILINE)


def list_delimited(text: str, name: str, options: Options) -> Listing:
    if "}" in text and _ATTRIBUTE_DICT.search(text):
        return _list_networkx_text(text, name, options)
    table = without_title(parse_table(text, name, separator=options.separator))
    return list_table(table, options, text)


def list_table(table: Table, options: Options, text: str = "") -> Listing:
    """The links of a table, whose header may still be its first row. `text` is its source."""
    if not table.names:
        refuse_totals(table)
    grid = None if options.columns else list_grid(table, options)
    return grid or _list_edges(_best_split(table, text) if text else table, options)


def _list_edges(table: Table, options: Options) -> Listing:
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
    listing = list_rows(table := _without_size_line(table), options)
    listing.bipartite = options.bipartite
    listing.directed |= bool(re.search(r"(?im)^%\s*asym\b|^#\s*directed\b", top))  # KONECT, SNAP
    if table.comments:
        among = [f"line {line}" for line, _ in table.comments if line > table.lines[0]]
        where = f", among the links too ({', '.join(among[:5])})" if among else ""
        listing.notes.append(f"Skipped {counted(len(table.comments), 'comment line')}{where}.")
    stated = re.search(r"(?m)^# Nodes: \d+ Edges: (\d+)|^% (\d+) \d+ \d+\s*$", top)
    if stated and (count := int(stated[1] or stated[2])) > len(table):
        listing.notes.append(
            f"The file announces {count:,} links but lists {len(table):,}: is it cut short?"
        )
    return listing


def _list_networkx_text(text: str, name: str, options: Options) -> Listing:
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
