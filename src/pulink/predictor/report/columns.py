"""The columns of links.csv as the report shows and explains them."""

import pandas as pd

from pulink.graph.graph import Graph
from pulink.io.sides import side_names
from pulink.predictor.report.checks import Facts
from pulink.reporting.page.render import Column
from pulink.reporting.wording import capitalised

# {source} and {target} stand for the user's names of the two ends.
_COLUMNS = {
    "rank": Column("Rank", "The pair's place in the list.", ",.0f"),
    "source": Column("{source}", "One node of the pair."),
    "target": Column("{target}", "The partner that is proposed for it."),
    "source_side": Column("Kind", "Which of the two kinds of node the {source} is."),
    "score": Column(
        "Score",
        "Higher is likelier. It is not a probability, and means nothing outside this run.",
        ".2f",
    ),
    "probability": Column("Probability", "{probability}", ".1%"),
    "repeat": Column("Repeat", "Whether the two are already linked."),
    "status": Column("Status", "Whether the pair was scored, or why not."),
    "note": Column("Note", "A new node has no known link, which makes it harder to predict for."),
    "reverse_link": Column("Links back", "Whether the {target} already links to the {source}."),
    "source_last_active": Column("{source} last active", "When a link of it was last recorded."),
    "target_last_active": Column("{target} last active", "Likewise."),
    "similar_to_source": Column(
        "Like the {source}",
        "Of the nodes most like the {source}, the first that links to the {target}.",
    ),
    "similar_to_target": Column(
        "Like the {target}",
        "Of the nodes most like the {target}, the first that the {source} links to.",
    ),
    "path": Column("Path", "The path through the related networks that counts most for the pair."),
    "shared_neighbours": Column("Shared neighbours", "Nodes that are linked to both.", ",.0f"),
    "via": Column("Such as", "The shared neighbour with the fewest links, which says the most."),
    "paths_of_three": Column(
        "Paths of three", "Chains of three known links from the {source} to the {target}.", ",.0f"
    ),
    "source_degree": Column("Links of {source}", "How many partners it is known to have.", ",.0f"),
    "target_degree": Column(
        "Links of {target}", "Likewise. Nodes with many links rank high more easily.", ",.0f"
    ),
    "source_weight": Column("Weight of {source}", "The sum of its links' weights.", ",.6g"),
    "target_weight": Column("Weight of {target}", "Likewise.", ",.6g"),
}
_OF_KNOWN_LINKS = {
    "target": Column("{target}", "The node that it is linked to."),
    "score": Column("Support", "How well the rest of the network supports the link.", ".2f"),
}


def shown_columns(
    graph: Graph, links: pd.DataFrame, facts: Facts
) -> tuple[pd.DataFrame, dict[str, Column]]:
    """The table with names beside ids, and those of its columns that say something."""
    table = links.copy()
    for name in _COLUMNS:
        if f"{name}_label" in links:
            table[name] = labelled(links[name], links[f"{name}_label"].fillna(""))
    for name in links.columns.intersection(["reverse_link", "repeat"]):
        table[name] = links[name].map({True: "yes", False: "no"})
    idle = {name for name in table if (table[name].astype("string").fillna("") == "").all()}
    ends = graph.end_names if graph.n_left is None and graph.end_names else side_names(graph)
    if graph.n_left is not None:
        idle.add("shared_neighbours")  # the two sides have none
        if len(sides := links["source_side"].dropna().unique()) == 1:
            idle.add("source_side")
            ends = ends if sides[0] == ends[0] else ends[::-1]
        else:
            ends = ("node", "partner")
    if set(ends) == {"left", "right"} or len({*ends} - {""}) < 2:
        ends = ("source", "target")
    basis = facts["probabilities_assume"]
    words = {"source": ends[0], "target": ends[1], "probability": basis and basis["meaning"]}
    columns = _COLUMNS | (_OF_KNOWN_LINKS if facts["rows"]["doubtful"] else {})
    return table, {
        name: Column(capitalised(title.format_map(words)), meaning.format_map(words), style)
        for name, (title, meaning, style) in columns.items()
        if name in table and name not in idle
    }


def labelled(ids: pd.Series, labels: pd.Series) -> pd.Series:
    """As in "Aspirin (DB00945)", or the bare id where there is no other name."""
    return ids.mask((labels != "") & (labels != ids), labels + " (" + ids + ")")
