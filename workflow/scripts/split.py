from job import start

from pulink.evaluation.splits import make_splits
from pulink.graph.store import load_graph

inputs, outputs, params = start(snakemake)
make_splits(
    load_graph(inputs.graph),
    pollution=float(snakemake.wildcards.pollution),
    hiding=snakemake.wildcards.hiding,
    folds=params.folds,
    seed=params.seed,
    **params.sampling,
).save(outputs.splits)
