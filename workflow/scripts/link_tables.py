import json
from pathlib import Path

from job import start

from pulink.papers.links.results import read_metrics
from pulink.papers.links.tables import (
    LAYOUTS,
    NETWORK_CAPTION,
    metric_table,
    network_table,
    write_labelled,
)
from pulink.papers.links.views import Views
from pulink.reporting.spreadsheets import write_csv

inputs, outputs, params = start(snakemake)
views = Views(read_metrics(inputs.metrics), params.focus)
write_csv(views.metrics, outputs.metrics)
statistics = [json.loads(Path(path).read_text()) for path in inputs.statistics]
write_labelled(outputs.table1, network_table(params.datasets, statistics), NETWORK_CAPTION)
for name in LAYOUTS:
    write_labelled(outputs[name], *metric_table(views, name))
