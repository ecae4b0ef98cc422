include: "ratings_lookups.smk"
include: "imbalance.smk"


rule ratings_read:
    input:
        file=lambda w: data_file(RATINGS.datasets[w.ratings]),
    output:
        ratings=f"{RATINGS_DIR}/ratings.parquet",
    log:
        "results/logs/ratings/{ratings}/read.log",
    benchmark:
        "results/timings/ratings/{ratings}/read.tsv"
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=scaled(400, 25),
        runtime=scaled(5, 0.02),
    params:
        origin=ratings_origin,
        contents=lambda w: contents(data_file(RATINGS.datasets[w.ratings])),
        code=code("ratings_read"),
    script:
        "../scripts/ratings_read.py"


rule ratings_split:
    input:
        ratings=rules.ratings_read.output.ratings,
    output:
        runs=RATINGS_RUNS,
    log:
        "results/logs/ratings/{ratings}/split/{split}/{part}.log",
    benchmark:
        "results/timings/ratings/{ratings}/split/{split}/{part}.tsv"
    wildcard_constraints:
        split=r"\d+",
        part="fig2|fig3|models",
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=scaled(600, 200),
        runtime=scaled(5, 2),
    params:
        settings=ratings_split_settings,
        code=code("ratings_split"),
    script:
        "../scripts/ratings_split.py"


rule ratings_range_sums:
    input:
        ratings=rules.ratings_read.output.ratings,
    output:
        range_sums=f"{RATINGS_DIR}/range_sums.csv",
    log:
        "results/logs/ratings/{ratings}/range_sums.log",
    benchmark:
        "results/timings/ratings/{ratings}/range_sums.tsv"
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=scaled(400, 40),
        runtime=scaled(5, 0.05),
    params:
        code=code("ratings_range_sums"),
    script:
        "../scripts/ratings_range_sums.py"


rule ratings_report:
    input:
        sweeps=of_every_split("fig2", "fig3"),
        models=of_every_split("models"),
        range_sums=rules.ratings_range_sums.output.range_sums,
    output:
        **tables_in(RATINGS_DIR, RATINGS_TABLES, "ratings_tables", RATINGS_CATEGORY),
        findings=f"{RATINGS_DIR}/findings.txt",
    log:
        "results/logs/ratings/{ratings}/report.log",
    benchmark:
        "results/timings/ratings/{ratings}/report.tsv"
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=scaled(500, 10),
        runtime=scaled(5),
    params:
        title=ratings_title,
        judge=ratings_judge,
        code=code("ratings_report"),
    script:
        "../scripts/ratings_report.py"


rule ratings_figure:
    input:
        of_every_split("{figure}"),
    output:
        figure_in(RATINGS_DIR, "{figure}", "ratings_figure", RATINGS_CATEGORY),
    log:
        "results/logs/ratings/{ratings}/{figure}.log",
    wildcard_constraints:
        figure="fig2|fig3",
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=scaled(500),
        runtime=scaled(5),
    params:
        title=ratings_title,
        code=code("ratings_figure"),
    script:
        "../scripts/ratings_figure.py"


rule ratings_accuracy:
    input:
        of_every_split("models"),
    output:
        tables_in(RATINGS_DIR, ["table4"], "ratings_tables", RATINGS_CATEGORY)["table4"],
    log:
        "results/logs/ratings/{ratings}/table4.log",
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=scaled(500),
        runtime=scaled(5),
    params:
        title=ratings_title,
        code=code("ratings_accuracy"),
    script:
        "../scripts/ratings_accuracy.py"


RATINGS_PARTS = {
    f"ratings_{figure}": expand(rules.ratings_figure.output, ratings=RATINGS.run, figure=figure)
    for figure in ("fig2", "fig3")
} | {"ratings_table4": expand(rules.ratings_accuracy.output, ratings=RATINGS.run)}
RATINGS_RESULTS = [
    *flatten(RATINGS_PARTS.values()),
    *expand(rules.ratings_report.output, ratings=RATINGS.run),
    *OVERSAMPLING_RESULTS,
]
