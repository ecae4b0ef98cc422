include: "predict_lookups.smk"


rule fit_network:
    input:
        unpack(fitted_from),
    output:
        model=FITTED,
    log:
        log_for(f"{PREDICTION}/model"),
    benchmark:
        timing_for(f"{PREDICTION}/model")
    wildcard_constraints:
        network=one_of(RANKED),
    conda:
        ENV
    threads: 4
    resources:
        mem_mb=scaled(1500, 150),
        runtime=scaled(10, 1),
    params:
        network=lambda w: RANKED[w.network].reading(),
        contents=lambda w: contents(*fitted_from(w).values()),
        estimator=config_keys("missing_share", "horizon"),
        fit=config_keys("tested", "result"),
        seed=settings.seed,
        code=code("fit_network"),
    script:
        "../scripts/fit_network.py"


rule list_links:
    input:
        model=FITTED,
        pairs=lambda w: RANKED[w.network].pairs or [],
    output:
        links=f"{PREDICTION}/work/links-{{part}}-of-{{parts}}.parquet",
    log:
        log_for(f"{PREDICTION}/links-{{part}}-of-{{parts}}"),
    benchmark:
        timing_for(f"{PREDICTION}/links-{{part}}-of-{{parts}}")
    wildcard_constraints:
        network=one_of(RANKED),
    conda:
        ENV
    threads: 4
    resources:
        mem_mb=scaled(3000, 100),
        runtime=scaled(10, 1),
    params:
        listing=lambda w: RANKED[w.network].listing,
        contents=lambda w: contents(RANKED[w.network].pairs),
        code=code("list_links"),
    script:
        "../scripts/list_links.py"


rule rank_links:
    input:
        unpack(fitted_from),
        model=FITTED,
        parts=link_parts,
        later=lambda w: RANKED[w.network].later or [],
    output:
        links=multiext(f"{PREDICTION}/links", ".csv", ".parquet"),
        summary=f"{PREDICTION}/summary.json",
        page=report(
            f"{PREDICTION}/report.html",
            caption="../report/predict.rst",
            category="Missing links",
            labels={"network": "{network}"},
        ),
    log:
        log_for(PREDICTION),
    benchmark:
        timing_for(PREDICTION)
    wildcard_constraints:
        network=one_of(RANKED),
    conda:
        ENV
    threads: 4
    resources:
        mem_mb=scaled(1500, 100),
        runtime=scaled(10, 1),
    params:
        listing=lambda w: RANKED[w.network].listing,
        options=command_options,
        contents=lambda w: contents(RANKED[w.network].later),
        code=code("rank_links", *PAGE_FILES, *PACKAGE.glob("predictor/report/templates/*")),
    script:
        "../scripts/rank_links.py"


rule export_network:
    input:
        model=FITTED,
        links=f"{PREDICTION}/links.parquet",
    output:
        network=f"{PREDICTION}/network.graphml",
    log:
        log_for(f"{PREDICTION}/network"),
    wildcard_constraints:
        network=one_of(RANKED),
    conda:
        ENV
    resources:
        mem_mb=scaled(1500, 150),
        runtime=scaled(10, 1),
    params:
        code=code("export_network"),
    script:
        "../scripts/export_network.py"


# After the results, so that a run that fails keeps the model that was saved before.
rule save_model:
    input:
        model=FITTED,
        summary=rules.rank_links.output.summary,
    output:
        model=f"{PREDICTION}/model.pulink",
    log:
        log_for(f"{PREDICTION}/save"),
    wildcard_constraints:
        network=one_of(RANKED),
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=scaled(100),
        runtime=scaled(5),
    shell:
        "cp {input.model:q} {output.model:q} 2> {log:q}"


PREDICT_RESULTS = [
    *expand(rules.rank_links.output, network=RANKED),
    *expand(rules.export_network.output, network=[n for n in RANKED if RANKED[n].graphml]),
    *expand(rules.save_model.output, network=[n for n in RANKED if RANKED[n].save]),
]


rule predict:
    input:
        PREDICT_RESULTS,
    localrule: True
