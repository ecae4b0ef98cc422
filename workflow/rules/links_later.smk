"""The paper's predictions against a later DrugBank. The grid's own rules embed and score."""

LATER_CELLS = [
    focus_cell(LINKS, "leak_free", dataset=LATER, pollution="0", method=method)
    for method in LINKS.methods
]
LATER_CELLS.append(Cell(LATER, "leak_free", "random", "0", "classical"))


rule later_split:
    input:
        network=downloaded("drug_drug.txt"),
        accessions=downloaded("id_drug.txt"),
        later_drugs=downloaded("ddi_drugs.csv.gz"),
        later_links=map(downloaded, ["ddi_train.csv.gz", "ddi_valid.pt", "ddi_test.pt"]),
    output:
        graph=GRAPH.format(dataset=LATER),
        splits=split_files(LATER_CELLS)[0],
    log:
        "results/logs/links/later/split.log",
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=scaled(1000),
        runtime=scaled(5),
    params:
        folds=LINKS.folds,
        seed=settings.seed,
        code=code("later_split"),
    script:
        "../scripts/later_split.py"


rule later_pulink:
    input:
        graph=rules.later_split.output.graph,
        splits=rules.later_split.output.splits,
    output:
        scores=f"{WORK.format(dataset=LATER)}/pulink.npz",
    log:
        "results/logs/links/later/pulink.log",
    benchmark:
        "results/timings/links/later/pulink.tsv"
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=scaled(1000),
        runtime=scaled(10),
    params:
        seed=settings.seed,
        code=code("later_pulink"),
    script:
        "../scripts/later_pulink.py"


rule later_tables:
    input:
        splits=rules.later_split.output.splits,
        scores=[*score_files(LATER_CELLS), rules.later_pulink.output.scores],
    output:
        **link_tables("later", "later_claims"),
    log:
        "results/logs/links/later/tables.log",
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=scaled(600),
        runtime=scaled(5),
    params:
        shown=SHOWN,
        methods=list(LINKS.methods),
        code=code("later_tables"),
    script:
        "../scripts/later_tables.py"
