from job import start

from pulink.study.entrants import check_entrant
from pulink.study.scoring import score_splits
from pulink.study.tasks import load_splits, load_tasks, save_splits

inputs, outputs, params = start(snakemake)
check_entrant(snakemake.wildcards.predictor, params.entry)
tasks = load_tasks(inputs.tasks)
trials = [load_splits(file) for file in inputs.trials]
splits = score_splits(params.entry, params.method, tasks, params.splits, params.seed, trials)
save_splits(splits, outputs.scores)
