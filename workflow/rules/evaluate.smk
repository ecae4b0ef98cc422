rule score:
    input:
        splits=SPLITS,
        embeddings=lambda w: EMBEDDINGS[w.protocol],
    output:
        scores=SCORES,
    log:
        log_for(SCORES),
    benchmark:
        timing_for(SCORES)
    wildcard_constraints:
        method=one_of(METHODS),
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=scaled(800, 150),
        runtime=scaled(2, 0.1),
    params:
        model=model_entries,
        seed=settings.seed,
        code=lambda w: code("score", *map(source_file, model_entries(w))),
    script:
        "../scripts/score.py"


rule sweep_trees:
    input:
        splits=SPLITS,
        embeddings=lambda w: EMBEDDINGS[w.protocol],
    output:
        metrics=SWEEP,
    log:
        log_for(SWEEP),
    benchmark:
        timing_for(SWEEP)
    wildcard_constraints:
        method="standard",
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=scaled(800, 50),
        runtime=scaled(2, 0.1),
    params:
        model=model_entries,
        counts=LINKS.tree_counts,
        seed=settings.seed,
        code=lambda w: code("sweep_trees", *map(source_file, model_entries(w))),
    script:
        "../scripts/sweep_trees.py"


rule score_classical:
    input:
        graph=GRAPH,
        splits=SPLITS,
    output:
        scores=GRAPH_SCORES,
    log:
        log_for(GRAPH_SCORES),
    wildcard_constraints:
        method="classical",
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=scaled(500, 30),
        runtime=scaled(2, 0.1),
    params:
        code=code("score_classical"),
    script:
        "../scripts/score_classical.py"


rule measure:
    input:
        scores=lambda w: score_files(paper_cells(LINKS, w.dataset)),
        splits=lambda w: split_files(paper_cells(LINKS, w.dataset)),
    output:
        metrics=METRICS,
    log:
        log_for(METRICS),
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=scaled(800),
        runtime=scaled(10),
    params:
        cells=lambda w: [cell._asdict() for cell in paper_cells(LINKS, w.dataset)],
        code=code("measure"),
    script:
        "../scripts/measure.py"
