from job import start

from pulink.papers.links.results import measure
from pulink.reporting.spreadsheets import write_csv

inputs, outputs, params = start(snakemake)
write_csv(measure(params.cells, inputs.scores, inputs.splits), outputs.metrics)
