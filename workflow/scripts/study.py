from pathlib import Path

from job import remove_outdated, start

from pulink.study.plan import OPTIONAL_TABLES, Row
from pulink.study.report import read_results, write_report

inputs, outputs, params = start(snakemake)
rows = [Row(**row) for row in params.rows]
results = read_results(
    rows, inputs.metrics, inputs.leads, inputs.checks, inputs.records, params.focus
)
folder = Path(outputs.conclusions).parent
write_report(results, params.left_out, folder)
optional = [f"tables/{name}.*" for name in OPTIONAL_TABLES]
remove_outdated(snakemake, folder, *optional, "tables/protocol-*", "figures/validated_real.*")
