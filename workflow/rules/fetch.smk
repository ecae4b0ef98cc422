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
