"""Where the rankings keep their files, and what their rules look up in the config."""

RANKED = settings.predict.networks
PREDICTION = "results/predict/{network}"
FITTED = f"{PREDICTION}/work/model.pulink"


def fitted_from(wildcards):
    entry = RANKED[wildcards.network]
    files = {"network": data_file(entry), "nodes": entry.nodes, "similarity": entry.similarity}
    files["tested"] = entry.tested
    return {name: flatten([paths or []]) for name, paths in files.items()}


def config_keys(*keys):
    return lambda wildcards: RANKED[wildcards.network].model_dump(include=set(keys))


def command_options(wildcards):
    """For the run's record. The command has no --no-directed."""
    entry = RANKED[wildcards.network]
    return entry.options | {"directed": entry.directed or None, "seed": settings.seed}


def link_parts(wildcards):
    jobs = RANKED[wildcards.network].jobs
    return [f"{PREDICTION}/work/links-{part}-of-{jobs}.parquet" for part in range(1, jobs + 1)]
