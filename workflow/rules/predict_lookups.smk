"""Where the rankings keep their files, and what their rules look up in the config."""

RANKED = settings.predict.networks
PREDICTION = "results/predict/{network}"
FITTED = f"{PREDICTION}/work/model.pulink"


def fitted_from(wildcards):
    entry = RANKED[wildcards.network]
    files = {
        "network": data_file(entry),
        "related_sources": [downloaded(source) for source in entry.related_sources],
        "related": entry.related_paths,
        "nodes": entry.nodes,
        "similarity": entry.similarity,
        "tested": entry.tested,
    }
    return {name: flatten([paths or []]) for name, paths in files.items()}


def config_keys(*keys):
    return lambda wildcards: RANKED[wildcards.network].model_dump(include=set(keys))


def command_options(wildcards):
    """For the run's record."""
    entry = RANKED[wildcards.network]
    options = entry.options
    for given, related in zip(options["related"], entry.related or (), strict=True):
        given["path"] = Path(data_file(related))
    return options | {"seed": settings.seed}


def link_parts(wildcards):
    jobs = RANKED[wildcards.network].jobs
    return [f"{PREDICTION}/work/links-{part}-of-{jobs}.parquet" for part in range(1, jobs + 1)]
