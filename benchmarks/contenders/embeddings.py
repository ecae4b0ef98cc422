"""From a network's edges to a vector of 64 numbers for each node."""

import numpy as np

DIMENSION = 64


def graph_of(data):
    from pulink import Graph

    return Graph(np.arange(data["n"]), data["edges"])


def ours(data, clock, method, **settings):
    import pulink

    model = getattr(pulink, method)(dimension=DIMENSION, random_state=0, **settings)
    with clock:
        return model.fit_transform(graph_of(data))


def pecanpy(data, clock, n_walks, q=1):
    from pecanpy.pecanpy import FirstOrderUnweighted, SparseOTF

    with clock, paused_while_compiling(clock):
        graph = (FirstOrderUnweighted if q == 1 else SparseOTF)(q=q, workers=1, random_state=0)
        graph.read_edg(data["file"], weighted=False, directed=False)
        learned = graph.embed(DIMENSION, n_walks, walk_length=80, window_size=10)
    vectors = np.zeros((data["n"], DIMENSION), np.float32)
    vectors[np.array(graph.nodes, int)] = learned
    return vectors


def paused_while_compiling(clock):
    """PecanPy compiles anew on each call, so no warm-up takes that off its clock."""
    from numba.core import event

    nested = []

    class Pause(event.Listener):
        def on_start(self, _):
            nested.append(clock.now())

        def on_end(self, _):
            since = nested.pop()
            if not nested:
                clock.start += clock.now() - since

    return event.install_listener("numba:compiler_lock", Pause())


def grape_walks(data, clock, n_walks, q=1):
    from embiggen.embedders import DeepWalkSkipGramEnsmallen, Node2VecSkipGramEnsmallen

    settings = {"epochs": 1, "iterations": n_walks, "walk_length": 80, "verbose": False}
    # GRAPE's window is fixed, so 5 gives it as many pairs as a reach drawn from 1 to 10.
    settings |= {"window_size": 5, "number_of_negative_samples": 5, "learning_rate": 0.025}
    if q == 1:
        model = DeepWalkSkipGramEnsmallen(DIMENSION, **settings)
    else:
        model = Node2VecSkipGramEnsmallen(
            DIMENSION, return_weight=1.0, explore_weight=1 / q, **settings
        )
    return _grape(data, clock, [model])


def grape_line(data, clock, **settings):
    from embiggen.embedders import FirstOrderLINEEnsmallen, SecondOrderLINEEnsmallen

    orders = FirstOrderLINEEnsmallen, SecondOrderLINEEnsmallen
    return _grape(data, clock, [order(DIMENSION // 2, **settings) for order in orders])


def _grape(data, clock, models):
    from ensmallen import Graph

    with clock:
        graph = Graph.from_csv(edge_path=data["file"], edge_list_header=False, directed=False)
        parts = [model.fit_transform(graph, return_dataframe=False) for model in models]
    parts = [part.get_all_node_embedding()[0] for part in parts]
    vectors = np.zeros((data["n"], DIMENSION), np.float32)
    vectors[np.array(graph.get_node_names(), int)] = np.hstack(
        [part / np.linalg.norm(part, axis=1, keepdims=True) for part in parts]
    )
    return vectors


def torch_factorisation(data, clock, epochs):
    """GraphFactorisation's loss, by full-batch Adam."""
    import torch

    torch.manual_seed(0)
    with clock:
        u, v = torch.as_tensor(data["edges"].T.astype(int))
        z = (torch.randn(int(data["n"]), DIMENSION) * 0.1 / DIMENSION**0.5).requires_grad_()
        optimiser = torch.optim.Adam([z], lr=0.01)
        for _ in range(epochs):
            optimiser.zero_grad()
            products = (z.index_select(0, u) * z.index_select(0, v)).sum(1)
            ((1 - products).square().sum() + 0.1 * z.square().sum()).backward()
            optimiser.step()
    return z.detach().numpy() * (graph_of(data).degrees > 0)[:, None]


def torch_sdne(data, clock, steps):
    """SDNE at its default settings, as one would write it with torch's layers and autograd."""
    import torch
    from torch import nn

    def layer(inputs, outputs):
        linear = nn.Linear(inputs, outputs)
        nn.init.xavier_uniform_(linear.weight)
        nn.init.zeros_(linear.bias)
        return nn.Sequential(linear, nn.LeakyReLU(0.2))

    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    with clock:
        links, n = graph_of(data).adjacency, int(data["n"])
        encoder = nn.Sequential(layer(n, 1000), layer(1000, DIMENSION))
        decoder = nn.Sequential(layer(DIMENSION, 1000), layer(1000, n))
        parameters = [*encoder.parameters(), *decoder.parameters()]
        optimiser = torch.optim.Adam(parameters, lr=0.001, weight_decay=2e-5)
        for _ in range(steps):
            nodes = torch.randperm(n)[:100].numpy()
            rows = torch.as_tensor(links[nodes].toarray())
            codes, within = encoder(rows), rows[:, nodes]
            first = 2 * (codes * ((within.sum(1).diag() - within) @ codes)).sum()
            second = ((decoder(codes) - rows) * (1 + 9 * rows)).square().sum()
            optimiser.zero_grad()
            (0.01 * first + second).backward()
            optimiser.step()
        with torch.no_grad():
            blocks = (links[at : at + 1000].toarray() for at in range(0, n, 1000))
            return np.vstack([encoder(torch.as_tensor(block)) for block in blocks])
