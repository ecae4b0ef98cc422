from job import start

from pulink.papers.oversampling.experiment import compare_samplers, read_bundled, read_keel
from pulink.reporting.spreadsheets import write_csv

inputs, outputs, params = start(snakemake)
points, rare = read_keel(inputs.keel) if inputs.keel else read_bundled()
scores = compare_samplers(points, rare, name=snakemake.wildcards.set, **params.settings)
write_csv(scores, outputs.scores)
