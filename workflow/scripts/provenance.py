import json

from job import start

from pulink.files import write_text
from pulink.provenance import provenance

inputs, outputs, params = start(snakemake)
write_text(outputs.record, json.dumps(provenance(params.config, inputs.data), indent=2) + "\n")
