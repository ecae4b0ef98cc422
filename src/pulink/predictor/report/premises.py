"""What a run's results rest on, in plain words: the user's data, and the user's assumptions."""

from statistics import fmean

from pulink.evaluation.verdict import MODEL
from pulink.predictor.report.checks import LINKS, Check, Facts, groups, main_check
from pulink.reporting.wording import amount, as_title, in_words, listed

_OF_THE_LINKS = ("time", "direction")  # kinds of data that cannot have been computed from them
_NODE_DATA = ("attributes", "similarities")
_USED_BY = {
    "similar_nodes_vote": _NODE_DATA,
    "attribute_similarity": _NODE_DATA,
    "sum_of_paths": ("related",),
}
_NO_BASIS = (
    "No probabilities and no count of missing links are given, as the links alone cannot tell "
    "them. For probabilities, pass --tested, --time or --missing-share S; for a count too, "
    "--missing-share estimate."
)


def on_data(facts: Facts) -> str:
    main, said = main_check(facts), [one["sentence"] for one in facts["derived_data"]]
    if main and main.outcome not in ("chance", "unreliable") and main.name != "repeats":
        test = main.test if facts["validation"] is None else facts["validation"]
        if main.part != "new_nodes" and not facts["rows"]["rank_by"]:
            said += _effects(test["added"], main.figures is test and len(test["periods"]) < 2)
        relations = (main.figures if main.part == "new_nodes" else test)["relations"]
        if helped := [name for name, one in relations.items() if one["outcome"] == "ahead"]:
            said.append(f"Of the related networks, {listed(helped)} clearly helped.")
        if kinds := _carrying_the_lead(facts, main):
            said.append(
                f"The result draws on your {listed(map(in_words, kinds))}: if they were computed "
                "from these links, as community labels or embeddings are, they gave the answers "
                "away and the test means nothing."
            )
    if ignored := facts["ignored_data"]:
        said.append(
            f"The ranking does not use {listed(map(in_words, ignored), 'or')}: nothing could be "
            "learned from the values, as far as a network of this size can show."
        )
    return " ".join(said)


def on_missing(facts: Facts) -> str:
    if reason := facts["estimated_missing_reason"]:
        return f"The number of missing links cannot be estimated: {reason}."
    if facts["estimated_missing"] is None:
        return ""
    low, high = facts["estimated_missing_interval"]
    return (
        f"About {facts['estimated_missing']:,} links are missing ({low:,} to {high:,}), if links "
        "went missing at random and the pairs that look most like links all are links. A complete "
        "network with a dense core gives such a figure too."
    )


def on_probabilities(facts: Facts) -> str:
    """What they mean, if a row has one; and else why none has, if the user could expect them."""
    rows, basis, share = facts["rows"], facts["probabilities_assume"], facts["missing_share"]
    if rows["with_probability"]:
        lacking = sum(rows[group] for group in groups(facts)) - rows["with_probability"]
        whose = (
            "New links" if rows["with_probability"] == rows["repeats"] else "Pairs with a new node"
        )
        return _meaning(facts, basis["basis"]) + f" {whose} have none." * (lacking > 0)
    if rows["rank_by"]:
        return "The column `probability` is empty, as it belongs to the model." if basis else ""
    if basis and not rows["linked"]:
        return "The column `probability` is empty, as it cannot be told for a new node."
    if not rows["linked"]:
        return ""
    if "time" in facts["data"] or share not in (None, "estimate"):
        return "No probabilities are given: too few links could be held out to base them on."
    return "Without a count above zero there are no probabilities." if share else _NO_BASIS


def _meaning(facts: Facts, basis: str) -> str:
    test = facts["validation"]
    if basis == "tested":
        return (
            f"A probability is the chance of a positive test, judging by your "
            f"{facts['tested']['pairs']:,} results. It holds for pairs chosen and tested as those "
            "were."
        )
    if basis == "estimated":
        return "The probabilities rest on those premises, and on a count a little under that."
    if basis == "time":
        timed = [one for one in (facts["repeats"], test) if one and one["period"]]
        return (
            f"A probability is the chance of a link within the next {timed[0]['period']['words']}"
            ", if links keep arriving as they did in the last period."
        ) + _promises_kept(timed)
    how = "went missing at random"
    if "time" in facts["data"] and "time" not in facts["ignored_data"]:
        how = "are like those that arrived of late"
    elif test["hiding"] == "cliques":
        how = "went missing a whole clique at a time"
    return (
        f"The probabilities assume that {100 * facts['missing_share']:.3g}% of all links are "
        f"missing, as you gave, and that they {how}."
    )


def _promises_kept(tests: list[Facts]) -> str:
    said = []
    for test in tests:
        if periods := [one for one in test["periods"] if None not in (one["promised"], one[MODEL])]:
            promised, real = (
                amount(100 * fmean(one[key] for one in periods)) for key in ("promised", MODEL)
            )
            said.append(f"{promised} {LINKS[test['test']]} where {real} came")
    if not said:
        return ""
    return f" In the test, the probabilities of a period's top 100 promised {listed(said)}."


def _effects(added: Facts, same_test: bool) -> list[str]:
    verbs = {"ahead": "raised", "behind": "lowered", "level": "did not clearly change"}
    whose = "the" if same_test else "one test's"
    return [
        f"{as_title(kind)} {verbs[one['outcome']]} {whose} average precision "
        f"({one['without'] + one['gain']:.3g} with, {one['without']:.3g} without)."
        for kind, one in added.items()
    ]


def _carrying_the_lead(facts: Facts, main: Check) -> list[str]:
    """The kinds of data without which the test might not have been passed.

    Later links were not there when the data was made, so they vouch for it.
    """
    test = main.test
    used = [kind for kind in facts["data"] if kind not in (*facts["ignored_data"], *_OF_THE_LINKS)]
    if main.name == "later":
        return []
    if rank_by := facts["rows"]["rank_by"]:
        return [kind for kind in facts["data"] if kind in _USED_BY.get(rank_by, ())]
    if main.part == "new_nodes":
        return [kind for kind in used if kind != "weights"]
    if not test["added"]:
        return used
    margin = test["lead"]["low"] if test["outcome"] == "ahead" else float("inf")
    added = {kind: test["added"][kind] for kind in used}
    needed = [
        kind for kind, one in added.items() if one["outcome"] == "ahead" or one["gain"] > margin
    ]
    return needed or (used if len(used) > 1 else [])  # two kinds can stand in for each other
