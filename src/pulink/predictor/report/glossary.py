"""The report's terms, in plain words."""

from pulink.predictor.report.checks import Facts, tests_of
from pulink.reporting.wording import as_title

_TERMS = {
    "Simple score": "A rule that needs no training, such as counting shared neighbours.",
    "Right in the top": (
        "The share of so many best-ranked pairs that were links of the test (precision)."
    ),
    "Average precision": (
        "The share of the list that is right, down to each of the test's links, averaged over "
        "them. It is 1 for a perfect list. Judge it against chance, which is low when links are "
        "rare."
    ),
    "ROC AUC": (
        "How often a link of the test outranks a random unlinked pair. Most such pairs are easy "
        "to dismiss, so it can be high while little of the top is right."
    ),
    "Degree": "A node's number of links.",
}
_BY_NODE = {
    "Found in the top 10": (
        "The share of a node's true partners that fewer than ten wrong ones outranked (Hits@10)."
    ),
    "MRR": (
        "Mean reciprocal rank. A true partner earns 1 if no wrong one outranks it, 1/2 if one "
        "does, 1/3 if two do, and so on."
    ),
}
_HIDDEN = {
    "blocks": {
        "Block": (
            "All links between two groups of nodes with like partners. New links tend to be found "
            "a block at a time, so the test hides them that way."
        )
    },
    "cliques": {
        "Clique": "A group of nodes that are all linked to each other, like a paper's authors."
    },
}
_REPEATS = {
    "Decayed count": "How often a link was recorded, with each time counting less as it ages."
}
_SCORES = {
    "common_neighbours": "The number of neighbours that the two nodes share.",
    "jaccard": "Shared neighbours, as a share of all the two nodes' neighbours.",
    "adamic_adar": "Shared neighbours, each counting somewhat less if it has many links.",
    "resource_allocation": "Shared neighbours, each divided by its number of links.",
    "degree_product": "The two nodes' numbers of links, multiplied.",
    "personalised_pagerank": "How often a random walk that restarts at one node visits the other.",
    "l3": "Paths of three links, each counting less if it runs through nodes with many links.",
    "recent_degree_product": "The two nodes' recent activity, multiplied.",
    "recent_resource_allocation": "Resource allocation, with recent links counting more.",
    "out_in_degree_product": "The source's outgoing links times the target's incoming links.",
    "reciprocity": "Whether the target already links to the source.",
    "sum_of_paths": "The short paths through any of the networks, each counting less at a hub.",
    "attribute_similarity": "How similar the two nodes are, by the data that you gave.",
    "similar_nodes_vote": "The share of a node's most similar nodes that have the link.",
}


def glossary(facts: Facts) -> dict[str, str]:
    """The terms that this run's report uses."""
    tests = tests_of(facts)
    by_node = [test[part] for test in tests for part in ("by_node", "new_nodes") if test[part]]
    used = {name for figures in tests + by_node for name in figures["baselines"]}
    return (
        _TERMS
        | (_BY_NODE if by_node else {})
        | {k: v for test in tests for k, v in _HIDDEN.get(test["hiding"], {}).items()}
        | (_REPEATS if facts["repeats"] else {})
        | {as_title(name): meaning for name, meaning in _SCORES.items() if name in used}
    )
