"""Choosing the two columns of an edge list that hold a link's ends, or asking which they are."""

from functools import cache
from itertools import combinations

import numpy as np
import pyarrow.compute as pc

from pulink.errors import InputError
from pulink.io.networks.listing import Options
from pulink.io.table import Table
from pulink.io.times import looks_like_times
from pulink.io.vocabulary import DESCRIPTIONS, are_pair, words

Ends = tuple[int, int]
_SEARCHED = 40  # columns
_MANY = 10  # rows or ids from which a pattern is no chance
_COMMON = 0.3  # the share of their ids that the two ends of most networks have in common


def choose_ends(table: Table, options: Options) -> Ends:
    if options.columns:
        first, second = map(table.find, options.columns)
        if first == second:
            raise InputError("the two ends of a link need two different columns")
        return first, second
    given = [table.find(c) for c in (options.weight_column, options.time) if c is not None]
    columns = _Columns(table, given, bool(options.bipartite))
    named = [pair for pair in columns.pairs if columns.named(*pair) or columns.named(*pair[::-1])]
    named.sort(key=lambda pair: len(table.label(pair[0])) == 1)  # x and y may be coordinates
    plain = [] if named else columns.pairs[:1]
    for i, j in [*filter(columns.are_named_ends, named), *filter(columns.are_plain_ends, plain)]:
        return (j, i) if columns.named(j, i, by_word=True) and not options.bipartite else (i, j)

    offers = [pair for pair in columns.pairs if columns.may_offer(*pair)]
    advice = "Pass --columns with the two that do, or give a table that lists one link a row"
    if offers:
        i, j = max(offers, key=columns.likelihood)
        advice = f"If {table.label(i)} and {table.label(j)} do, pass --columns {i + 1},{j + 1}"
    raise InputError(
        f"{table.name}: cannot tell which columns hold a link's ends.\n{table.preview()}\n{advice}"
    )


class _Columns:
    """The columns that could hold ids, and how their ids relate."""

    def __init__(self, table: Table, given: list[int], bipartite: bool) -> None:
        self.bipartite = bipartite
        self.table, self.ids = table, cache(lambda i: table.column(i).unique())
        self.common, self.are_aliases = cache(self._common), cache(self._are_aliases)
        self.holds_times = cache(lambda i: looks_like_times(table.spread(200).column(i)))
        self.all = [i for i in range(min(table.width, _SEARCHED)) if i not in given]
        self.all = [0, 1] if table.width <= 2 else list(filter(self._could_hold_ids, self.all))
        self.pairs = list(combinations(self.all, 2))

    def _could_hold_ids(self, i: int) -> bool:
        table, name = self.table, words(self.table.label(i))
        numbering = table.names[:1] in (("",), ("index",), ("Unnamed: 0",)) or (
            table.counts_rows(0) and not table.is_numeric(1) and self.common(1, 2)
        )
        described = DESCRIPTIONS.intersection(name) and (len(name) == 1 or table.is_numeric(i))
        fractions_or_dates = table.mostly(i, r"^-?\d*[.,]\d*[1-9]\d*([eE].*)?$|^\d{4}-\d\d-\d\d")
        filled = table.mostly(i, r"[\pL\pN]")
        return filled and not (described or fractions_or_dates or (numbering and not i))

    def named(self, i: int, j: int, by_word: bool = False) -> bool:
        return bool(self.table.names) and are_pair(*map(self.table.label, (i, j)), by_word=by_word)

    def _common(self, i: int, j: int) -> float:
        """The share of their ids that two columns have in common, or 0 if that may be chance."""
        count = pc.is_in(self.ids(i), value_set=self.ids(j)).true_count
        share = count / max(len(self.ids(i)), len(self.ids(j)))
        chance = count < _MANY and (self.table.is_numeric(i) or len(self.table) > _MANY**2)
        return 0 if chance or share < _COMMON else share

    def _are_aliases(self, i: int, j: int) -> bool:
        """Whether one column all but settles the other, as an id does its own name."""
        few, many = sorted([len(self.ids(i)), len(self.ids(j))])
        if few < 0.8 * many or self.common(i, j):
            return self.table.mostly_equal(i, j)
        return self.table.n_distinct(i, j) <= 1.1 * many

    def are_named_ends(self, ends: Ends) -> bool:
        """Known names count if only row numbers precede them, or if like `from` and sharing ids."""
        leading = all(self.table.is_key(i) for i in self.all if i < ends[1] and i != ends[0])
        by_word = self.named(*ends, by_word=True) or self.named(*ends[::-1], by_word=True)
        return ends == self.pairs[0] or leading or (by_word and self.common(*ends) > 0)

    def are_plain_ends(self, ends: Ends) -> bool:
        """The first two count if they share ids, or if any others can only be weights or times."""
        table, others = self.table, self.all[2:]
        if table.width == 2 and len(table) < 2 * _MANY:
            return True
        few = min(len(self.ids(i)) for i in ends)
        if (few > 2 and len(table) > min(few, 2 * _MANY) and self.are_aliases(*ends)) or (
            few == 1 and ends != (0, 1) and len(table) >= _MANY
        ):
            return False
        if not others or self.common(*ends):
            return not (others and table.counts_rows(0) and self.common(1, 2) > self.common(*ends))
        measures = all(table.is_numeric(i) and "id" not in words(table.label(i)) for i in others)
        relation = few < min(_MANY, len(table) / 3, len(self.ids(others[0])))
        rival = not self.bipartite and any(self.common(*pair) for pair in self.pairs)
        return measures and not (relation or rival or any(map(self.holds_times, ends)))

    def may_offer(self, *pair: int) -> bool:
        described = DESCRIPTIONS.intersection(words(" ".join(map(self.table.label, pair))))
        varied = all(len(self.ids(i)) > 1 for i in pair)
        keys = [i for i in self.all if len(self.ids(i)) > max(0.8 * len(self.table), 2 * _MANY)]
        lists_nodes = not self.common(*pair) and (len(keys) > 1 or set(pair) & set(keys))
        return varied and not (described or lists_nodes or self.are_aliases(*pair))

    def likelihood(self, pair: Ends) -> tuple[bool, ...] | tuple[float, ...]:
        """Best are things with both an id and a name, then common ids, then many different ids."""
        aliased = all(any(self.are_aliases(i, k) for k in self.all if k != i) for i in pair)
        timeless, sizes = not any(map(self.holds_times, pair)), [len(self.ids(i)) for i in pair]
        shared = self.common(*pair)
        return aliased, shared > 0, self.named(*pair), timeless, np.round(shared, 1), min(sizes)
