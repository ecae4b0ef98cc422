import pandas as pd
from job import start

from pulink.papers.links.comparison import beside_paper
from pulink.papers.links.results import measure
from pulink.papers.links.tables import metric_table, write_labelled
from pulink.papers.links.views import Views

inputs, outputs, params = start(snakemake)
views = Views(measure(params.cells, inputs.scores, inputs.splits), **params.shown)
name, paper = snakemake.wildcards.table, pd.read_csv(inputs.paper)
write_labelled(outputs.table, *metric_table(views, name), views.labels)
write_labelled(outputs.beside, *beside_paper(views, name, paper), views.labels)
