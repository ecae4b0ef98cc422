import pandas as pd
from job import start

from pulink.papers.ratings.experiment import run_split
from pulink.reporting.spreadsheets import write_csv

inputs, outputs, params = start(snakemake)
ratings = pd.read_parquet(inputs.ratings)
sweeps, models = run_split(ratings, int(snakemake.wildcards.split), **params.settings)
write_csv(sweeps, outputs.sweeps)
write_csv(models, outputs.models)
