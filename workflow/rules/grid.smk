"""Where the link paper's grid keeps its files, and what its rules look up in the config."""

from pulink.config.components import source_file
from pulink.papers.links.grid import focus_cell, level_name, paper_cells

LINKS = settings.links
METHODS = LINKS.methods | {"tuned": LINKS.control}
FOCUS = LINKS.focus.model_dump() | {
    "dimension": LINKS.dimension,
    "pollution": level_name(LINKS.pollution),
}

WORK = "results/links/work/{dataset}"
SPLIT = "{hiding}/{pollution}"
EMBEDDING = "{embedding}/{dimension}"
GRAPH = f"{WORK}/graph.npz"
SPLITS = f"{WORK}/splits/{SPLIT}.npz"
EMBEDDINGS = {
    "published": f"{WORK}/embeddings/published/{EMBEDDING}.npy",
    "leak_free": f"{WORK}/embeddings/leak_free/{SPLIT}/{EMBEDDING}.npy",
}
SCORED = f"{WORK}/scores/{{protocol}}/{SPLIT}"
SCORES = f"{SCORED}/{EMBEDDING}/{{classifier}}/{{method}}.npz"
GRAPH_SCORES = f"{SCORED}/{{method}}.npz"
SWEEP = f"{SCORED}/{EMBEDDING}/{{classifier}}/{{method}}/trees.csv"
SWEEPS = [
    SWEEP.format(**focus_cell(LINKS, protocol)._asdict())
    for protocol in LINKS.protocols_of(LINKS.focus.dataset)
]
METRICS = "results/links/networks/{dataset}/metrics.csv"
# Most of the paper's claims are about DrugBank, so a run with another focus gives no verdict.
ON_DRUGBANK = holds(LINKS.networks[LINKS.focus.dataset], "drug_drug.txt")


wildcard_constraints:
    dataset=one_of(LINKS.networks),
    protocol="published|leak_free",
    hiding="random|degree",
    pollution=r"\d+(\.\d+)?",
    embedding=one_of(LINKS.embeddings),
    dimension=r"\d+",
    classifier=one_of(LINKS.classifiers),


def embedding_entry(wildcards):
    return LINKS.embeddings[wildcards.embedding].model_dump()


def model_entries(wildcards):
    method, classifier = METHODS[wildcards.method], LINKS.classifiers[wildcards.classifier]
    return [method.model_dump(), classifier.model_dump()]


def score_files(cells):
    return [(SCORES if c.classifier else GRAPH_SCORES).format(**c._asdict()) for c in cells]


def split_files(cells):
    return [SPLITS.format(**cell._asdict()) for cell in cells]


def judged_networks():
    """A user's own network has no say in a verdict on the paper."""
    return [
        name
        for name, network in LINKS.networks.items()
        if not ON_DRUGBANK
        or network.bundled == "karate_club"
        or holds(network, "drug_drug.txt", "cora.cites")
    ]


def link_tables(*names):
    return tables_in("results/links", names, "link_table", "Link prediction")


def link_figure(name):
    return figure_in("results/links", name, name, "Link prediction")
