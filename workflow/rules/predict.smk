from pulink.digest import PACKAGE

RANKED = settings.predict.networks
PREDICTION = "results/predict/{network}"


rule rank_links:
    input:
        network=lambda w: flatten([data_file(RANKED[w.network])]),
        pairs=lambda w: RANKED[w.network].pairs or [],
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
        mem_mb=scaled(1500, 150),
        runtime=scaled(10, 1),
    params:
        network=lambda w: reading(RANKED[w.network]),
        listing=lambda w: RANKED[w.network].model_dump(include={"top", "per_node", "pairs"}),
        missing_share=lambda w: RANKED[w.network].missing_share,
        seed=settings.seed,
        code=code("rank_links", PACKAGE / "predictor" / "report.html.jinja"),
    script:
        "../scripts/rank_links.py"


PREDICT_RESULTS = expand(rules.rank_links.output, network=RANKED)


rule predict:
    input:
        PREDICT_RESULTS,
    localrule: True
