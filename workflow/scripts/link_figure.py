from job import start

from pulink.papers.links.figures import parameter_figure, pollution_figure
from pulink.papers.links.results import measure, read_metrics
from pulink.papers.links.views import Views

inputs, outputs, params = start(snakemake)
views = Views(measure(params.cells, inputs.scores, inputs.splits), **params.shown)
if sweeps := inputs.get("sweeps"):
    parameter_figure(views, read_metrics(sweeps), outputs.figure)
else:
    pollution_figure(views, outputs.figure)
