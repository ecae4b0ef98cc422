OVERSAMPLING = RATINGS.oversampling
OVERSAMPLING_DIR = "results/ratings/oversampling"
BUNDLED_SET = "breast_cancer"

for name in OVERSAMPLING.sets:
    if name != BUNDLED_SET and f"{name}.dat" not in SOURCES:
        sys.exit(
            f"Error: ratings.oversampling.sets: '{name}' is neither {BUNDLED_SET} "
            "nor the name of a .dat file in resources/sources.tsv"
        )


def keel_file(name):
    return [] if name == BUNDLED_SET else downloaded(f"{name}.dat")


rule oversampling_scores:
    input:
        keel=lambda w: keel_file(w.set),
    output:
        scores=OVERSAMPLING_DIR + "/scores/{set}.csv",
    log:
        "results/logs/oversampling_scores/{set}.log",
    benchmark:
        "results/timings/oversampling_scores/{set}.tsv"
    wildcard_constraints:
        set=r"[\w-]+",
    conda:
        ENV
    resources:
        mem_mb=scaled(600),
        runtime=scaled(5),
    params:
        settings={"folds": OVERSAMPLING.folds, "repeats": OVERSAMPLING.repeats, "seed": settings.seed},
        code=code("oversampling_scores"),
    script:
        "../scripts/oversampling_scores.py"


rule oversampling_tables:
    input:
        scores=expand(rules.oversampling_scores.output.scores, set=OVERSAMPLING.sets),
    output:
        **reported_tables(
            OVERSAMPLING_DIR, ["claims", "samplers", "by_set"], "ratings_samplers", "oversampling"
        ),
    log:
        "results/logs/oversampling_tables.log",
    benchmark:
        "results/timings/oversampling_tables.tsv"
    conda:
        ENV
    resources:
        mem_mb=scaled(400),
        runtime=scaled(5),
    params:
        code=code("oversampling_tables"),
    script:
        "../scripts/oversampling_tables.py"


rule oversampling_figure:
    output:
        figure=reported_figure(OVERSAMPLING_DIR, "clusters", "oversampling"),
    log:
        "results/logs/oversampling_figure.log",
    benchmark:
        "results/timings/oversampling_figure.tsv"
    conda:
        ENV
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
