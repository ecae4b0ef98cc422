import pandas as pd
from job import start

from pulink.papers.ratings.figures import draw_fig2, draw_fig3
from pulink.papers.ratings.tables import make_tables
from pulink.reporting.tables import write_table

inputs, outputs, params = start(snakemake)
sweeps = pd.concat(map(pd.read_csv, inputs.sweeps), ignore_index=True)
models = pd.concat(map(pd.read_csv, inputs.models), ignore_index=True)
tables = make_tables(sweeps, models, pd.read_csv(inputs.range_sums), params.title)
for name, (table, caption) in tables.items():
    write_table(table, outputs[name], caption)
draw_fig2(sweeps, outputs.fig2, params.title)
draw_fig3(sweeps, outputs.fig3, params.title)
