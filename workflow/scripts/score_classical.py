from job import start

from pulink.evaluation.splits import Splits
from pulink.files import write_arrays
from pulink.graph.store import load_graph
from pulink.papers.links.controls import classical_folds

inputs, outputs, _ = start(snakemake)
graph, splits = load_graph(inputs.graph), Splits.load(inputs.splits)
write_arrays(outputs.scores, classical_folds(graph, splits, snakemake.wildcards.protocol))
