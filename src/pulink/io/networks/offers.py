"""The question that the reader asks when it cannot tell a link's ends, with the likely answer."""

from itertools import combinations

from pulink.errors import InputError
from pulink.io.tables.overlap import MANY, are_aliases, common, is_category, is_time
from pulink.io.tables.table import Table
from pulink.io.tables.vocabulary import DESCRIPTIONS, are_pair, words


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
