"""Where the link paper's grid keeps its files, and what its rules look up in the config."""

from pulink.config.components import source_file
from pulink.config.links import Links
from pulink.papers.links.changes import changed_settings
from pulink.papers.links.grid import NO_CLASSIFIER, Cell, focus_cell, level_name
from pulink.papers.links.grid import paper_cells, part_cells

LINKS = settings.links
METHODS = LINKS.methods | {"tuned": LINKS.control}
FOCUS = LINKS.focus.model_dump() | {
    "dimension": LINKS.dimension,
    "pollution": level_name(LINKS.pollution),
}
PAPER = Links.model_validate(default_config()["links"], context=SOURCES)
CHANGES = changed_settings(LINKS, PAPER)
SHOWN = {"focus": FOCUS, "titles": LINKS.titles, "changes": CHANGES}
LATER = "drugbank.later"  # no network of the config can have this name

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
    dataset=one_of([*LINKS.networks, LATER]),
    protocol="published|leak_free",
    hiding="random|degree",
    pollution=r"\d+(\.\d+)?",
    embedding=one_of(LINKS.embeddings),
    dimension=r"\d+",
    classifier=one_of([*LINKS.classifiers, NO_CLASSIFIER]),


def embedding_entry(wildcards):
    return LINKS.embeddings[wildcards.embedding].model_dump()


def model_entries(wildcards):
    method = METHODS[wildcards.method]
    classifier = LINKS.classifiers.get(wildcards.classifier, method)  # which then takes none
    return [method.model_dump(), classifier.model_dump()]


def score_files(cells):
    return [(SCORES if c.classifier else GRAPH_SCORES).format(**c._asdict()) for c in cells]


def split_files(cells):
    return [SPLITS.format(**cell._asdict()) for cell in cells]


def cells_of(part):
    return [cell._asdict() for name in LINKS.networks for cell in part_cells(LINKS, part, name)]


def files_of(part):
    cells = [Cell(**cell) for cell in cells_of(part)]
    return {"scores": score_files(cells), "splits": split_files(cells)}


def judged_entries():
    """What a user added has no say in a verdict on the paper."""
    return {
        "dataset": [*(PAPER if ON_DRUGBANK else LINKS).networks, LINKS.focus.dataset],
        "embedding": [*PAPER.embeddings, LINKS.focus.embedding],
        "classifier": [*PAPER.classifiers, LINKS.focus.classifier],
        "method": [*PAPER.methods, "tuned"],
    }


def link_tables(*names):
    return tables_in("results/links", names, "link_table", "Link prediction")


def link_figure(name):
    return figure_in("results/links", name, name, "Link prediction")
