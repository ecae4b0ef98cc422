"""Names and numbers as a reader would say them."""

from collections.abc import Iterable

# How the simple scores and the metrics are called within a sentence, if not as they are spelled.
NAMES = {
    "adamic_adar": "Adamic-Adar",
    "jaccard": "Jaccard",
    "personalised_pagerank": "personalised PageRank",
    "l3": "paths of three (L3)",
    "out_in_degree_product": "out-degree times in-degree",
    "similar_nodes_vote": "the similar nodes' vote",
    "ease": "EASE",
    "recent_ease": "EASE on recent items",
    "mrr": "MRR",
    "roc_auc": "ROC AUC",
}
_DAY = 86_400
_UNITS = {"years": 365.25 * _DAY, "days": _DAY, "hours": 3600, "minutes": 60}


def in_words(name: str) -> str:
    return NAMES.get(name, name.replace("_", " "))


def as_title(name: str) -> str:
    """`in_words` for a heading or a table's cell."""
    words = in_words(name)
    return words[0].upper() + words[1:]


def listed(words: Iterable[str], conjunction: str = "and") -> str:
    """As in "a, b and c"."""
    *others, last = words
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def amount(number: float) -> str:
    """Two digits of a small number, and all whole digits of a large one."""
    if 0 < number < 0.01:
        return "under 0.01"
    return f"{number:,.0f}" if number >= 10 else f"{number:.2g}"


def duration(length: float, dated: bool) -> str:
    if not dated:
        return f"{length:,.10g} {'unit' if length == 1 else 'units'} of the time column"
    unit = next((unit for unit, size in _UNITS.items() if length >= 2 * size), "seconds")
    return f"{amount(length / _UNITS.get(unit, 1))} {unit}"
