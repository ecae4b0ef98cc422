from job import start

from pulink.reporting.spreadsheets import write_csv
from pulink.study.tasks import load_tasks, load_truths
from pulink.study.validation import validated_and_real

inputs, outputs, params = start(snakemake)
(task,), (truth,) = load_tasks(inputs.tasks), load_truths(inputs.truth)
table = validated_and_real(task.observed, task.pairs[truth.linked], params.seed)
names = snakemake.wildcards
write_csv(table.assign(dataset=names.network, protocol=names.test), outputs.table)
