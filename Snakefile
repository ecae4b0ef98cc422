"""Both papers by default. docs/configuration.md lists the other targets."""

from pathlib import Path

ROOT = Path(str(workflow.current_basedir))


include: "workflow/rules/common.smk"
include: "workflow/rules/fetch.smk"
include: "workflow/rules/grid.smk"
include: "workflow/rules/split.smk"
include: "workflow/rules/embed.smk"
include: "workflow/rules/evaluate.smk"
include: "workflow/rules/links.smk"
include: "workflow/rules/predict.smk"
include: "workflow/rules/recommend.smk"
include: "workflow/rules/study_lookups.smk"
include: "workflow/rules/study.smk"
include: "workflow/rules/ratings.smk"
include: "workflow/rules/targets.smk"
include: "workflow/rules/report.smk"
include: "workflow/rules/failure.smk"
include: "workflow/rules/estimate.smk"


rule all:
    default_target: True
    input:
        RESULTS,
        rules.provenance.output,
        rules.overview.output,
    localrule: True


if workflow.is_main_process:
    protect_inputs()
    announce_time()


onstart:
    # The limit on submissions is for clusters. It wakes the scheduler once a second for each job
    # that has ever finished, which comes to cost a long local run much of a core.
    if workflow.local_exec:
        workflow.scheduler.job_rate_limiter = None


onsuccess:
    print(f"The results are in {Path('results').resolve()}")
    if Path("results/report.html").exists():
        print("Start with report.html there.")


onerror:
    report_what_ran()
    repeat_failed_downloads()
