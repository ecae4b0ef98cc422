import pandas as pd
from job import start

from pulink.papers.findings import write_findings
from pulink.papers.ratings.claims import findings
from pulink.papers.ratings.tables import make_tables
from pulink.papers.verdicts import Judge
from pulink.reporting.tables import write_table

inputs, outputs, params = start(snakemake)
sweeps = pd.concat(map(pd.read_csv, inputs.sweeps), ignore_index=True)
models = pd.concat(map(pd.read_csv, inputs.models), ignore_index=True)
judge = Judge(**params.judge)
tables = make_tables(sweeps, models, pd.read_csv(inputs.range_sums), params.title, judge)
for name, (table, *rest) in tables.items():
    write_table(table, outputs[name], *rest)
write_findings(outputs.findings, findings(models, tables["claims"][0], judge))
