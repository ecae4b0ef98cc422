"""Saying how long a run will take, before it starts and as it goes."""

import logging

from pulink.reporting.estimate import Estimate, kind_of, read_costs


class TimeLeft(logging.Handler):
    """It listens to Snakemake's log, since `onstart` is skipped in a dry run."""

    estimate = None

    def emit(self, record):
        event = getattr(record, "event", None)
        if event == "run_info" and not self.estimate:
            costs = {} if CHANGES else read_costs(ROOT / "resources" / "costs.tsv")
            logs = {job.jobid: str(job.log[0]) for job in workflow.dag.needrun_jobs() if job.log}
            timed = {job.jobid for job in workflow.dag.needrun_jobs() if job.benchmark}
            logs = {job: log for job, log in logs.items() if job in timed or kind_of(log) in costs}
            cores = workflow.resource_settings.nodes or workflow.resource_settings.cores
            self.estimate = Estimate(logs, costs, min(cores or 1, len(logs) or 1))
        if event == "run_info":
            print(self.estimate.opening(), file=sys.stderr)
        elif event == "job_finished" and (message := self.estimate.finish(record.job_id)):
            print(message, file=sys.stderr)


def announce_time():
    if "all" not in map(str, workflow.output_settings.quiet or ()):
        logger.addHandler(TimeLeft())
