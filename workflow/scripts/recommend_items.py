from pathlib import Path

from job import start

from pulink.recommender.model import Recommender
from pulink.recommender.outputs import write_recommendations

inputs, outputs, params = start(snakemake)
model = Recommender(random_state=params.seed, n_jobs=snakemake.threads)
folder = Path(outputs.summary).parent
write_recommendations(model, inputs.ratings, folder, params.reading, params.listing)
