import pandas as pd
from job import start

from pulink.papers.links.comparison import agreement, compare, wide_gaps
from pulink.papers.links.results import read_metrics
from pulink.papers.links.tables import metric_table, write_labelled
from pulink.papers.links.views import Views
from pulink.reporting.spreadsheets import write_csv

inputs, outputs, params = start(snakemake)
views = Views(read_metrics(inputs.metrics), **params.shown)
write_csv(views.metrics, outputs.metrics)
write_labelled(outputs.controls, *metric_table(views, "controls"), views.labels)
paper, paper_networks = pd.read_csv(inputs.paper), pd.read_csv(inputs.paper_networks)
comparison = compare(views, read_metrics([inputs.networks]), paper, paper_networks)
write_csv(comparison.round(6), outputs.comparison)
write_labelled(outputs.agreement, *agreement(comparison))
write_labelled(outputs.gaps, *wide_gaps(comparison))
