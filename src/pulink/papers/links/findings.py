"""The link paper's results in sentences."""

from collections.abc import Iterator

import pandas as pd

from pulink.papers.findings import effect, verdict_sentences
from pulink.papers.links.claims import CONTROL, against_classical
from pulink.papers.links.views import Views
from pulink.papers.verdicts import Judge


def findings(views: Views, claims: pd.DataFrame, judge: Judge) -> Iterator[str]:
    """All but the sentence on the leak are of the strictest protocol that the focus ran under."""
    controls, dataset = views.controls, views.focus["dataset"]
    leak_free = "leak_free" in set(controls.protocol[controls.dataset == dataset])
    protocol = "leak_free" if leak_free else "published"
    runs = controls[controls.protocol == protocol]
    focus = runs[runs.dataset == dataset]

    def over_plain(method: str, metric: str) -> str:
        pair = focus[focus.method.isin([method, "none"])]
        (contest,) = judge.contests(pair, "method", method, [metric])
        return effect(contest._replace(metric=contest.metric.replace("Average", "average")))

    seen = "no test link" if leak_free else "the test links"
    yield (
        f"On {views.name('dataset')}, with {focus.hidden_share.mean():.0%} of the training links "
        f"hidden and {seen} seen in training, positive-unlabeled learning (Standard-PU) "
        f"{over_plain('standard', 'f1')}. A tuned threshold alone {over_plain('tuned', 'f1')}."
    )
    yield f"In ranking the pairs, Standard-PU {over_plain('standard', 'average_precision')}."

    standard = controls.query("method == 'standard'")
    if leaks := judge.contests(standard, "protocol", "published", ["f1"], per="dataset"):
        effects = ", and ".join(f"{effect(leak)} on {leak.place}" for leak in leaks)
        yield f"Letting the embedding see the test links, as the paper seems to, {effects}."

    scores = "; ".join(
        f"on {c.place}, {c.ours:.3f} against {c.theirs:.3f} ({c.rival})"
        for c in against_classical(judge, runs)
    )
    yield f"The model's average precision beside the best score that needs no training: {scores}."
    papers_own = claims[(claims.protocol == protocol) & ~claims.claim.str.startswith(CONTROL)]
    if views.changes:
        yield f"{views.remark.strip()} So this run gives no verdict on the paper."
    else:
        yield from verdict_sentences(papers_own)
