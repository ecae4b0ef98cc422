"""The links of a table: an edge list, or a matrix with a cell for each pair."""

import re
from contextlib import suppress
from dataclasses import replace

import pyarrow.compute as pc

from pulink.config.reading import LinkOptions, as_list
from pulink.errors import InputError
from pulink.io.cells import to_numbers
from pulink.io.formats.edge_list import EdgeList, counted
from pulink.io.formats.neighbour_lists import parse_sif
from pulink.io.ids import as_ids
from pulink.io.networks.adjacency import list_matrix
from pulink.io.networks.roles import list_rows
from pulink.io.tables.delimited import parse_table, refuse_totals, without_title
from pulink.io.tables.header import split_header
from pulink.io.tables.questions import question
from pulink.io.tables.read import read_table, refuse_sheet, text_table
from pulink.io.tables.separators import separator_word
from pulink.io.tables.table import Table
from pulink.io.tables.text import File
from pulink.io.tables.vocabulary import is_usual

_ATTRIBUTE_DICT = re.compile(r"^([^{\n]*)([ \t,;])\{(?:'.*)?\}$", re.MULTILINE)


def list_table_file(file: File, options: LinkOptions) -> EdgeList:
    if not file.is_text:
        return list_table(read_table(file, options, options.split_mark), options)
    if "}" in file.text and _ATTRIBUTE_DICT.search(file.text) and not options.split_mark:
        return _list_networkx_text(file, options)
    return list_table(read_table(file, options, options.split_mark), options, file)


def list_table(table: Table, options: LinkOptions, file: File | None = None) -> EdgeList:
    """The links of a table, whose header may still be its first row. `file` has its text."""
    if not table.names:
        refuse_totals(table)
    chosen = options.columns or options.where or options.split_mark or options.relation
    if not chosen and (matrix := list_matrix(table, options)):
        return matrix
    table = _with_header(_best_split(table, file) if file else table, options)

    top = "\n".join(comment for _, comment in table.comments[:10])
    if konect := re.search(r"(?m)^%\s*(bip|a?sym)\b", top.lower()):
        two_sides = konect[1] == "bip" if options.bipartite is None else options.bipartite
        options = replace(options, bipartite=two_sides, columns=options.columns or (1, 2))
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


def list_sif(file: File, options: LinkOptions) -> EdgeList:
    refuse_sheet(file.name, options)
    table, nodes = parse_sif(file, options.header, options.separator)
    relation = options.relation or (None if options.target is None else 2)
    edges = list_rows(table, replace(options, columns=options.columns or (1, 3), relation=relation))
    return replace(edges, nodes=(as_ids() if options.where else nodes, as_ids()))


def _with_header(table: Table, options: LinkOptions) -> Table:
    columns, header = as_list(options.columns), options.header
    numbered = [int(column) - 1 for column in columns if str(column).isdecimal()]
    filled = [i for i in range(4) if not table.is_blank(i)][:2]
    asked = [*columns, *options.named_columns]
    if table.n_columns == 1 and header is None:  # each list may occur once, so only a name tells
        top = table.row(0)[0]
        header = (is_usual(top) and top.isalpha()) or top.lower() in map(str.lower, map(str, asked))
    table = split_header(table, header, asked=asked, id_columns=numbered or filled)
    if not len(table):
        raise InputError(f"{table.name} has a header but no rows of links")
    return table


def _list_networkx_text(file: File, options: LinkOptions) -> EdgeList:
    """Make columns of the weight, the flags and the asked keys in each `a b {'weight': 2, ...}`."""
    text, name = file.text, file.name
    if re.search(r"(?m)^\S+ \d+\n[^\s,;]+ \{", text):
        raise InputError(f"{name} is a multi-line adjacency list. Save it with write_edgelist")
    weight = str(options.weight_column or "weight")
    keys = {"weight" if weight.isdecimal() else weight: "1"}
    flags = re.findall(r"'(\w+)': False\b", text)
    keys |= {str(key): "NA" for key in (*options.named_columns, *flags) if str(key) != weight}
    if absent := [key for key in keys if key != "weight" and f"'{key}': " not in text]:
        raise InputError(f"no link in {name} has the attribute {absent[0]!r}")

    def columns(row: re.Match[str]) -> str:
        found = (re.search(rf"'{re.escape(k)}': (?:np\.\w+\()?([^,}})]+)", row[0]) for k in keys)
        values = (
            m[1].replace("'", '"') if m else d for m, d in zip(found, keys.values(), strict=True)
        )
        return row[2].join([row[1], *values])

    table = parse_table(_ATTRIBUTE_DICT.sub(columns, text), name, separator=options.separator)
    table = replace(table, form=f"{table.form}, {file.encoding}")
    if table.width != 2 + len(keys):
        return list_table(without_title(table), options)
    return list_table(replace(table, names=("", "", *keys)), replace(options, columns=(1, 2)))


def _best_split(table: Table, file: File) -> Table:
    """Where ids hold a likelier separator, as in `gi|1 gi|2`, take the one that links them up."""
    for rival in table.rivals if table.rivals and not _links_up(table) else ():
        with suppress(InputError):
            other = text_table(file, rival)
            if (other.widths == other.width).mean() > 0.9 and _links_up(other):
                break
    else:
        return table
    if table.separator == "\t" and not table.is_blank(1):  # a tab is hardly part of an id
        readings = {}
        for one in (table, other):
            first, second = one.select(slice(-1, None)).block([0, 1]).to_pylist()
            flag = f"--separator {separator_word(one.separator)}"
            readings[flag] = f"the last row links {first!r} to {second!r}"
        raise question(table.name, "two marks may separate a link's ends", readings)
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
