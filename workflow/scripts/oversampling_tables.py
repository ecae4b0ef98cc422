import pandas as pd
from job import start

from pulink.papers.findings import write_findings
from pulink.papers.oversampling.tables import findings, make_tables
from pulink.reporting.tables import write_table

inputs, outputs, _ = start(snakemake)
scores = pd.concat(map(pd.read_csv, inputs.scores))
for name, (table, *rest) in make_tables(scores).items():
    write_table(table, outputs[name], *rest)
write_findings(outputs.findings, findings(scores))
