"""The offline page that goes with the recommendations."""

import shlex
from typing import Any

import numpy as np
import pandas as pd

from pulink.graph.graph import Graph
from pulink.recommender.features.matrix import HALF_LIFE
from pulink.recommender.histories import Histories
from pulink.recommender.neighbours import FAR, NEAR, similar_items
from pulink.reporting.page.finder import MOST_NODES, Finder, Node, without_options
from pulink.reporting.page.render import ROWS, Column, Picture, render_page

REASONS = 4
ROLES = ("user", "item")
GLOSSARY = {
    "NDCG": "The quality of a user's first ten, from 0 to 1. A hit counts more near the top.",
    "Popularity": "Lists the items with the most users. If recent, the latest count most.",
    "Similar items": "Lists the items that share the most users with the user's own.",
    "EASE": (
        "A linear model of each item from the others, among the 3,000 most popular. On recent "
        "items, the user's latest count most."
    ),
}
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
    shown, sides = table.head(ROWS), np.split(graph.ids, [graph.n_left or 0])
    users, items = (
        pd.Index(ids).get_indexer(shown[role]) for ids, role in zip(sides, ROLES, strict=True)
    )
    return render_page(
        "recommender/report.html.jinja",
        GLOSSARY,
        name=name,
        summary=summary,
        rows=shown,
        total=len(table),
        columns={key: column for key, column in COLUMNS.items() if key in table},
        pictures=_pictures(graph, users, items),
        finder=_finder(graph, shown, table, summary["run"]["command"]),
    )


def _finder(graph: Graph, shown: pd.DataFrame, table: pd.DataFrame, command: str) -> Finder:
    """The users who have rows on the page, the items in those rows, and then the other users."""
    whole = set(shown["user"]) - set(table["user"][len(shown) :])
    known = graph.ids[: graph.n_left]
    labels = {} if graph.labels is None else dict(zip(known, graph.labels, strict=False))

    def user(id_: str) -> Node:
        remark = "" if id_ in whole else "This page lacks rows of this user. To list them:"
        label = labels.get(id_, "")
        return Node(_name("user", id_, label), id_, label, remark, shlex.join(["--for", id_]))

    (user_places, users), (item_places, items) = (pd.factorize(shown[role]) for role in ROLES)
    titles = dict(zip(shown["item"], shown.get("item_label", ()), strict=False))
    others = pd.Index(known).difference(users, sort=False)
    nodes = [
        *map(user, users),
        *(Node(_name("item", i, titles.get(i, "")), i, titles.get(i, ""), "", "") for i in items),
        *map(user, others[:MOST_NODES]),
    ]
    ends = np.column_stack([user_places, len(users) + item_places])
    command = without_options(command, ["--for", "-o"]) + " -o user"
    return Finder(nodes, ends, True, command, complete=False)


def _name(role: str, id_: str, label: str) -> str:
    return f"{label} ({role} {id_})" if label else f"{role} {id_}"


def _pictures(graph: Graph, users: np.ndarray, items: np.ndarray) -> list[Picture | None]:
    """For each row of a known user, their own items that are most like the recommended one."""
    known = Histories.of(graph, 0)
    reach, half_life = (NEAR, HALF_LIFE) if known.is_timed else (FAR, None)
    rated = known.matrix(known.recency(half_life))
    shares = (rated[users] * similar_items(known, reach)[items]).tocsr()

    def name(role: str, node: int) -> str:
        return (graph.labels is not None and graph.labels[node]) or f"{role} {graph.ids[node]}"

    def picture(row: int) -> Picture:
        own = slice(*shares.indptr[row : row + 2])
        reasons = known.n_users + shares.indices[own][np.argsort(-shares.data[own])]
        paths = [["-", name("item", reason), "~"] for reason in reasons[:REASONS]]
        user, item = name("user", users[row]), name("item", known.n_users + items[row])
        if not paths:
            return Picture(user, item, paths, "None of the user's own items is much like it.")
        caption = f"The user chose these, as did people who chose {item}"
        return Picture(user, item, paths, f"{caption} ({len(paths)} of {len(reasons):,} shown).")

    return [picture(row) if user >= 0 else None for row, user in enumerate(users)]
