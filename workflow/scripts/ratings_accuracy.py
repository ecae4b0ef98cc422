import pandas as pd
from job import start

from pulink.papers.ratings.tables import table4
from pulink.reporting.tables import write_table

inputs, outputs, params = start(snakemake)
table, *rest = table4(pd.concat(map(pd.read_csv, inputs), ignore_index=True), params.title)
write_table(table, outputs, *rest)
