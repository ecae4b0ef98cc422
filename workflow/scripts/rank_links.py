from pathlib import Path

import pandas as pd
from job import remove_outdated, start

from pulink.predictor.model import LinkPredictor
from pulink.predictor.report.outputs import FILES, NETWORK, write_results
from pulink.predictor.report.summary import check_list
from pulink.predictor.request import Request
from pulink.reporting.folder import ResultFolder
from pulink.reporting.record import run_record
from pulink.startup import import_xgboost_alone

inputs, outputs, params = start(snakemake)
import_xgboost_alone()
model = LinkPredictor.load(inputs.model, n_jobs=snakemake.threads)
request, folder = Request(**params.listing), Path(outputs.summary).parent
links = request.joined([pd.read_parquet(part) for part in inputs.parts])
record = run_record("predict", Path(*inputs.network) if inputs.network else "", params.options)
if not inputs.network:  # a bundled graph, which only the workflow can name
    record["command"] = "pulink run predict"
later, backtest = params.options["later"], params.options["backtest"]
summary = check_list(model, request, links, later, backtest) | {"run": record}
# If they are still asked for, the jobs that follow write the model and the network anew.
remove_outdated(snakemake, folder, "model.pulink", NETWORK, "work/links-*.parquet")
write_results(ResultFolder(folder, FILES), folder.name, model.graph_, links, summary)
