from pathlib import Path

from job import start

from pulink.study.plan import Row
from pulink.study.report import read_results, write_report

inputs, outputs, params = start(snakemake)
rows = [Row(**row) for row in params.rows]
results = read_results(
    rows, inputs.metrics, inputs.leads, inputs.checks, inputs.records, params.focus
)
write_report(results, params.left_out, Path(outputs.conclusions).parent)
