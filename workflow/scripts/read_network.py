import json

from job import start

from pulink.files import write_text
from pulink.graph.sources import load_network
from pulink.graph.statistics import describe
from pulink.graph.store import save_graph

inputs, outputs, params = start(snakemake)
graph = load_network(inputs, params.network)
save_graph(graph, outputs.graph)
write_text(outputs.statistics, json.dumps(describe(graph), indent=2))
