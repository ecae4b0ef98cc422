import json

from job import start

from pulink.files import write_text
from pulink.graph.statistics import describe
from pulink.graph.store import save_graph
from pulink.io.networks.sources import load_network
from pulink.papers.links.networks import links_only

inputs, outputs, params = start(snakemake)
graph = links_only(load_network(inputs, params.network))
save_graph(graph, outputs.graph)
write_text(outputs.statistics, json.dumps(describe(graph), indent=2))
