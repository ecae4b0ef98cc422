rule read_network:
    input:
        lambda w: data_file(LINKS.networks[w.dataset]),
    output:
        graph=GRAPH,
        statistics=f"{WORK}/statistics.json",
    log:
        log_for(GRAPH),
    wildcard_constraints:
        dataset=one_of(LINKS.networks),
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=scaled(500, 100),
        runtime=scaled(5),
    params:
        network=lambda w: LINKS.networks[w.dataset].reading(),
        contents=lambda w: contents(data_file(LINKS.networks[w.dataset])),
        code=code("read_network"),
    script:
        "../scripts/read_network.py"


rule split:
    input:
        graph=GRAPH,
    output:
        splits=SPLITS,
    log:
        log_for(SPLITS),
    wildcard_constraints:
        dataset=one_of(LINKS.networks),
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=scaled(500, 30),
        runtime=scaled(5),
    params:
        sampling=lambda w: LINKS.networks[w.dataset].model_dump(
            include={"non_edges", "repeats", "max_folds"}
        ),
        folds=LINKS.folds,
        seed=settings.seed,
        code=code("split"),
    script:
        "../scripts/split.py"
