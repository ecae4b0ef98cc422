"""A target for each paper, and for each of its tables and figures."""

TARGETS = LINK_PARTS | RATINGS_PARTS | {"links": LINK_RESULTS, "ratings": RATINGS_RESULTS}


for target, files in TARGETS.items():

    rule:
        name:
            target
        input:
            list(files),
        localrule: True
