import pandas as pd
from job import start

from pulink.papers.ratings.experiment import run_split
from pulink.reporting.spreadsheets import write_csv

inputs, outputs, params = start(snakemake)
ratings = pd.read_parquet(inputs.ratings)
number, part = int(snakemake.wildcards.split), snakemake.wildcards.part
write_csv(run_split(ratings, number, part, **params.settings), outputs.runs)
