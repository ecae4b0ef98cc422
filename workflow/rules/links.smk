rule link_networks:
    input:
        statistics=expand(rules.read_network.output.statistics, dataset=LINKS.networks),
        paper=ROOT / "resources" / "published_networks.csv",
    output:
        **link_tables("table1", "table1_beside_paper"),
    log:
        "results/logs/links/table1.log",
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=scaled(500),
        runtime=scaled(5),
    params:
        datasets=list(LINKS.networks),
        code=code("link_networks"),
    script:
        "../scripts/link_networks.py"


rule link_table:
    input:
        unpack(lambda w: files_of(w.table)),
        paper=ROOT / "resources" / "published.csv",
    output:
        table=link_tables("{table}")["{table}"],
        beside=link_tables("{table}_beside_paper")["{table}_beside_paper"],
    log:
        "results/logs/links/{table}.log",
    wildcard_constraints:
        table="table[234]",
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=scaled(800),
        runtime=scaled(10),
    params:
        cells=lambda w: cells_of(w.table),
        shown=SHOWN,
        code=code("link_table"),
    script:
        "../scripts/link_table.py"


rule link_pollution:
    input:
        **files_of("fig3"),
    output:
        figure=link_figure("fig3_pollution"),
    log:
        "results/logs/links/fig3.log",
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=scaled(800),
        runtime=scaled(10),
    params:
        cells=cells_of("fig3"),
        shown=SHOWN,
        code=code("link_figure"),
    script:
        "../scripts/link_figure.py"


use rule link_pollution as link_parameters with:
    input:
        **files_of("fig4"),
        sweeps=SWEEPS,
    output:
        figure=link_figure("fig4_parameters"),
    log:
        "results/logs/links/fig4.log",
    params:
        cells=cells_of("fig4"),
        shown=SHOWN,
        code=code("link_figure"),


rule link_comparison:
    input:
        metrics=expand(METRICS, dataset=LINKS.networks),
        networks="results/links/tables/table1.csv",
        paper=ROOT / "resources" / "published.csv",
        paper_networks=ROOT / "resources" / "published_networks.csv",
    output:
        metrics="results/links/metrics.csv",
        comparison="results/links/comparison.csv",
        **link_tables("controls", "agreement", "gaps"),
    log:
        "results/logs/links/comparison.log",
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=scaled(500),
        runtime=scaled(5),
    params:
        shown=SHOWN,
        code=code("link_comparison"),
    script:
        "../scripts/link_comparison.py"


rule link_claims:
    input:
        metrics=rules.link_comparison.output.metrics,
        sweeps=SWEEPS,
    output:
        findings="results/links/findings.txt",
        **link_tables("claims", "verdicts"),
    log:
        "results/logs/links/claims.log",
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=scaled(500),
        runtime=scaled(5),
    params:
        shown=SHOWN,
        judged=judged_entries(),
        judge={"test_share": 1 / LINKS.folds, "gives_verdicts": ON_DRUGBANK and not CHANGES},
        code=code("link_claims"),
    script:
        "../scripts/link_claims.py"


include: "links_later.smk"


LINK_PARTS = {
    "table1": rules.link_networks.output,
    **{name: expand(rules.link_table.output, table=name) for name in ("table2", "table3", "table4")},
    "fig3": rules.link_pollution.output,
    "fig4": rules.link_parameters.output,
    **({"later": rules.later_tables.output} if ON_DRUGBANK else {}),
}
LINK_RESULTS = [
    *flatten(map(list, LINK_PARTS.values())),
    *rules.link_comparison.output,
    *rules.link_claims.output,
]
