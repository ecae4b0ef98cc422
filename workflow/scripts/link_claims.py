from job import start

from pulink.papers.findings import write_findings
from pulink.papers.links.claims import judge_claims, verdict_table
from pulink.papers.links.findings import findings
from pulink.papers.links.results import read_metrics
from pulink.papers.links.tables import write_labelled
from pulink.papers.links.views import Views
from pulink.papers.verdicts import Judge

inputs, outputs, params = start(snakemake)
views = Views(read_metrics([inputs.metrics]), **params.shown).only(params.judged)
judge = Judge(**params.judge, label=views.label)
claims, caption = judge_claims(views, read_metrics(inputs.sweeps), judge)
write_labelled(outputs.claims, claims, caption)
write_labelled(outputs.verdicts, *verdict_table(claims))
write_findings(outputs.findings, findings(views, claims, judge))
