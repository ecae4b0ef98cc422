from pathlib import Path

from job import start

from pulink.io.networks.sources import load_network
from pulink.predictor.model import LinkPredictor
from pulink.predictor.outputs import write_predictions

inputs, outputs, params = start(snakemake)
graph = load_network(inputs.network, params.network)
model = LinkPredictor(
    missing_share=params.missing_share, random_state=params.seed, n_jobs=snakemake.threads
)
folder = Path(outputs.summary).parent
write_predictions(model, graph, folder, name=folder.name, **params.listing)
