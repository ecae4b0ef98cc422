RATINGS = settings.ratings
RATINGS_TABLES = ["claims", "models", "table4", "sweeps", "tuning", "intervals", "swings"]
RATINGS_DIR = "results/ratings/{ratings}"
SPLIT_DIR = RATINGS_DIR + "/splits/{split}"


wildcard_constraints:
    ratings="|".join(RATINGS.datasets),


def ratings_file(wildcards):
    dataset = RATINGS.datasets[wildcards.ratings]
    return downloaded(dataset.source) if dataset.source else dataset.path or []


def ratings_title(wildcards):
    generated = RATINGS.datasets[wildcards.ratings].generate
    return wildcards.ratings + (" (made-up ratings)" if generated else "")


def ratings_origin(wildcards):
    dataset = RATINGS.datasets[wildcards.ratings]
    if dataset.generate:
        return {**dataset.generate.model_dump(), "seed": settings.seed}
    return {"columns": dataset.columns}


def split_settings(wildcards):
    keys = {"test_share", "pmf", "adaptive", "bayesian", "sweeps", "tuning"}
    chosen = RATINGS.model_dump(include=keys)
    chosen["pmf"]["stabilize"] = RATINGS.datasets[wildcards.ratings].stabilize
    return {**chosen, "seed": settings.seed}


def in_ratings_report(path, caption, subcategory):
    return report(
        path,
        caption=f"../report/{caption}.rst",
        category="Ratings",
        subcategory=subcategory,
        labels={"result": Path(path).name},
    )


def reported_tables(folder, names, caption, subcategory):
    """Named outputs for each table in all its formats. The report shows the CSV."""
    return {
        name: [in_ratings_report(csv, caption, subcategory), *others]
        for name in names
        for csv, *others in [table_files(f"{folder}/tables/{name}")]
    }


def reported_figure(folder, name, subcategory):
    pdf, png = figure_files(f"{folder}/figures/{name}")
    return [pdf, in_ratings_report(png, f"ratings_{name}", subcategory)]


rule ratings_read:
    input:
        file=ratings_file,
    output:
        ratings=RATINGS_DIR + "/ratings.parquet",
    log:
        "results/logs/ratings_read/{ratings}.log",
    benchmark:
        "results/timings/ratings_read/{ratings}.tsv"
    conda:
        ENV
    resources:
        mem_mb=scaled(400, 25),
        runtime=scaled(5, 0.02),
    params:
        origin=ratings_origin,
        code=code("ratings_read"),
    script:
        "../scripts/ratings_read.py"


rule ratings_split:
    input:
        ratings=rules.ratings_read.output.ratings,
    output:
        sweeps=SPLIT_DIR + "/sweeps.csv",
        models=SPLIT_DIR + "/models.csv",
    log:
        "results/logs/ratings_split/{ratings}/{split}.log",
    benchmark:
        "results/timings/ratings_split/{ratings}/{split}.tsv"
    wildcard_constraints:
        split=r"\d+",
    conda:
        ENV
    resources:
        mem_mb=scaled(600, 200),
        runtime=scaled(5, 2),
    params:
        settings=split_settings,
        code=code("ratings_split"),
    script:
        "../scripts/ratings_split.py"


rule ratings_range_sums:
    input:
        ratings=rules.ratings_read.output.ratings,
    output:
        range_sums=RATINGS_DIR + "/range_sums.csv",
    log:
        "results/logs/ratings_range_sums/{ratings}.log",
    benchmark:
        "results/timings/ratings_range_sums/{ratings}.tsv"
    conda:
        ENV
    resources:
        mem_mb=scaled(400, 40),
        runtime=scaled(5, 0.05),
    params:
        code=code("ratings_range_sums"),
    script:
        "../scripts/ratings_range_sums.py"


rule ratings_report:
    input:
        sweeps=expand(rules.ratings_split.output.sweeps, split=range(RATINGS.splits), allow_missing=True),
        models=expand(rules.ratings_split.output.models, split=range(RATINGS.splits), allow_missing=True),
        range_sums=rules.ratings_range_sums.output.range_sums,
    output:
        **reported_tables(RATINGS_DIR, RATINGS_TABLES, "ratings_tables", "{ratings}"),
        fig2=reported_figure(RATINGS_DIR, "fig2", "{ratings}"),
        fig3=reported_figure(RATINGS_DIR, "fig3", "{ratings}"),
    log:
        "results/logs/ratings_report/{ratings}.log",
    benchmark:
        "results/timings/ratings_report/{ratings}.tsv"
    conda:
        ENV
    resources:
        mem_mb=scaled(500, 10),
        runtime=scaled(5),
    params:
        title=ratings_title,
        code=code("ratings_report"),
    script:
        "../scripts/ratings_report.py"


include: "imbalance.smk"


RATINGS_RESULTS = expand(rules.ratings_report.output, ratings=RATINGS.run) + OVERSAMPLING_RESULTS


rule ratings:
    input:
        RATINGS_RESULTS,
    localrule: True
