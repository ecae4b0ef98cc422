import json
from pathlib import Path

from job import start

from pulink.files import write_text
from pulink.reporting.overview import overview_page

inputs, outputs, _ = start(snakemake)
provenance = json.loads(Path(inputs.provenance).read_text(encoding="utf-8"))
write_text(outputs.page, overview_page(Path(outputs.page).parent, inputs.results, provenance))
