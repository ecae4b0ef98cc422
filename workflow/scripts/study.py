from job import start

from pulink.papers.links.results import read_metrics
from pulink.papers.links.tables import write_labelled
from pulink.study.paired import CAPTION

inputs, outputs, _ = start(snakemake)
write_labelled(outputs.study, read_metrics(inputs.tables), CAPTION)
