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


rule reproduction_docs:
    input:
        results=RESULTS,
        parts=sorted(Path("docs").glob("*/*.md")),
    output:
        page="docs/reproduction.md",
    log:
        "results/logs/docs.log",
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


use rule reproduction_docs as study_docs with:
    input:
        results=rules.study.output,
        template="docs/templates/study.md",
    output:
        page="docs/study.md",
    log:
        "results/logs/study/docs.log",


use rule reproduction_docs as study_tables_docs with:
    input:
        results=rules.study.output,
        template="docs/templates/study-tables.md",
    output:
        page="docs/study-tables.md",
    log:
        "results/logs/study/tables_docs.log",


rule docs:
    input:
        rules.reproduction_docs.output,
        rules.study_docs.output,
        rules.study_tables_docs.output,
    localrule: True
