from job import start

from pulink.reporting.spreadsheets import write_csv
from pulink.study.measure import measure_files
from pulink.study.plan import Row

inputs, outputs, params = start(snakemake)
rows = [Row(**row) for row in params.rows]
metrics, leads = measure_files(rows, inputs.tasks, inputs.truths, inputs.scores, params.focus)
write_csv(metrics, outputs.metrics)
write_csv(leads, outputs.leads)
