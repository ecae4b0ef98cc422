from job import start

from pulink.papers.findings import write_findings
from pulink.papers.links.claims import judge_claims
from pulink.papers.links.findings import findings
from pulink.papers.links.labels import label
from pulink.papers.links.results import read_metrics
from pulink.papers.links.tables import write_labelled
from pulink.papers.links.views import Views
from pulink.papers.verdicts import Judge

inputs, outputs, params = start(snakemake)
metrics = read_metrics([inputs.metrics])
views = Views(metrics[metrics.dataset.isin(params.networks)], params.focus)
judge = Judge(**params.judge, label=label)
claims, caption = judge_claims(views, read_metrics(inputs.sweeps), judge)
write_labelled(outputs.claims, claims, caption)
write_findings(outputs.findings, findings(views, claims, judge))
