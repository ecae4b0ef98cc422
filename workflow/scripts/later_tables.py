import numpy as np
import pandas as pd
from job import start

from pulink.evaluation.splits import Splits
from pulink.papers.links.later import later_claims, later_table, rankings
from pulink.papers.links.tables import write_labelled
from pulink.papers.links.views import Views
from pulink.papers.verdicts import Judge

inputs, outputs, params = start(snakemake)
scores = {name: values for path in inputs.scores for name, values in np.load(path).items()}
ranked, views = rankings(Splits.load(inputs.splits), scores), Views(pd.DataFrame(), **params.shown)
judge = Judge(test_share=0, gives_verdicts=not views.changes, label=views.label)
write_labelled(outputs.later, *later_table(ranked, views), views.labels)
write_labelled(outputs.later_claims, *later_claims(ranked, params.methods, judge))
