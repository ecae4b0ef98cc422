"""A run's summary in plain words."""

from typing import Any

from pulink.evaluation.holdouts import HORIZON
from pulink.evaluation.verdict import CHANCE, DEGREE, MODEL
from pulink.reporting.page.render import percent
from pulink.reporting.wording import amount, in_words, judgement, listed

Facts = dict[str, Any]

# For each test: its links, and how it was run.
_TESTS = {
    "hidden": ("hidden links", f"With {HORIZON:.0%} of the known links hidden from it"),
    "last_period": ("links of the last period", "Trained without the last {words}"),
    "later": ("links found later", "Checked against the later links, which it never saw"),
}
_NO_FORECAST = (
    "Finding hidden known links is not a forecast: links that are yet to be found may differ from "
    "the known ones. Check that with --later or --time."
)
_NO_BASIS = (
    "No probabilities and no count of missing links are given, as the links alone cannot tell "
    "them. For probabilities, pass --tested, --time or --missing-share S; for a count too, "
    "--missing-share estimate."
)


def paragraphs(facts: Facts) -> list[str]:
    """The real check comes first, if there is one."""
    test, later = facts["validation"], facts["later"]
    tests = [later, test] if later else [test]
    checked = [one["test"] for one in tests if one["rounds"]]
    rankings = [_on_ranking(one) for one in sorted(tests, key=lambda one: not one["rounds"])]
    said = [
        *(rankings if checked else [" ".join([*rankings, "Do not rely on it."])]),
        checked == ["hidden"] and _NO_FORECAST,
        *(_by_node("Node by node", one["by_node"], one["test"]) for one in tests if one["by_node"]),
        _on_data(test["added"], facts["ignored_data"]),
        _on_new_nodes(facts, tests),
        _on_missing(facts),
        on_probabilities(facts),
    ]
    return [paragraph for paragraph in said if paragraph]


def on_probabilities(facts: Facts) -> str:
    test, tested, share = facts["validation"], facts["tested"], facts["missing_share"]
    match (facts["probabilities_assume"] or {}).get("basis"):
        case "tested":
            return (
                f"A probability is the chance of a positive test, judging by your "
                f"{tested['pairs']:,} results. It holds for pairs chosen and tested as those were."
            )
        case "given":
            by_time = "time" in facts["data"] and "time" not in facts["ignored_data"]
            how = "are like those that arrived of late" if by_time else "went missing at random"
            return (
                f"The probabilities assume that {100 * share:.3g}% of all links are missing, as "
                f"you gave, and that they {how}."
            )
        case "estimated":
            return "The probabilities rest on those premises, and on a count a little under that."
        case "time":
            return (
                f"A probability is the chance of a link within the next {test['period']['words']}"
                ", if links keep arriving as they did in the last period."
            )
    if test["period"] or share not in (None, "estimate"):
        return "No probabilities are given: too few links could be held out to base them on."
    return "Without a count above zero there are no probabilities." if share else _NO_BASIS


def _on_ranking(test: Facts) -> str:
    links, setting = _TESTS[test["test"]]
    warm, cold = test["held_out_edges"], test["cold_edges"]
    if test["outcome"] == "unchecked":
        return f"The ranking cannot be checked on {links}: {test['unchecked_reason']}."
    said = [_judge(test, "average_precision")]
    depth = next((k for k in (100, 10) if test[MODEL][f"precision_at_{k}"] is not None), None)
    if depth:
        best = test["best_classical"]
        ours, theirs = (depth * one[f"precision_at_{depth}"] for one in (test[MODEL], best))
        said.insert(
            0,
            f"{setting.format_map(test['period'] or {})}, the model's top {depth} pairs held "
            f"{amount(ours)} {links}{' on average' * (test['rounds'] > 1)}, against "
            f"{amount(theirs)} for the best simple score, {in_words(best['name'])}, and "
            f"{amount(depth * test[CHANCE])} by chance.",
        )
    if cold:
        said.append(f"Left out, as a node has no other link: {cold:,} of the {warm + cold:,}.")
    return " ".join(said)


def _judge(test: Facts, metric: str, lists: str = "") -> str:
    best = test["best_classical"]
    figures = {MODEL: test[MODEL], DEGREE: test[DEGREE], best["name"]: best}
    values = {name: figures[name][metric] for name in figures}
    return judgement(test["outcome"], metric, values, best["name"], lists)


def _by_node(opening: str, nodes: Facts, test: str) -> str:
    ours, theirs = (nodes[name]["hits_at_10"] for name in (MODEL, CHANCE))
    links, _ = _TESTS[test]
    return (
        f"{opening}, {percent(ours)} of a node's {links} were in its top 10, against "
        f"{percent(theirs)} by chance ({nodes['nodes']:,} nodes). "
        + _judge(nodes, "mrr", "lists for such nodes")
    )


def _on_data(added: Facts, ignored: list[str]) -> str:
    verbs = {"ahead": "raised", "behind": "lowered", "level": "did not clearly change"}
    said = [
        f"{kind.capitalize()} {verbs[one['outcome']]} the average precision "
        f"({one['without'] + one['gain']:.3g} with, {one['without']:.3g} without)."
        for kind, one in added.items()
    ]
    if ignored:
        said.append(
            f"The ranking does not use {listed(ignored, 'or')}: the values fit the links no "
            "better than shuffled ones, as far as a network of this size can show."
        )
    return " ".join(said)


def _on_new_nodes(facts: Facts, tests: list[Facts]) -> str:
    new, known = facts["isolated"], facts["described_new_nodes"]
    if not new:
        return ""
    said = [f"New nodes, which have no link, stay out of the overall list; you have {new:,}."]
    if known < new:
        whose = f"The ranking for {new - known:,} of them" if known else "Their ranking"
        said.append(
            f"{whose} rests on popularity alone: no useful attribute or similarity is known."
        )
    checks = [test for test in tests if test["new_nodes"]]
    for one in checks:  # but for later links, the test hides whole nodes, whatever their times
        test = "later" if one["test"] == "later" else "hidden"
        said.append(_by_node("For nodes seen without any link", one["new_nodes"], test))
    if known and not checks:
        said.append("Too few links of nodes like them could be hidden to check their ranking.")
    return " ".join(said)


def _on_missing(facts: Facts) -> str:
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
