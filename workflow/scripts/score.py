import numpy as np
from job import start

from pulink.evaluation.scoring import score_folds
from pulink.evaluation.splits import Splits
from pulink.files import write_arrays

inputs, outputs, params = start(snakemake)
embeddings, splits = np.load(inputs.embeddings), Splits.load(inputs.splits)
scores = score_folds(*params.model, embeddings, splits, params.seed)
write_arrays(outputs.scores, {snakemake.wildcards.method: scores})
