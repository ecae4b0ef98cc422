from job import start

from pulink.evaluation.results import read_scores
from pulink.evaluation.splits import Splits
from pulink.links.study import paired_table
from pulink.reporting.spreadsheets import write_csv

inputs, outputs, params = start(snakemake)
splits = Splits.load(inputs.splits)
scores = {
    name: folds for path in inputs.scores for name, folds in read_scores(path, splits).items()
}
table = paired_table(splits, scores, params.resamples, params.seed)
write_csv(table.assign(**snakemake.wildcards)[["dataset", "hiding", *table]], outputs.table)
