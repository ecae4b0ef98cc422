"""Any predictor on any network. docs/your-predictor.md describes the files."""


rule study_split:
    input:
        main=lambda w: main_files(row_of(w).network),
        own=lambda w: own_files(row_of(w).network),
    output:
        tasks=TASKS,
        truth=TRUTH,
    log:
        log_for(TASKS),
    benchmark:
        timing_for(TASKS)
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=scaled(2500, 100),
        runtime=scaled(10, 1),
    params:
        network=lambda w: row_of(w).network.model_dump(exclude={"title"}),
        protocol=lambda w: row_of(w).protocol.splitting(),
        splits=lambda w: row_of(w).n_tasks,
        contents=lambda w: contents(main_files(row_of(w).network), own_files(row_of(w).network)),
        seed=settings.seed,
        code=code("study_split"),
    script:
        "../scripts/study_split.py"


rule study_trial:
    input:
        tasks=TASKS,
    output:
        trial=TRIAL,
    log:
        log_for(TRIAL),
    benchmark:
        timing_for(TRIAL)
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=scaled(2500, 30),
        runtime=scaled(20, 1),
    params:
        entry=entry_of,
        chosen=lambda w: entrant(w).combinations()[int(w.number)],
        protocol=lambda w: row_of(w).protocol.model_dump(exclude={"title", "splits", "tally"}),
        non_edges=lambda w: row_of(w).network.non_edges,
        seed=settings.seed,
        code=lambda w: code("study_trial", *class_files(w)),
    script:
        "../scripts/study_trial.py"


rule study_score:
    input:
        tasks=TASKS,
        trials=trials_of,
    output:
        scores=STUDY_SCORES,
    log:
        log_for(STUDY_SCORES),
    benchmark:
        timing_for(STUDY_SCORES)
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=scaled(2000, 30),
        runtime=scaled(20, 1),
    params:
        entry=entry_of,
        method=lambda w: entrant(w).method or w.predictor,
        splits=lambda w: row_of(w).splits,
        seed=settings.seed,
        code=lambda w: code("study_score", *class_files(w)),
    script:
        "../scripts/study_score.py"


rule study_validation:
    input:
        tasks=TASKS,
        truth=TRUTH,
    output:
        table=CHECK,
    log:
        log_for(CHECK),
    benchmark:
        timing_for(CHECK)
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=scaled(2000, 30),
        runtime=scaled(20, 1),
    params:
        seed=settings.seed,
        code=code("study_validation"),
    script:
        "../scripts/study_validation.py"


rule study_metrics:
    input:
        tasks=in_rows(TASKS, ROWS.values()),
        truths=in_rows(TRUTH, ROWS.values()),
        scores=[
            STUDY_SCORES.format(network=row.dataset, test=row.name, predictor=predictor)
            for row in ROWS.values()
            for predictor in row.predictors
        ],
    output:
        metrics="results/study/metrics.csv",
        leads="results/study/leads.csv",
    log:
        "results/logs/study/metrics.log",
    benchmark:
        "results/timings/study/metrics.tsv"
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=scaled(1500, 1),
        runtime=scaled(20),
    params:
        rows=[row.model_dump(mode="json") for row in ROWS.values()],
        focus=STUDY.focus,
        code=code("study_metrics"),
    script:
        "../scripts/study_metrics.py"


rule study:
    input:
        **rules.study_metrics.output,
        checks=in_rows(CHECK, CHECKED),
        records=RECORDS,
    output:
        conclusions="results/study/conclusions.md",
        findings="results/study/findings.txt",
        protocols="results/study/protocols.md",
        tables=flatten(tables_in("results/study", STUDY_TABLES, "study", "Study").values()),
        lead=figure_in("results/study", "leads", "study", "Study"),
        time=figure_in("results/study", "accuracy_time", "study", "Study"),
        real=figure_in("results/study", "validated_real", "study", "Study") if CHECKED else [],
    log:
        "results/logs/study/report.log",
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=scaled(500),
        runtime=scaled(5),
    params:
        rows=rules.study_metrics.params.rows,
        focus=STUDY.focus,
        left_out={name: p.requires for name, p in STUDY.predictors.items() if not is_installed(p)},
        code=code("study"),
    script:
        "../scripts/study.py"


STUDY_RESULTS = [
    file
    for part in ("findings", "tables", "lead", "time", "real")
    for file in flatten([getattr(rules.study.output, part)])
    if STUDY.by_default
]
