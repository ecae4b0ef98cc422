"""Names, numbers and verdicts as a reader would say them."""

from collections.abc import Iterable, Mapping

# How simple scores, metrics and data are called within a sentence, if not as they are spelled.
NAMES = {
    "adamic_adar": "Adamic-Adar",
    "jaccard": "Jaccard",
    "personalised_pagerank": "personalised PageRank",
    "l3": "paths of three (L3)",
    "out_in_degree_product": "out-degree times in-degree",
    "similar_nodes_vote": "the similar nodes' vote",
    "sum_of_paths": "the sum of paths through all networks",
    "related": "related networks",
    "ease": "EASE",
    "recent_ease": "EASE on recent items",
    "als": "ALS",
    "aupr": "AUPR",
    "mrr": "MRR",
    "ndcg": "NDCG",
    "ndcg_at_10": "NDCG at 10",
    "roc_auc": "ROC AUC",
}
_JUDGEMENTS = {
    "chance": "No score beat chance, the model included. Do not rely on {every}.",
    "unreliable": "The model was not clearly better than chance. Do not rely on {this}.",
    "behind": (
        "The model did worse than {rival} ({metric} {ours} against {best}). Prefer that score: "
        "--rank-by {option} lists by it."
    ),
    "degree": (
        "The model beat chance, but did not clearly beat degree alone ({metric} {ours} against "
        "{degree}), so the test cannot show that it knows more than which nodes have many links."
    ),
    "level": (
        "The model beat chance, but did not clearly beat {rival} ({metric} {ours} against {best})."
    ),
    "ahead": (
        "The model beat chance and every simple score ({metric} {ours} against {best} for {rival})."
    ),
}
_DAY = 86_400
_UNITS = {"years": 365.25 * _DAY, "days": _DAY, "hours": 3600, "minutes": 60, "seconds": 1}


def in_words(name: str) -> str:
    if (life := name.removeprefix("decayed_count_")) != name:
        return f"the decayed count over {life} period{'s' * (life != '1')}"
    return NAMES.get(name, name.replace("_", " "))


def as_title(name: str) -> str:
    """`in_words` for a heading or a table's cell."""
    return capitalised(in_words(name))


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def judgement(
    outcome: str, metric: str, values: Mapping[str, float], rival: str, lists: str = ""
) -> str:
    """A `Verdict`'s outcome as a sentence, with each method's `values` of the metric.

    `lists` names what is judged, if that is not the one ranking.
    """
    names = {"ours": "pulink", "best": rival, "degree": "degree_product"}
    return _JUDGEMENTS[outcome].format(
        **{role: f"{values[name]:.3g}" for role, name in names.items() if name in values},
        rival=in_words(rival),
        option=rival,
        metric=in_words(metric),
        every=lists or "any ranking",
        this=lists or "this ranking",
    )


def listed(words: Iterable[str], conjunction: str = "and") -> str:
    """As in "a, b and c"."""
    *others, last = words
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def amount(number: float) -> str:
    """Two digits of a small number, and all whole digits of a large one."""
    if 0 < number < 0.01:
        return "under 0.01"
    return f"{number:,.0f}" if number >= 10 else f"{number:.2g}"


def duration(length: float, unit: str | None) -> str:
    """A length of time in seconds, in years or in a unit that only the user knows."""
    if unit is None:
        return f"{length:,.10g} {'unit' if length == 1 else 'units'} of the time column"
    seconds = length * _UNITS[unit]
    counts = {name: seconds / size for name, size in _UNITS.items()}
    name = next((name for name, count in counts.items() if count >= 2 or count == 1), "seconds")
    return f"{amount(counts[name])} {name.removesuffix('s') if counts[name] == 1 else name}"
