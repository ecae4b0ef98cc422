from pathlib import Path

from job import start

from pulink.reporting.manual import render_page

_, outputs, _ = start(snakemake)
for page in map(Path, outputs.pages):
    render_page(page, Path("results"))
