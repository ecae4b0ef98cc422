import numpy as np
import pandas as pd
from job import start

from pulink.evaluation.splits import Splits
from pulink.papers.links.sweep import sweep_trees
from pulink.reporting.spreadsheets import write_csv

inputs, outputs, params = start(snakemake)
embeddings, splits = np.load(inputs.embeddings), Splits.load(inputs.splits)
rows = sweep_trees(*params.model, embeddings, splits, params.seed, params.counts)
write_csv(pd.DataFrame(rows).assign(protocol=snakemake.wildcards.protocol), outputs.metrics)
