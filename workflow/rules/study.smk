rule score_predictor:
    input:
        graph=GRAPH,
        splits=SPLITS,
    output:
        scores=GRAPH_SCORES,
    log:
        log_for(GRAPH_SCORES),
    benchmark:
        timing_for(GRAPH_SCORES)
    wildcard_constraints:
        protocol="leak_free",
        method="predictor",
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=scaled(1500, 100),
        runtime=scaled(10, 1),
    params:
        seed=settings.seed,
        code=code("score_predictor"),
    script:
        "../scripts/score_predictor.py"


rule pair_scores:
    input:
        splits=lambda w: split_files(study_cells(LINKS, **w))[0],
        scores=lambda w: score_files(study_cells(LINKS, **w)),
    output:
        table=STUDY,
    log:
        log_for(STUDY),
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=scaled(500, 5),
        runtime=scaled(10),
    params:
        resamples=settings.study.resamples,
        seed=settings.seed,
        code=code("pair_scores"),
    script:
        "../scripts/pair_scores.py"


rule study:
    input:
        tables=expand(STUDY, dataset=NETWORKS, hiding=settings.study.hidings),
    output:
        **tables_in("results/study", ["study"], "study", "Study"),
    log:
        "results/logs/study.log",
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=scaled(500),
        runtime=scaled(5),
    params:
        code=code("study"),
    script:
        "../scripts/study.py"
