from job import start

from pulink.evaluation.splits import Splits
from pulink.papers.links.results import read_scores
from pulink.reporting.spreadsheets import write_csv
from pulink.study.paired import paired_table

inputs, outputs, params = start(snakemake)
splits = Splits.load(inputs.splits)
scores = {
    name: folds for path in inputs.scores for name, folds in read_scores(path, splits).items()
}
table = paired_table(splits, scores, params.resamples, params.seed)
write_csv(table.assign(**snakemake.wildcards)[["dataset", "hiding", *table]], outputs.table)
