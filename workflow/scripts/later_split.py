import numpy as np
import pandas as pd
from job import start

from pulink.graph.store import save_graph
from pulink.papers.links.later import later_splits
from pulink.study.layouts import drugbank_interactions

inputs, outputs, params = start(snakemake)
data = drugbank_interactions(*inputs)
kept = np.isin(data.graph.ids, pd.read_csv(inputs.later_drugs, index_col=0))
save_graph(data.graph, outputs.graph)
later_splits(data.graph, data.later, kept, params.folds, params.seed).save(outputs.splits)
