from pathlib import Path

from job import start

from pulink.fetch import Source, fetch

_, outputs, params = start(snakemake)
# The mirror is no param: where the same bytes come from must not rerun anything.
fetch(Source(*params.source), Path(outputs[0]).parent, mirror=snakemake.config["mirror"])
