"""The question that the reader asks when it cannot tell a link's ends, with the likely answer."""

from itertools import combinations

from pulink.errors import InputError
from pulink.io.networks.overlap import MANY, are_aliases, common
from pulink.io.table import SAMPLE, Table
from pulink.io.times import looks_like_times
from pulink.io.vocabulary import DESCRIPTIONS, are_pair, words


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
    """Best are things with both an id and a name, then common ids, then many different ids."""
    sizes = {i: len(table.distinct(i)) for i in columns}
    varied = [i for i in columns if sizes[i] > 1 and not DESCRIPTIONS & {*words(table.label(i))}]
    aliases = {pair for pair in combinations(varied, 2) if are_aliases(table, *pair)}
    aliased = {i for pair in aliases for i in pair}
    timed = {i for i in varied if looks_like_times(table.spread(SAMPLE).column(i))}
    keys = {i for i in varied if sizes[i] > max(0.8 * len(table), 2 * MANY)}  # as in a node table
    ranks: dict[tuple[int, int], tuple[float, ...]] = {}
    for i, j in combinations(varied, 2):
        shared = common(table, i, j)
        if (i, j) not in aliases and (shared or not ({i, j} & keys or keys & aliased)):
            named = bool(table.names) and are_pair(table.label(i), table.label(j))
            plain, size = not {i, j} & timed, min(sizes[i], sizes[j])
            ranks[i, j] = ({i, j} <= aliased, shared > 0, named, plain, round(shared, 1), size)
    return ranks
