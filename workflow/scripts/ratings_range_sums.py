import pandas as pd
from job import start

from pulink.papers.ratings.swings import user_range_sums
from pulink.reporting.spreadsheets import write_csv

inputs, outputs, _ = start(snakemake)
write_csv(user_range_sums(pd.read_parquet(inputs.ratings)), outputs.range_sums)
