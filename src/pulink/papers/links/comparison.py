"""The paper's values beside ours."""

import pandas as pd

from pulink.evaluation.metrics import HARD_METRICS
from pulink.papers.links.labels import LEAK_NOTE
from pulink.papers.links.tables import LAYOUTS, NETWORK_CAPTION, Captioned, grouped, metric_table
from pulink.papers.links.views import Views

MODEL = ["dataset", "embedding", "classifier", "method"]
WIDE_GAP = 0.05


def compare(
    views: Views, networks: pd.DataFrame, paper: pd.DataFrame, paper_networks: pd.DataFrame
) -> pd.DataFrame:
    """A row for each published value that this run has a counterpart of, under each protocol."""
    runs = views.varying("dataset", "embedding", "classifier")
    ours = runs.groupby(["protocol", *MODEL], sort=False)[HARD_METRICS].mean().reset_index()
    parts = [
        _pair_up(paper_networks.assign(table=1), networks, ["dataset"], []),
        _pair_up(_comparable(paper, views), ours, MODEL, ["protocol"]),
    ]
    table = pd.concat(parts, ignore_index=True).sort_values("table", kind="stable")
    table = table[["table", "protocol", *MODEL, "metric", "published", "ours"]]
    return table.assign(difference=table.ours - table.published)


def _comparable(paper: pd.DataFrame, views: Views) -> pd.DataFrame:
    """The paper's values say nothing of other settings."""
    return paper[:0] if views.changes else paper


def _pair_up(
    paper: pd.DataFrame, ours: pd.DataFrame, keys: list[str], own_keys: list[str]
) -> pd.DataFrame:
    theirs = paper.melt(["table", *keys], var_name="metric", value_name="published")
    return theirs.merge(ours.melt([*own_keys, *keys], var_name="metric", value_name="ours"))


def networks_beside_paper(networks: pd.DataFrame, paper: pd.DataFrame) -> Captioned:
    theirs = paper[paper.dataset.isin(networks.dataset)].assign(source="the paper")
    both = pd.concat([theirs, networks.assign(source="this run")]).astype({"edges": "Int64"})
    keys = ["dataset", "source"]
    return grouped(both[[*keys, *networks.columns[1:]]], keys), NETWORK_CAPTION


def beside_paper(views: Views, name: str, paper: pd.DataFrame) -> Captioned:
    """Table 2, 3 or 4 with the paper's row above each of ours, and its caption."""
    ours, caption = metric_table(views, name)
    _, *keys = LAYOUTS[name]
    theirs = _comparable(paper[paper.table == int(name.removeprefix("table"))], views)
    for fixed in (column for column in MODEL if column not in keys):
        theirs = theirs[theirs[fixed] == views.focus[fixed]]
    theirs = theirs[keys + HARD_METRICS].merge(ours[keys].drop_duplicates())
    both = pd.concat([theirs.assign(protocol="the paper"), ours], ignore_index=True)
    both = both[[*keys, *ours.columns.drop(keys)]].rename(columns={"protocol": "source"})
    return grouped(both, [*keys, "source"]), caption


def agreement(comparison: pd.DataFrame) -> Captioned:
    cells = comparison.query("table > 1").drop_duplicates(["protocol", *MODEL, "metric"])
    keys = ["protocol", "dataset", "embedding", "classifier"]
    gaps = cells.assign(gap=cells.difference.abs()).groupby(keys, sort=False).gap
    table = gaps.agg(
        cells="size", mean_gap="mean", largest_gap="max", wide_gaps=lambda g: (g > WIDE_GAP).sum()
    )
    caption = (
        f"Absolute differences from the paper's values; a wide gap is over {WIDE_GAP}. {LEAK_NOTE}"
    )
    return grouped(table.reset_index(), keys), caption


def wide_gaps(comparison: pd.DataFrame) -> Captioned:
    cells = comparison.query("protocol == 'published' and difference.abs() > @WIDE_GAP")
    cells = grouped(cells.drop_duplicates([*MODEL, "metric"]), MODEL)
    caption = f"Cells of the leaky protocol over {WIDE_GAP} from the paper's. {LEAK_NOTE}"
    return cells.drop(columns=["table", "protocol"]).rename(columns={"published": "paper"}), caption
