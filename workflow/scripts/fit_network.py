from job import start

from pulink.io.networks.sources import load_network
from pulink.predictor.model import LinkPredictor
from pulink.startup import import_xgboost_alone

inputs, outputs, params = start(snakemake)
import_xgboost_alone()
graph = load_network([*inputs.network, *inputs.related_sources], params.network)
model = LinkPredictor(**params.estimator, random_state=params.seed, n_jobs=snakemake.threads)
model.fit(graph, **params.fit).save(outputs.model)
