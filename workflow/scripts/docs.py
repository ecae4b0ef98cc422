from pathlib import Path

from job import start

from pulink.reporting.manual import write_page

_, outputs, _ = start(snakemake)
write_page(Path(outputs.page), Path("results"))
