rule fetch:
    output:
        downloaded("{file}"),
    log:
        "results/logs/fetch/{file}.log",
    wildcard_constraints:
        file=one_of(SOURCES),
    localrule: True
    priority: 1  # without a network, the error should come first
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=scaled(200),
        runtime=scaled(10),
    params:
        source=lambda w: list(SOURCES[w.file]),
    script:
        "../scripts/fetch.py"


def repeat_failed_downloads():
    """The jobs that need no download have scrolled these errors out of sight."""
    for log in sorted(Path("results/logs/fetch").glob("*.log")):
        if not (DOWNLOADS / log.stem).exists():
            print(log.read_text().partition("Error: ")[2], end="", file=sys.stderr)
