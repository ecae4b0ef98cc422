from job import start

from pulink.files import atomic
from pulink.io.ratings import read_ratings
from pulink.ratings.generate import generate_ratings

inputs, outputs, params = start(snakemake)
if inputs.file:
    ratings = read_ratings(inputs.file, **params.origin)
else:
    ratings = generate_ratings(**params.origin)
with atomic(outputs.ratings) as scratch:
    ratings.to_parquet(scratch, index=False)
