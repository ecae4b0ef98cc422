rule oversampling_scores:
    input:
        keel=lambda w: keel_file(w.set),
    output:
        scores=f"{OVERSAMPLING_DIR}/scores/{{set}}.csv",
    log:
        "results/logs/ratings/oversampling/scores/{set}.log",
    benchmark:
        "results/timings/ratings/oversampling/scores/{set}.tsv"
    wildcard_constraints:
        set=r"[\w-]+",
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=scaled(600),
        runtime=scaled(5),
    params:
        settings={**OVERSAMPLING.model_dump(exclude={"sets"}), "seed": settings.seed},
        code=code("oversampling_scores"),
    script:
        "../scripts/oversampling_scores.py"


rule oversampling_tables:
    input:
        scores=expand(rules.oversampling_scores.output.scores, set=OVERSAMPLING.sets),
    output:
        findings=f"{OVERSAMPLING_DIR}/findings.txt",
        **tables_in(OVERSAMPLING_DIR, OVERSAMPLING_TABLES, "ratings_samplers", OVERSAMPLING_CATEGORY),
    log:
        "results/logs/ratings/oversampling/tables.log",
    benchmark:
        "results/timings/ratings/oversampling/tables.tsv"
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=scaled(400),
        runtime=scaled(5),
    params:
        code=code("oversampling_tables"),
    script:
        "../scripts/oversampling_tables.py"


rule oversampling_figure:
    output:
        figure=figure_in(OVERSAMPLING_DIR, "clusters", "ratings_clusters", OVERSAMPLING_CATEGORY),
    log:
        "results/logs/ratings/oversampling/figure.log",
    benchmark:
        "results/timings/ratings/oversampling/figure.tsv"
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=scaled(600),
        runtime=scaled(5),
    params:
        seed=settings.seed,
        code=code("oversampling_figure"),
    script:
        "../scripts/oversampling_figure.py"


OVERSAMPLING_RESULTS = [
    *rules.oversampling_figure.output,
    *(rules.oversampling_tables.output if OVERSAMPLING.sets else []),
]
