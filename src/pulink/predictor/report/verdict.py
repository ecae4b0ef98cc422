"""What the tests say of the rows that are listed, in plain words."""

from pulink.predictor.report.checks import (
    Check,
    Facts,
    Group,
    checks_of,
    groups,
    whole_list_check,
)
from pulink.predictor.report.outcomes import NEARLY_ALL, on_check
from pulink.predictor.report.premises import on_data, on_missing, on_probabilities
from pulink.reporting.wording import in_words

_ROWS = {
    "linked": "nodes that have links",
    "repeats": "known links that may be recorded again",
    "doubtful": "known links, those with the least support first",
    "new": "new nodes, which have no link",
    "blank": "new nodes of which nothing is known",
}
_NO_FORECAST = (
    "Finding hidden known links is not a forecast: links that are yet to be found may differ from "
    "the known ones. Check that with --later{}."
)


def paragraphs(facts: Facts) -> list[str]:
    """The test that covers most of the rows comes first."""
    found = groups(facts)
    if not found:
        return ["None of your pairs has a score. The column `status` says why."]
    made = {check.name for one in found for check in checks_of(facts, one) if check.was_made}
    checked = [text for group in found for text in _on_group(facts, group, len(found) > 1)]
    if whole := whole_list_check(facts):
        checked, made = [on_check(whole, facts["rows"]["question"]), *checked], made | {whole.name}
    first, *others = checked
    rank_by, cap = facts["rows"]["rank_by"], facts["rows"]["cap"]
    first = f"The rows go by {in_words(rank_by)}, as you asked. {first}" if rank_by else first
    if found == ["doubtful"]:
        return [*filter(None, [first, *others, _on_doubts(facts), on_data(facts)])]
    said = [
        first,
        *others,
        cap and made and "The test is of the list without --cap, which leaves out some good pairs.",
        made == {"hidden"} and _NO_FORECAST.format("" if "time" in facts["data"] else " or --time"),
        on_data(facts),
        _on_other_new_nodes(facts),
        on_missing(facts),
        on_probabilities(facts),
    ]
    return [paragraph for paragraph in said if paragraph]


def _on_group(facts: Facts, group: Group, of_several: bool) -> list[str]:
    rows, checks = facts["rows"], checks_of(facts, group)
    about, opening = _ROWS[group], []
    if group == "new" and any(facts["related"].values()):
        about = "nodes that have no link in this network"
    if group == "linked" and rows["with_repeats"]:
        about = "new links"
    if of_several:
        opening.append(f"Rows about {about}: {rows[group]:,} of {rows['listed']:,}.")
    elif group != "linked":
        opening.append(f"The list is about {about}.")
    if group == "blank" and not rows["rank_by"]:
        opening.append(
            "Their ranking rests on popularity alone, as no useful attribute or similarity "
            "tells one such node from another."
        )
    said = [
        " ".join([*_on_setting(facts, check), on_check(check, rows["question"])])
        for check in checks
    ]
    if not checks:
        said = [
            "Their ranking cannot be checked: too few nodes like them have links to hide."
            if group == "new"
            else "Their ranking was not checked."
        ]
    if not any(check.was_made for check in checks):
        said = [" ".join([*said, "Do not rely on it."])]
    return [" ".join([*opening, said[0]]), *said[1:]]


def _on_setting(facts: Facts, check: Check) -> list[str]:
    """What is special about the network, and changes the test."""
    if check.part == "new_nodes":
        return []
    test, said = check.test, []
    forecast = test["forecast"] or test
    warm, cold = forecast["held_out_edges"], forecast["cold_edges"]
    if forecast["test"] == "last_period" and cold > NEARLY_ALL * (warm + cold):
        said.append(
            f"{'Nearly every' if warm else 'Every'} new link of the last period came with a new "
            "node, as citations do, and pulink can only list pairs of nodes that are already there."
        )
    if test["forecast"]:
        said.append("No forecast can be checked, so the list is of links that may be missing.")
    if test["hiding"] == "cliques":
        said.append(
            "The network is a union of cliques, as one of co-authors is. A single link hidden from "
            "a clique is too easy to find, so the test hides whole cliques."
        )
    if test["hiding"] and (both := facts["reciprocity"] or 0) > NEARLY_ALL:
        said.append(
            f"{'Nearly every' if both < 1 else 'Every'} link is listed both ways, so the test "
            "hides links with their reverses. Unless direction matters, leave out --directed."
        )
    return said


def _on_doubts(facts: Facts) -> str:
    said = (
        "Low support is no proof of error: a true link between distant parts of the network gets "
        "it too, and your network may hold fewer false links than the tests planted."
    )
    if count := facts["only_links"]:
        said += f" A node's only link cannot be judged, and is not listed; you have {count:,}."
    return said


def _on_other_new_nodes(facts: Facts) -> str:
    rows = facts["rows"]
    if count := rows["new_partners"]:
        return f"Rows whose partner has no link are not covered by that test; there are {count:,}."
    if facts["isolated"] and rows["question"] == "top" and not any(facts["related"].values()):
        return (
            "New nodes, which have no link, stay out of this list; you have "
            f"{facts['isolated']:,}. Ask about one with --for."
        )
    return ""
