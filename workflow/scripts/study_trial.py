from job import start

from pulink.config.study import Protocol
from pulink.study.entrants import check_entrant
from pulink.study.tasks import load_tasks, save_splits
from pulink.study.tuning import try_settings

inputs, outputs, params = start(snakemake)
check_entrant(snakemake.wildcards.predictor, params.entry)
tasks, protocol = load_tasks(inputs.tasks), Protocol(**params.protocol)
trials = try_settings(params.entry, params.chosen, tasks, protocol, params.non_edges, params.seed)
save_splits(list(trials), outputs.trial)
