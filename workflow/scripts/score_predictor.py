import numpy as np
from job import start

from pulink.evaluation.splits import Splits
from pulink.files import write_arrays
from pulink.graph.store import load_graph
from pulink.predictor.model import LinkPredictor

inputs, outputs, params = start(snakemake)
graph, splits = load_graph(inputs.graph), Splits.load(inputs.splits)
model = LinkPredictor(random_state=params.seed, n_jobs=snakemake.threads)
scores = [model.fit(fold.observed_graph(graph)).score_pairs(fold.test) for fold in splits.folds()]
write_arrays(outputs.scores, {"predictor": np.concatenate(scores)})
