"""The offline page that goes with the recommendations."""

from typing import Any

import numpy as np
import pandas as pd

from pulink.graph.graph import Graph
from pulink.predictor.ranking.evidence import shown_names
from pulink.recommender.histories import Histories
from pulink.recommender.neighbours import FAR, NEAR, similar_items
from pulink.recommender.shortlist import HALF_LIFE
from pulink.reporting.page.render import ROWS, Column, Picture, render_page
from pulink.reporting.wording import in_words

REASONS = 4
ROLES = ("user", "item")
COLUMNS = {
    "user": Column("User"),
    "user_label": Column("Name"),
    "rank": Column("Rank", "The item's place in this user's list.", "d"),
    "item": Column("Item"),
    "item_label": Column("Title"),
    "score": Column(
        "Score",
        "Higher means that the user is likelier to choose the item. It is no probability.",
        ".2f",
    ),
    "predicted_rating": Column(
        "Rating",
        "The rating that the user is expected to give, should they choose the item. It plays no "
        "part in the order.",
        "#.3g",
    ),
    "rating_low": Column("Low", "The lower end of a range meant to hold 9 ratings in 10.", "#.3g"),
    "rating_high": Column("High", "The upper end of that range.", "#.3g"),
}


def render_report(name: str, summary: dict[str, Any], table: pd.DataFrame, graph: Graph) -> str:
    shown = table.head(ROWS)
    return render_page(
        "recommender/report.html.jinja",
        name=name,
        summary=summary,
        in_words=in_words,
        rows=shown,
        total=len(table),
        columns={key: column for key, column in COLUMNS.items() if key in table},
        pictures=_pictures(graph, shown),
    )


def _pictures(graph: Graph, table: pd.DataFrame) -> list[Picture]:
    """For each row, the user's own items that are most like the recommended one."""
    histories = Histories(graph, 0)
    reach, half_life = (NEAR, HALF_LIFE) if histories.is_timed else (FAR, None)
    sides = np.split(graph.ids, [histories.n_users])
    users, items = (
        pd.Index(ids).get_indexer(table[role]) for ids, role in zip(sides, ROLES, strict=True)
    )
    rated = histories.matrix(histories.recency(half_life))
    shares = (rated[users] * similar_items(histories, reach)[items]).tocsr()
    names = shown_names(graph)
    user_names, item_names = (
        [f"{role} {name}" if name == id_ else name for name, id_ in zip(side, ids, strict=True)]
        for role, side, ids in zip(ROLES, np.split(names, [histories.n_users]), sides, strict=True)
    )

    def picture(row: int) -> Picture:
        own = slice(*shares.indptr[row : row + 2])
        reasons = shares.indices[own][np.argsort(-shares.data[own])[:REASONS]]
        paths = [["-", item_names[reason], "~"] for reason in reasons]
        user, item = user_names[users[row]], item_names[items[row]]
        if not paths:
            return Picture(user, item, paths, "None of the user's own items is much like it.")
        return Picture(user, item, paths, f"The user chose these, as did people who chose {item}.")

    return [picture(row) for row in range(len(table))]
