"""The columns of links.csv as the report shows and explains them."""

import pandas as pd

from pulink.graph.graph import Graph
from pulink.io.sides import side_names
from pulink.reporting.page.render import Column

_COLUMNS = {
    "rank": Column("Rank", "The pair's place in the list.", ",.0f"),
    "source": Column("Source", "One node of the pair."),
    "target": Column("Target", "The partner that is proposed for it."),
    "source_side": Column("Side", "Which of the two kinds of node the source is."),
    "score": Column(
        "Score",
        "Higher is likelier. It is not a probability, and means nothing outside this run.",
        ".2f",
    ),
    "probability": Column("Probability", "", ".1%"),
    "status": Column("Status", "Whether the pair was scored, or why not."),
    "note": Column("Note", "A new node has no known link, which makes it harder to predict for."),
    "reverse_link": Column("Links back", "Whether the target already links to the source."),
    "source_last_active": Column("Source last active", "When a link of it was last recorded."),
    "target_last_active": Column("Target last active", "Likewise."),
    "similar_to_source": Column(
        "Like the source", "Of the source's most similar nodes, the first that links to the target."
    ),
    "similar_to_target": Column(
        "Like the target", "Of the target's most similar nodes, the first that the source links to."
    ),
    "shared_neighbours": Column("Shared neighbours", "Nodes that are linked to both.", ",.0f"),
    "via": Column("Such as", "The shared neighbour with the fewest links, which says the most."),
    "paths_of_three": Column(
        "Paths of three", "Chains of three known links from the source to the target.", ",.0f"
    ),
    "source_degree": Column("Source's links", "How many partners it is known to have.", ",.0f"),
    "target_degree": Column(
        "Target's links", "Likewise. Nodes with many links rank high more easily.", ",.0f"
    ),
    "source_weight": Column("Source's weight", "The sum of its links' weights.", ",.6g"),
    "target_weight": Column("Target's weight", "Likewise.", ",.6g"),
}


def shown_columns(
    graph: Graph, links: pd.DataFrame, probability: str
) -> tuple[pd.DataFrame, dict[str, Column]]:
    """The table with names beside ids, and those of its columns that say something.

    `probability` is what that column means in this run.
    """
    table = links.copy()
    for name in _COLUMNS:
        if f"{name}_label" in links:
            ids, labels = links[name], links[f"{name}_label"].fillna("")
            table[name] = ids.mask((labels != "") & (labels != ids), labels + " (" + ids + ")")
    if "reverse_link" in links:
        table["reverse_link"] = links["reverse_link"].map({True: "yes", False: "no"})
    idle = {name for name in table if (table[name].astype("string").fillna("") == "").all()}
    columns = _COLUMNS | {"probability": _COLUMNS["probability"]._replace(meaning=probability)}
    if graph.n_left is not None:
        idle.add("shared_neighbours")  # the two sides have none
        if len(sides := links["source_side"].dropna().unique()) == 1:
            idle.add("source_side")
            names = sorted(side_names(graph), key=lambda name: name != sides[0])
            for end, side in zip(("source", "target"), names, strict=True):
                if side not in ("left", "right"):
                    columns[end] = columns[end]._replace(title=side)
    return table, {name: columns[name] for name in columns if name in table and name not in idle}
