from job import start

from pulink.io.networks.sources import load_network
from pulink.predictor.model import LinkPredictor

inputs, outputs, params = start(snakemake)
graph = load_network(inputs.network, params.network)
model = LinkPredictor(
    missing_share=params.missing_share, random_state=params.seed, n_jobs=snakemake.threads
)
model.fit(graph, tested=params.tested).save(outputs.model)
