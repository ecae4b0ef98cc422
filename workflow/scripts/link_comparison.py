import pandas as pd
from job import start

from pulink.papers.links.comparison import (
    agreement,
    beside_paper,
    compare,
    networks_beside_paper,
    wide_gaps,
)
from pulink.papers.links.results import read_metrics
from pulink.papers.links.tables import write_labelled
from pulink.papers.links.views import Views
from pulink.reporting.spreadsheets import write_csv

inputs, outputs, params = start(snakemake)
views = Views(read_metrics([inputs.metrics]), params.focus)
networks = read_metrics([inputs.networks])
paper, paper_networks = pd.read_csv(inputs.paper), pd.read_csv(inputs.paper_networks)
comparison = compare(views, networks, paper, paper_networks)
write_csv(comparison.round(6), outputs.comparison)
write_labelled(outputs.agreement, *agreement(comparison))
write_labelled(outputs.gaps, *wide_gaps(comparison))
write_labelled(outputs.table1_beside_paper, *networks_beside_paper(networks, paper_networks))
for name in ("table2", "table3", "table4"):
    write_labelled(outputs[f"{name}_beside_paper"], *beside_paper(views, name, paper))
