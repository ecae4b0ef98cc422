from job import start

from pulink.files import atomic
from pulink.predictor.model import LinkPredictor
from pulink.predictor.request import Request

inputs, outputs, params = start(snakemake)
model = LinkPredictor.load(inputs.model, n_jobs=snakemake.threads)
part, parts = int(snakemake.wildcards.part), int(snakemake.wildcards.parts)
with atomic(outputs.links) as scratch:
    Request(**params.listing).links(model, part - 1, parts).to_parquet(scratch)
