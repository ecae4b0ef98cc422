"""Where the second paper keeps its files, and what its rules look up in the config."""

RATINGS = settings.ratings
RATINGS_DIR = "results/ratings/{ratings}"
RATINGS_CATEGORY = "Ratings of {ratings}"
RATINGS_TABLES = ["verdicts", "claims", "models", "sweeps", "tuning", "intervals", "swings"]
RATINGS_RUNS = f"{RATINGS_DIR}/splits/{{split}}/{{part}}.csv"

OVERSAMPLING = RATINGS.oversampling
OVERSAMPLING_DIR = "results/ratings/oversampling"
OVERSAMPLING_CATEGORY = "Oversampling"
OVERSAMPLING_TABLES = ["claims", "samplers", "by_set"]
BUNDLED_SET = "breast_cancer"


wildcard_constraints:
    ratings=one_of(RATINGS.datasets),


def ratings_title(wildcards):
    generated = RATINGS.datasets[wildcards.ratings].generate
    return wildcards.ratings + (" (made-up ratings)" if generated else "")


def ratings_judge(wildcards):
    on_movielens = holds(RATINGS.datasets[wildcards.ratings], "u.data")
    return {"test_share": RATINGS.test_share, "gives_verdicts": on_movielens}


def ratings_origin(wildcards):
    dataset = RATINGS.datasets[wildcards.ratings]
    if dataset.generate:
        return {**dataset.generate.model_dump(), "seed": settings.seed}
    return {"columns": dataset.columns}


def ratings_split_settings(wildcards):
    shared = RATINGS.model_dump(include={"test_share", "adaptive", "bayesian", "sweeps", "tuning"})
    return {**shared, "pmf": RATINGS.pmf_of(wildcards.ratings), "seed": settings.seed}


def of_every_split(*parts):
    return expand(RATINGS_RUNS, part=parts, split=range(RATINGS.splits), allow_missing=True)


def keel_file(name):
    """The file, if any, that a set of the comparison of samplers is read from."""
    if name == BUNDLED_SET:
        return []
    if f"{name}.dat" not in SOURCES:
        sys.exit(
            f"Error: ratings.oversampling.sets: '{name}' is neither {BUNDLED_SET} "
            "nor the name of a .dat file in resources/sources.tsv"
        )
    return downloaded(f"{name}.dat")
