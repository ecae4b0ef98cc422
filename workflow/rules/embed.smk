# The published protocol: one embedding of the whole graph, test edges included.
rule embed_published:
    input:
        graph=GRAPH,
    output:
        embeddings=EMBEDDINGS["published"],
    log:
        log_for(EMBEDDINGS["published"]),
    benchmark:
        timing_for(EMBEDDINGS["published"])
    conda:
        ENV
    threads: 1
    resources:
        mem_mb=scaled(1000, 300),
        runtime=scaled(15, 5),
        gpu=lambda w: int(embedding_entry(w)["settings"].get("device") == "cuda"),
    params:
        embedding=embedding_entry,
        seed=settings.seed,
        code=lambda w: code("embed", source_file(embedding_entry(w))),
    script:
        "../scripts/embed.py"


use rule embed_published as embed_leak_free with:
    input:
        graph=GRAPH,
        splits=SPLITS,
    output:
        embeddings=EMBEDDINGS["leak_free"],
    log:
        log_for(EMBEDDINGS["leak_free"]),
    benchmark:
        timing_for(EMBEDDINGS["leak_free"])
