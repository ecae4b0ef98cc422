from job import start

from pulink.papers.links.figures import parameter_figure, pollution_figure
from pulink.papers.links.results import read_metrics
from pulink.papers.links.views import Views

inputs, outputs, params = start(snakemake)
views = Views(read_metrics([inputs.metrics]), params.focus)
pollution_figure(views, outputs.pollution)
parameter_figure(views, read_metrics(inputs.sweeps), outputs.parameters)
