import numpy as np
from job import start

from pulink.evaluation.splits import Splits
from pulink.files import atomic
from pulink.graph.store import load_graph
from pulink.papers.links.embedding import embed

inputs, outputs, params = start(snakemake)
splits = Splits.load(inputs.splits) if inputs.get("splits") else None
dimension = int(snakemake.wildcards.dimension)
embeddings = embed(params.embedding, load_graph(inputs.graph), splits, dimension, params.seed)
with atomic(outputs.embeddings) as scratch:
    np.save(scratch, embeddings)
