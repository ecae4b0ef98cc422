rule link_tables:
    input:
        metrics=expand(METRICS, dataset=LINKS.networks),
        statistics=expand(rules.read_network.output.statistics, dataset=LINKS.networks),
    output:
        metrics="results/links/metrics.csv",
        **link_tables("table1", "table2", "table3", "table4", "controls"),
    log:
        "results/logs/links/tables.log",
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=scaled(500),
        runtime=scaled(5),
    params:
        datasets=list(LINKS.networks),
        focus=FOCUS,
        code=code("link_tables"),
    script:
        "../scripts/link_tables.py"


rule link_comparison:
    input:
        metrics=rules.link_tables.output.metrics,
        networks="results/links/tables/table1.csv",
        paper=ROOT / "resources" / "published.csv",
        paper_networks=ROOT / "resources" / "published_networks.csv",
    output:
        comparison="results/links/comparison.csv",
        **link_tables("agreement", "gaps"),
        **link_tables(*(f"table{n}_beside_paper" for n in (1, 2, 3, 4))),
    log:
        "results/logs/links/comparison.log",
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=scaled(500),
        runtime=scaled(5),
    params:
        focus=FOCUS,
        code=code("link_comparison"),
    script:
        "../scripts/link_comparison.py"


rule link_claims:
    input:
        metrics=rules.link_tables.output.metrics,
        sweeps=SWEEPS,
    output:
        findings="results/links/findings.txt",
        **link_tables("claims"),
    log:
        "results/logs/links/claims.log",
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=scaled(500),
        runtime=scaled(5),
    params:
        focus=FOCUS,
        networks=judged_networks(),
        judge={"test_share": 1 / LINKS.folds, "gives_verdicts": ON_DRUGBANK},
        code=code("link_claims"),
    script:
        "../scripts/link_claims.py"


rule link_figures:
    input:
        metrics=METRICS.format(dataset=LINKS.focus.dataset),
        sweeps=SWEEPS,
    output:
        pollution=link_figure("fig3_pollution"),
        parameters=link_figure("fig4_parameters"),
    log:
        "results/logs/links/figures.log",
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=scaled(500),
        runtime=scaled(5),
    params:
        focus=FOCUS,
        code=code("link_figures"),
    script:
        "../scripts/link_figures.py"


LINK_RESULTS = [
    *rules.link_tables.output,
    *rules.link_comparison.output,
    *rules.link_claims.output,
    *rules.link_figures.output,
]


rule links:
    input:
        LINK_RESULTS,
