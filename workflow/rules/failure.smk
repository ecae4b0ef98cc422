"""What a run does after a job has failed."""


def report_what_ran():
    """After a failure, write the report that was asked for from the results that are up to date."""
    from pulink.files import write_text
    from pulink.provenance import provenance
    from pulink.reporting.overview import overview_page

    page, record = Path(rules.overview.output.page), rules.provenance
    failed = {str(file) for job in workflow.dag.needrun_jobs() for file in job.output}
    if str(page) in failed:
        made = provenance(record.params.config, filter(os.path.exists, record.input.data))
        write_text(page, overview_page(page.parent, RESULTS, made, failed))
        print(f"{page.resolve()} shows what ran.", file=sys.stderr)


def repeat_failed_downloads():
    """The jobs that need no download have scrolled these errors out of sight."""
    for log in sorted(Path("results/logs/fetch").glob("*.log")):
        if not (DOWNLOADS / log.stem).exists():
            print(log.read_text().partition("Error: ")[2], end="", file=sys.stderr)
