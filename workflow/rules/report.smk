RESULTS = [*LINK_RESULTS, *RATINGS_RESULTS, *PREDICT_RESULTS, *RECOMMEND_RESULTS, *STUDY_RESULTS]
DATA = [
    *LINKS.networks.values(),
    *(RATINGS.datasets[name] for name in RATINGS.run),
    *settings.predict.networks.values(),
    *settings.recommend.datasets.values(),
]


rule provenance:
    input:
        results=RESULTS,
        data=[data_file(entry) for entry in DATA] + [keel_file(s) for s in OVERSAMPLING.sets],
    output:
        record="results/provenance.json",
    log:
        "results/logs/provenance.log",
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=scaled(200),
        runtime=scaled(5),
    params:
        config=settings.model_dump(mode="json", exclude={"mirror"}),
        code=code("provenance"),
    script:
        "../scripts/provenance.py"


rule overview:
    input:
        results=RESULTS,
        provenance=rules.provenance.output.record,
    output:
        page="results/report.html",
    log:
        "results/logs/report.log",
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=scaled(400),
        runtime=scaled(5),
    params:
        code=code("overview", PACKAGE / "reporting" / "templates" / "overview.html"),
    script:
        "../scripts/overview.py"


PAGES = dict.fromkeys(["reproduction", "link-paper", "ratings-paper"], RESULTS)
PAGES |= dict.fromkeys(["study", "study-tables"], list(rules.study.output))


rule page:
    input:
        results=lambda w: PAGES[w.page],
        template="docs/templates/{page}.md",
        parts=sorted(Path("docs").glob("generated/*.md")),
    output:
        page="docs/{page}.md",
    log:
        "results/logs/docs/{page}.log",
    wildcard_constraints:
        page=one_of(PAGES),
    localrule: True
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=scaled(200),
        runtime=scaled(5),
    params:
        code=code("docs"),
    script:
        "../scripts/docs.py"


rule docs:
    input:
        expand(rules.page.output, page=PAGES),
    localrule: True
