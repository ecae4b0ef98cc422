RATED = settings.recommend.datasets
LISTS = "results/recommend/{dataset}"


rule recommend_items:
    input:
        ratings=lambda w: data_file(RATED[w.dataset]),
        side_files=lambda w: RATED[w.dataset].side_files(),
    output:
        table=f"{LISTS}/recommendations.csv",
        summary=f"{LISTS}/summary.json",
        page=report(
            f"{LISTS}/report.html",
            caption="../report/recommend.rst",
            category="Recommendations",
            labels={"ratings": "{dataset}"},
        ),
    log:
        log_for(LISTS),
    benchmark:
        timing_for(LISTS)
    wildcard_constraints:
        dataset=one_of(RATED),
    conda:
        ENV
    threads: 4
    resources:
        mem_mb=scaled(2500, 50),
        runtime=scaled(10, 0.5),
    params:
        reading=lambda w: RATED[w.dataset].reading(),
        listing=lambda w: RATED[w.dataset].listing(),
        contents=lambda w: contents(data_file(RATED[w.dataset]), RATED[w.dataset].side_files()),
        seed=settings.seed,
        code=code("recommend_items", *PAGE_FILES, PACKAGE / "recommender" / "report.html.jinja"),
    script:
        "../scripts/recommend_items.py"


RECOMMEND_RESULTS = expand(rules.recommend_items.output, dataset=RATED)


rule recommend:
    input:
        RECOMMEND_RESULTS,
    localrule: True
