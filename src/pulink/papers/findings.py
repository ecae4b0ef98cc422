"""The pieces of the sentences that open a run's report."""

from collections.abc import Iterable, Iterator

import pandas as pd

from pulink.files import StrPath, write_text
from pulink.papers.verdicts import NO_VERDICT, Contest


def effect(contest: Contest) -> str:
    """What taking the leader for its rival does to the metric, as a sentence's predicate."""
    if contest.lead.outcome == "level":
        _, low, high = contest.lead
        values = f"{contest.ours:.3f} against {contest.theirs:.3f}"
        if pd.isna(low):
            return f"cannot be judged on one test ({contest.metric} {values})"
        return (
            f"has no certain effect on the {contest.metric} ({values}; the tests differ so much "
            f"that the gain could be anything from {low:.3f} to {high:.3f})"
        )
    verb = "raises" if contest.ours > contest.theirs else "lowers"
    return f"{verb} the {contest.metric} from {contest.theirs:.3f} to {contest.ours:.3f}"


def verdict_sentences(claims: pd.DataFrame) -> Iterator[str]:
    """The claims that held throughout, and those that failed somewhere."""
    if (claims.verdict == NO_VERDICT).all():
        yield "This run lacks the paper's main data set, so it gives no verdict on the paper."
    for verdict, opening in ("held", "held throughout"), ("did not hold", "failed somewhere"):
        if named := [f"“{claim}”" for claim in claims.claim[claims.verdict == verdict]]:
            yield f"Of the paper's claims, these {opening}: {'; '.join(named)}."


def write_findings(path: StrPath, sentences: Iterable[str]) -> None:
    write_text(path, "".join(f"{sentence}\n" for sentence in sentences))
