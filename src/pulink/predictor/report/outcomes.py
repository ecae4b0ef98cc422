"""One test's figures and outcome, in plain words."""

from pulink.evaluation.verdict import MODEL
from pulink.predictor.report.checks import (
    LINKS,
    TESTS,
    Check,
    Facts,
    MetricValues,
)
from pulink.reporting.page.render import percent
from pulink.reporting.wording import amount, in_words, judgement

NEARLY_ALL = 0.9
FEW_PAIRS = 50

_OF_SIMPLE_SCORE = {
    "unreliable": "It was not clearly better than chance. Do not rely on this ranking.",
    "behind": "It beat chance, but did worse than the model ({}). Leave out --rank-by.",
    "level": "It beat chance, and did about as well as the model ({}).",
    "ahead": "It beat chance and the model ({}).",
}


def on_check(check: Check, question: str) -> str:
    test = check.test
    if not check.was_made:
        return f"The ranking cannot be checked on {TESTS[check.name]}: {test['unchecked_reason']}."
    if check.part != "overall":
        return " ".join([_on_nodes(check), *_on_cold_links(check)])
    said = []
    if question == "per_node":
        said.append("This test is of the whole network's list, as there is none node by node.")
    said.append(_on_pairs(check) if question == "pairs" else _on_top(check))
    if _is_too_easy(test):
        said.append(
            "But this test is too easy: hardly any unlinked pair scores as high as most hidden "
            "links did. The list has few pairs like them, so expect far fewer hits."
        )
    return " ".join([*said, *_on_periods(check), *_on_cold_links(check)])


def _on_periods(check: Check) -> list[str]:
    periods = [one for one in check.test["periods"] if one[MODEL] is not None]
    if len(periods) < 2 or check.test["rank_by"]:
        return []
    hits = [100 * one[MODEL] for one in periods]
    lost = sum(one[MODEL] < one["best_classical"] for one in periods)
    rival = in_words(check.test["best_classical"]["name"])
    return [
        f"From period to period its top 100 held {amount(min(hits))} to {amount(max(hits))}"
        + (f", and in {lost} of them {rival} did better." if lost else ".")
    ]


def _on_cold_links(check: Check) -> list[str]:
    cold = check.test["cold_edges"]
    links = check.test["held_out_edges"] + cold
    if not cold or check.part == "new_nodes":
        return []
    if check.name == "hidden":
        return [
            f"The test left out {cold:,} of the {links:,} hidden links, because one of their nodes "
            "had no other link."
        ]
    return [
        f"Of the {links:,} new links, {percent(cold / links)} came with a node that had no link "
        "yet. No such link could be foreseen, and the test leaves them out."
    ]


def _how(check: Check) -> str:
    test = check.test
    if check.name == "later":
        return "Checked against the later links, which training never saw"
    if check.name == "planted_random":
        return "With false links planted between random nodes"
    if check.name == "planted_degree":
        return "With false links planted mostly between nodes that have many"
    if check.part == "new_nodes":
        return "With all links of some nodes like them hidden"
    if len(test["periods"]) > 1:
        return f"In forecasts of each of the last {len(test['periods'])} periods"
    if test["period"]:
        return f"In a forecast of the last {test['period']['words']}"
    if test["hiding"] == "cliques":
        return f"With {percent(test['hidden_share'])} of the cliques hidden"
    return f"With {percent(test['hidden_share'])} of the known links hidden in blocks"


def _on_top(check: Check) -> str:
    test = check.test
    depth = next((k for k in (100, 10) if test[MODEL][f"precision_at_{k}"] is not None), None)
    if not depth:
        return _judge(check, None)
    top = check.contest(f"precision_at_{depth}")
    ours, theirs, chance = (amount(depth * share) for share in (top.ours, top.theirs, top.chance))
    whose = f"the model's top {depth} pairs" if top.name == MODEL else f"its top {depth} pairs"
    return (
        f"{_how(check)}, {whose} held {ours} {LINKS[check.name]}"
        f"{' on average' * (test['rounds'] > 1)}, against {theirs} for {_rival(top)}, and {chance} "
        f"by chance. {_judge(check, top)}"
    )


def _on_pairs(check: Check) -> str:
    """Chosen pairs lie anywhere in the ranking, so its top says little of them."""
    area = check.contest("roc_auc")
    other = "other known link" if check.name == "repeats" else "unlinked pair"
    return (
        f"{_how(check)}, {_subject(area)} ranked one of the {LINKS[check.name]} above a random "
        f"{other} {percent(area.ours)} of the time, against {percent(area.theirs)} for "
        f"{_rival(area)}, and 50% by chance. {_judge(check, area)} Your pairs are harder to tell "
        "apart if you chose them because they look likely."
    )


def _on_nodes(check: Check) -> str:
    top = check.contest("hits_at_10")
    whose = "a new node's" if check.part == "new_nodes" else "a node's"
    return (
        f"{_how(check)}, {_subject(top)} put {percent(top.ours)} of {whose} {LINKS[check.name]} in "
        f"that node's top 10, against {percent(top.theirs)} for {_rival(top)}, and "
        f"{percent(top.chance)} by chance ({check.figures['nodes']:,} nodes). {_judge(check, top)}"
    )


def _subject(contest: MetricValues) -> str:
    return "the model" if contest.name == MODEL else "it"


def _rival(contest: MetricValues) -> str:
    name = contest.rival
    return "the model" if name == MODEL else f"the best simple score, {in_words(name)}"


def _judge(check: Check, shown: MetricValues | None) -> str:
    """The outcome, which is marked as a turn if it runs against the figures just `shown`."""
    figures, outcome = check.figures, check.outcome
    metric = "average_precision" if check.part == "overall" else "mrr"
    methods = {MODEL: figures[MODEL], **figures["baselines"]}
    values = {name: metrics[metric] for name, metrics in methods.items()}
    name, rival = MODEL, figures["best_classical"]["name"]
    if figures["rank_by"]:
        name, rival = figures["rank_by"]["name"], MODEL
    both = f"{values[name]:.3g} against {values[rival]:.3g}"
    if name == MODEL:
        sentence = judgement(outcome, metric, values, rival)
    else:
        sentence = _OF_SIMPLE_SCORE[outcome].format(f"{in_words(metric)} {both}")
    if shown and outcome == "ahead" and shown.ours <= shown.theirs:
        return (
            f"So {_subject(shown)} has no lead by that measure, but it has one in "
            f"{in_words(metric)} ({both} for {in_words(rival)})."
        )
    if shown and _is_turn(outcome, shown):
        return f"Over the whole ranking, though, {sentence[0].lower()}{sentence[1:]}"
    return sentence


def _is_turn(outcome: str, shown: MetricValues) -> bool:
    match outcome:
        case "behind":
            return shown.ours >= shown.theirs
        case "chance":
            return max(shown.ours, shown.theirs) > 2 * shown.chance
        case "unreliable":
            return shown.ours > 2 * shown.chance
    return shown.ours <= shown.chance


def _is_too_easy(test: Facts) -> bool:
    """Whether half of the hidden links outranked all but a few of the unlinked pairs."""
    curves, half = test["curves"], test["held_out_edges"] / test["rounds"] / 2
    precision = curves[MODEL][curves["recall"].index(0.5)]
    few = precision >= NEARLY_ALL and half * (1 / precision - 1) < FEW_PAIRS
    return test["test"] == "hidden" and few
