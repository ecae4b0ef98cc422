import pandas as pd
from job import start

from pulink.files import write_text
from pulink.predictor.persistence import load_model
from pulink.predictor.report.graphml import graphml

inputs, outputs, params = start(snakemake)
write_text(outputs.network, graphml(load_model(inputs.model).graph, pd.read_parquet(inputs.links)))
