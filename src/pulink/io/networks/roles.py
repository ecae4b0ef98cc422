"""Choosing the columns of an edge list that hold a link's ends, its weight and its label."""

from itertools import combinations

import numpy as np

from pulink.config.reading import LinkOptions
from pulink.errors import InputError
from pulink.io.tables.cells import to_flags
from pulink.io.tables.overlap import MANY, are_aliases, common, is_category, is_time
from pulink.io.tables.table import Table
from pulink.io.tables.vocabulary import DESCRIPTIONS, MEASURES, are_pair, words

_FRACTION_OR_DATE = r"^-?\d*[.,]\d*[1-9]\d*([eE].*)?$|^\d{4}-\d\d-\d\d|^\d\d?[-/.]\d\d?[-/.]\d{4}\b"
_UNCLEAR = (
    "{} is {{}}, which may mean no link. Pass --weight {} if only rows above 0 are links, or "
    "--weight none if all are"
)


def choose_ends(table: Table, options: LinkOptions) -> tuple[int, int]:
    """Two columns with a known pair of names, or else the first two if nothing rivals them."""
    given = [table.find(c) for c in (options.weight_column, options.time) if c is not None]
    columns = [i for i in range(min(table.width, 40)) if i not in given and _may_hold_ids(table, i)]
    if len(columns) < 2 and (table.width <= 2 or _are_named(table, 0, 1) or common(table, 0, 1)):
        columns = [0, 1]  # ids may look like fractions, as 250.1 does
    if len(columns) > 2 and _holds_row_ids(table, *columns[:3]):
        del columns[0]
    named = [[i, j] for i, j in combinations(columns, 2) if _are_named(table, i, j)]
    for i, j in named:
        plain = _are_named(table, i, j, by_word=True) and not is_time(table, i)
        if [i, j] == columns[:2] or (plain and common(table, i, j)):
            turned = are_pair(table.names[j], table.names[i], by_word=True)
            return (j, i) if turned and not options.bipartite else (i, j)
    if named or len(columns) < 2 or not _first_two_will_do(table, columns, options.bipartite):
        raise ask_for_columns(table, columns)
    return columns[0], columns[1]


def _are_named(table: Table, i: int, j: int, by_word: bool = False) -> bool:
    names = table.names
    return j < len(names) and are_pair(names[i], names[j], by_word=by_word, either=True)


def _may_hold_ids(table: Table, i: int) -> bool:
    name = words(table.label(i))
    described = DESCRIPTIONS.intersection(name) and (len(name) == 1 or table.is_numeric(i))
    constant = i > 1 and len(table) >= MANY and len(table.distinct(i)) == 1
    if described or constant or table.is_row_index(i):
        return False
    return table.mostly(i, r"[\pL\pN]") and not table.mostly(i, _FRACTION_OR_DATE)


def _holds_row_ids(table: Table, first: int, i: int, j: int) -> bool:
    named = _are_named(table, i, j) and table.label(i).lower() != "x"  # x and y may place a node
    if first == 0 and table.counts_rows(0) and not table.is_numeric(i) and common(table, i, j):
        return True
    return named and table.is_key(first) and not _are_named(table, first, i)


def _first_two_will_do(table: Table, columns: list[int], bipartite: bool | None) -> bool:
    """They will if they share ids, or if any other columns can only describe the links."""
    i, j, *others = columns
    few = min(len(table.distinct(i)), len(table.distinct(j)))
    repeated = len(table) > (min(few, 2 * MANY) if table.width > 2 else 2 * MANY)
    if repeated and few > 2 and are_aliases(table, i, j):
        return False
    if others and len(table) >= MANY and table.is_key(i):  # row ids, or each child in a tree
        return common(table, i, j) > common(table, j, others[0]) and table.label(i).lower() != "id"
    if not others or common(table, i, j):
        return True
    rivals = not bipartite and any(common(table, *pair) for pair in combinations(columns, 2))
    relation = few < min(MANY, len(table) / 3, len(table.distinct(others[0])))  # such as `treats`
    numbers = [k for k in others if table.is_numeric(k) and "id" not in words(table.label(k))]
    describing = all(k in numbers or is_category(table, k) for k in others)
    return describing and not (rivals or relation or is_time(table, i) or is_time(table, j))


def ask_for_columns(table: Table, columns: list[int]) -> InputError:
    """Show the first rows, and offer two of `columns`, but never an id with its own name."""
    advice = "Pass --columns with the two that do, or give a table that lists one link a row"
    if ranks := _ranked_pairs(table, columns):
        i, j = max(ranks, key=ranks.__getitem__)
        advice = f"If {table.label(i)} and {table.label(j)} do, pass --columns {i + 1},{j + 1}"
    return InputError(
        f"{table.name}: cannot tell which columns hold a link's ends.\n{table.preview()}\n{advice}"
    )


def _ranked_pairs(table: Table, columns: list[int]) -> dict[tuple[int, int], tuple[float, ...]]:
    """In a tie the leftmost pair wins, since the evidence for a link usually follows its ends."""
    sizes = {i: len(table.distinct(i)) for i in columns}
    varied = [i for i in columns if sizes[i] > 1 and not DESCRIPTIONS & {*words(table.label(i))}]
    keys = {i for i in varied if sizes[i] > max(0.9 * len(table), 2 * MANY)}
    if keys.issuperset(varied[:2]):  # a table of nodes
        return {}
    unlikely = keys | {i for i in varied if is_time(table, i) or is_category(table, i)}
    aliases = {pair for pair in combinations(varied, 2) if are_aliases(table, *pair)}
    aliased = {i for pair in aliases for i in pair}  # things with both an id and a name
    return {
        (i, j): (
            -len({i, j} & unlikely),
            {i, j} <= aliased,
            common(table, i, j) > 0,
            bool(table.names) and are_pair(table.label(i), table.label(j)),
        )
        for i, j in combinations(varied, 2)
        if (i, j) not in aliases
    }


def choose_weights(table: Table, others: list[int], options: LinkOptions) -> dict[int, np.ndarray]:
    """The weights, if there are any, and then the labels, each under its column's position."""
    called = {table.label(i).lower(): i for i in others}
    weight = called.get("weight") if options.weight is None else table.find(options.weight)
    weights = {}
    if weight is not None and np.isfinite(to_flags(table.column(weight))).any():
        weights[weight] = table.numbers(weight, "weight")
    elif options.weight is not None:
        raise InputError(f"{table.name}: column {options.weight} holds no numbers")
    if "label" in called and _is_flag(labels := to_flags(table.column(called["label"]))):
        weights[called["label"]] = np.where(labels <= 0, 0.0, 1.0)
    return weights


def refuse_unclear_labels(table: Table, others: list[int], last_end: int) -> None:
    """Ask about a column that may mark non-links, but that neither its name nor the user chose."""
    for i in others:
        name = set(words(table.label(i))) - {"column", str(i), str(i + 1)}
        measure = name & MEASURES or (not name and i == last_end + 1)
        last = (len(others) == 1 or not name) and i == others[-1] > last_end
        if not (measure or last) or name & {"directed", "type"}:
            continue
        values = to_flags(table.column(i))
        rising = (np.diff(values) >= 0).all() and values[-1] > 1
        clock = values.min() == 0 and (rising or np.median(values) > 1e5)  # times may start at 0
        if (_is_flag(values) and (values > 0).any()) or (measure and not clock):
            table.refuse(table.column(i), values <= 0, _UNCLEAR.format(table.label(i), i + 1))


def _is_flag(values: np.ndarray) -> bool:
    return bool(np.isin(values, (-1, 0, 1)).sum() == np.isfinite(values).sum() > len(values) / 2)
