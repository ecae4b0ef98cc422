from job import start

from pulink.config.study import Protocol, StudyNetwork
from pulink.study.datasets import without_leaks
from pulink.study.layouts import load_dataset
from pulink.study.protocols import make_split
from pulink.study.tasks import save_tasks, save_truths

inputs, outputs, params = start(snakemake)
network, protocol = StudyNetwork(**params.network), Protocol(**params.protocol)
data = without_leaks(load_dataset(network, inputs.main), protocol)
splits = [
    make_split(data, protocol, network.non_edges, params.seed, n) for n in range(params.splits)
]
save_tasks([task for task, _ in splits], outputs.tasks)
save_truths([truth for _, truth in splits], outputs.truth)
