from job import start

from pulink.evaluation.controls import classical_folds
from pulink.evaluation.splits import Splits
from pulink.files import write_arrays
from pulink.graph.store import load_graph

inputs, outputs, _ = start(snakemake)
graph, splits = load_graph(inputs.graph), Splits.load(inputs.splits)
write_arrays(outputs.scores, classical_folds(graph, splits, snakemake.wildcards.protocol))
