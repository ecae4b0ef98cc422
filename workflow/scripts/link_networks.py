import json
from pathlib import Path

import pandas as pd
from job import start

from pulink.papers.links.comparison import networks_beside_paper
from pulink.papers.links.tables import NETWORK_CAPTION, network_table, write_labelled

inputs, outputs, params = start(snakemake)
statistics = [json.loads(Path(path).read_text()) for path in inputs.statistics]
networks, paper = network_table(params.datasets, statistics), pd.read_csv(inputs.paper)
write_labelled(outputs.table1, networks, NETWORK_CAPTION)
write_labelled(outputs.table1_beside_paper, *networks_beside_paper(networks, paper))
