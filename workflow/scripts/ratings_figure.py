import pandas as pd
from job import start

from pulink.papers.ratings.figures import draw_fig2, draw_fig3

inputs, outputs, params = start(snakemake)
draw = {"fig2": draw_fig2, "fig3": draw_fig3}[snakemake.wildcards.figure]
draw(pd.concat(map(pd.read_csv, inputs), ignore_index=True), outputs, params.title)
