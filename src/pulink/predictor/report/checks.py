"""Which of a run's tests speak for the rows that it lists."""

from typing import Any, Literal, NamedTuple, get_args

from pulink.evaluation.verdict import CHANCE, MODEL

Facts = dict[str, Any]
# Rows that need tests of their own: unlinked pairs of nodes that have links, of new nodes, and of
# new nodes without any data; and known links, listed as likely to repeat or to be false.
Group = Literal["linked", "new", "blank", "repeats", "doubtful"]

TESTS = {
    "hidden": "hidden links",
    "last_period": "the last period",
    "later": "links found later",
    "repeats": "repeats",
    "planted_random": "false links planted at random",
    "planted_degree": "false links planted by degree",
}
LINKS = {  # that each test looks for
    "hidden": "hidden links",
    "last_period": "new links",
    "later": "links found later",
    "repeats": "repeats",
    "planted_random": "planted links",
    "planted_degree": "planted links",
}
TEST_KEYS = ("later", "validation", "repeats", "planted_random", "planted_degree")  # in the summary


class MetricValues(NamedTuple):
    """One metric, for the score by which the rows go, for its rival and for chance."""

    name: str
    rival: str
    ours: float
    theirs: float
    chance: float


class Check(NamedTuple):
    """A test of the summary, and the part of it that covers some rows."""

    test: Facts
    part: Literal["overall", "by_node", "new_nodes"]

    @property
    def figures(self) -> Facts:
        return self.test if self.part == "overall" else self.test[self.part]

    @property
    def name(self) -> str:
        """But for later links, new nodes are tested by hiding nodes, whatever their times."""
        hides_nodes = self.part == "new_nodes" and self.test["test"] != "later"
        return "hidden" if hides_nodes else self.test["test"]

    @property
    def outcome(self) -> str:
        """That of the score by which the rows go."""
        return (self.figures["rank_by"] or self.figures)["outcome"]

    @property
    def was_made(self) -> bool:
        return self.outcome != "unchecked"

    def contest(self, metric: str) -> MetricValues:
        """The rival is the model if the rows go by a simple score, and else the best simple score.

        One that beat the model on this metric takes that place, so that no loss goes unreported.
        """
        figures = self.figures
        values = {name: metrics[metric] for name, metrics in figures["baselines"].items()}
        rival, values[MODEL] = max(values, key=values.__getitem__), figures[MODEL][metric]
        if values[rival] <= values[MODEL]:
            rival = figures["best_classical"]["name"]
        name, rival = (figures["rank_by"]["name"], MODEL) if figures["rank_by"] else (MODEL, rival)
        chance = figures[CHANCE] if self.part == "overall" else figures[CHANCE][metric]
        return MetricValues(
            name, rival, values[name], values[rival], 0.5 if metric == "roc_auc" else chance
        )


def tests_of(facts: Facts) -> list[Facts]:
    return [facts[key] for key in TEST_KEYS if facts[key]]


def groups(facts: Facts) -> list[Group]:
    """The groups of rows that the list holds, largest first."""
    rows = facts["rows"]
    return sorted(filter(rows.get, get_args(Group)), key=lambda name: -rows[name])


def whole_list_check(facts: Facts) -> Check | None:
    """With related networks, later links test linked and new nodes in one ranking."""
    later, rows = facts["later"], facts["rows"]
    if later and later["rounds"] and later["with_related"] and rows["question"] != "per_node":
        return Check(later, "overall") if rows["linked"] or rows["new"] else None
    return None


def checks_of(facts: Facts, group: Group) -> list[Check]:
    """Those that were made come first, and of them the one on links that were really found."""
    if group == "repeats":
        return [Check(facts["repeats"], "overall")]
    if group == "doubtful":
        return [Check(test, "overall") for test in tests_of(facts)]
    if facts["rows"]["with_repeats"] and facts["rows"]["rank_by"]:  # which gives new links a 0
        return []
    tests = [facts["validation"]]
    if facts["later"] and not whole_list_check(facts):
        tests.insert(0, facts["later"])
    if group == "linked":
        checks = [Check(test, "by_node" if test["by_node"] else "overall") for test in tests]
        return sorted(checks, key=lambda check: not check.was_made)
    if group == "blank" and facts["described_new_nodes"]:  # the test was of those with data
        return []
    return [Check(test, "new_nodes") for test in tests if test["new_nodes"]]


def main_check(facts: Facts) -> Check | None:
    """The one with which the verdict opens, if it was made."""
    checks = [check for group in groups(facts)[:1] for check in checks_of(facts, group)]
    return whole_list_check(facts) or next((one for one in checks if one.was_made), None)
