import numpy as np
from job import start

from pulink.evaluation.splits import Splits
from pulink.files import write_arrays
from pulink.papers.links.scoring import score_folds

inputs, outputs, params = start(snakemake)
embeddings, splits = np.load(inputs.embeddings), Splits.load(inputs.splits)
scores = score_folds(*params.model, embeddings, splits, params.seed)
write_arrays(outputs.scores, {snakemake.wildcards.method: scores})
