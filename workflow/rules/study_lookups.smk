"""Where the study keeps its files, and what its rules look up in the config."""

from pulink.study.entrants import entrant_files
from pulink.study.plan import check_names, is_installed, plan_rows, published, table_names

STUDY = settings.study
with refusing():
    named = [config["links"]["networks"], config["study"]["networks"], STUDY.protocols]
    check_names(STUDY, [name for section in named for name in section])
    ROWS = {(row.dataset, row.name): row for row in plan_rows(STUDY, settings.links.networks)}

ROW = "{network}/{test}"
TASKS = f"results/study/work/{ROW}/tasks.npz"
TRUTH = f"results/study/work/{ROW}/truth.npz"
CHECK = f"results/study/work/{ROW}/validation.csv"
TRIAL = f"results/study/work/{ROW}/trials/{{predictor}}/{{number}}.npz"
STUDY_SCORES = f"results/study/scores/{ROW}/{{predictor}}.npz"
CHECKED = [row for row in ROWS.values() if row.checks_validation]
RECORDS = ROOT / "resources" / "records.csv"
STUDY_TABLES = table_names(ROWS.values(), has_records=bool(published(ROWS.values(), RECORDS)))


def row_of(wildcards):
    return ROWS[wildcards.network, wildcards.test]


def in_rows(pattern, rows):
    return [pattern.format(network=row.dataset, test=row.name) for row in rows]


def entrant(wildcards):
    return row_of(wildcards).predictors[wildcards.predictor]


def entry_of(wildcards):
    return entrant(wildcards).model_dump(include={"use", "settings", "grid", "edges_only"})


def trials_of(wildcards):
    numbers = range(len(entrant(wildcards).combinations()))
    return [TRIAL.format(**wildcards, number=number) for number in numbers]


def class_files(wildcards):
    return files_of_predictor(wildcards.predictor)


@cache
def files_of_predictor(name):
    with refusing():
        return entrant_files(name, STUDY.predictors[name].model_dump())


def own_files(network):
    parts = [*network.related_paths, network.later, *network.split_files().values()]
    return list(filter(None, [*(network.nodes or ()), *(network.similarity or ()), *parts]))


def main_files(network):
    further = [*network.related_sources, *network.companions]
    return [*flatten([data_file(network)]), *map(downloaded, further)]
