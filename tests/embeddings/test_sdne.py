"""SDNE's hand-written training, against autograd on the plain formula."""

import networkx as nx
import numpy as np
import pytest
import torch
from torch.nn.functional import leaky_relu

from pulink import SDNE, Graph, InputError
from pulink.embeddings import autoencoder

GRAPH = Graph(np.arange(150), np.array(sorted(nx.gnp_random_graph(150, 0.1, seed=0).edges)))


def weights_and_biases(network):
    middle, outputs = (network.encoder, network.decoder), network.output_blocks
    weights = [layer.weight.value for layer in middle]
    weights = [network.input_weight.T, *weights, torch.cat([o.weight.value for o in outputs])]
    biases = [layer.bias.value for layer in middle]
    biases = [network.input_bias.value, *biases, torch.cat([o.bias.value for o in outputs])]
    return weights + biases


@pytest.mark.parametrize("block_nodes, onednn", [(1024, True), (64, True), (64, False)])
def test_training_matches_autograd(monkeypatch, block_nodes, onednn):
    monkeypatch.setattr(autoencoder, "BLOCK_NODES", block_nodes)
    if not onednn:
        monkeypatch.setattr(torch.backends.mkldnn, "is_available", lambda: False)
    alpha, beta, penalty, rng = 2.0, 3.0, 0.5, np.random.default_rng(0)
    network = autoencoder.Autoencoder(
        150, 20, 6, learning_rate=0.01, weight_penalty=penalty, rng=rng, device="cpu"
    )
    plain = [value.double().requires_grad_() for value in weights_and_biases(network)]
    optimiser = torch.optim.Adam(plain, lr=0.01)
    for _ in range(10):
        nodes = rng.choice(150, 40, replace=False)
        network.learn(nodes, GRAPH.adjacency[nodes], alpha, beta)

        layers = [rows := torch.tensor(GRAPH.adjacency[nodes].toarray()).double()]
        for weight, bias in zip(plain[:4], plain[4:], strict=True):
            layers.append(leaky_relu(layers[-1] @ weight.T + bias, 0.2))
        first = (rows[:, nodes] * ((layers[2] - layers[2][:, None]) ** 2).sum(2)).sum()
        second = (((layers[4] - rows) * torch.where(rows > 0, beta, 1)) ** 2).sum()
        optimiser.zero_grad()
        (alpha * first + second + penalty * sum((w**2).sum() for w in plain[:4])).backward()
        optimiser.step()

    for ours, theirs in zip(weights_and_biases(network), plain, strict=True):
        torch.testing.assert_close(ours.double(), theirs, rtol=0, atol=1e-4)
    codes = network.encode(GRAPH.adjacency)[1]
    hidden = leaky_relu(
        torch.tensor(GRAPH.adjacency.toarray()).double() @ plain[0].T + plain[4], 0.2
    )
    expected = leaky_relu(hidden @ plain[1].T + plain[5], 0.2)
    torch.testing.assert_close(codes.double(), expected, rtol=0, atol=1e-4)


def test_the_thread_count_changes_nothing_and_is_put_back():
    original, results = torch.get_num_threads(), []
    for threads in (1, 3):
        torch.set_num_threads(threads)
        results.append(SDNE(steps=10, random_state=0).fit_transform(GRAPH))
        assert torch.get_num_threads() == threads
    torch.set_num_threads(original)
    assert np.array_equal(*results)


def test_asking_for_an_absent_gpu_is_an_error(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    with pytest.raises(InputError, match="no CUDA device"):
        SDNE(device="cuda").fit(GRAPH)


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")
def test_cuda_agrees_with_the_cpu():
    cpu, cuda = (SDNE(steps=5, device=d, random_state=0).fit(GRAPH) for d in ("cpu", "cuda"))
    assert cuda.embedding_ == pytest.approx(cpu.embedding_, abs=0.01)
