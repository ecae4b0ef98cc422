from job import start

from pulink.evaluation.results import read_metrics
from pulink.links.study import CAPTION
from pulink.links.tables import write_labelled

inputs, outputs, _ = start(snakemake)
write_labelled(outputs.study, read_metrics(inputs.tables), CAPTION)
