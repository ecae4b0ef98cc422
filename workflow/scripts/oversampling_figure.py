from job import start

from pulink.papers.oversampling.figures import draw_clusters

_, outputs, params = start(snakemake)
draw_clusters(outputs.figure, params.seed)
