from job import start

from pulink.evaluation.splits import Splits
from pulink.evaluation.verdict import MODEL
from pulink.files import write_arrays
from pulink.graph.store import load_graph
from pulink.papers.links.later import tested_pairs
from pulink.predictor.model import LinkPredictor

inputs, outputs, params = start(snakemake)
model = LinkPredictor(random_state=params.seed).fit(load_graph(inputs.graph))
write_arrays(outputs.scores, {MODEL: model.score_pairs(tested_pairs(Splits.load(inputs.splits)))})
