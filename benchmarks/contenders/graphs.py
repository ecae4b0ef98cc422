"""Five classical scores of the test pairs, and the statistics of an edge list."""

import numpy as np

from benchmarks.contenders.embeddings import graph_of


def our_scores(data, clock):
    from pulink.graph.neighbours import neighbour_scores

    with clock:
        return neighbour_scores(graph_of(data), data["test"])["resource_allocation"]


def networkx_scores(data, clock):
    import networkx as nx

    pairs, edges = data["test"].tolist(), data["edges"].tolist()
    indices = [nx.preferential_attachment, nx.jaccard_coefficient, nx.adamic_adar_index]
    with clock:
        graph = nx.empty_graph(int(data["n"]))
        graph.add_edges_from(edges)
        scores = [[len(nx.common_neighbors(graph, u, v)) for u, v in pairs]]
        for index in [*indices, nx.resource_allocation_index]:
            scores.append([score for *_, score in index(graph, pairs)])
        return scores[-1]


def networkit_scores(data, clock):
    import networkit as nk

    pairs, ends = data["test"].tolist(), np.ascontiguousarray(data["edges"].T, np.uint64)
    names = ["PreferentialAttachment", "Jaccard", "AdamicAdar", "CommonNeighbors"]
    with clock:
        graph = nk.Graph(int(data["n"]))
        graph.addEdges(tuple(ends))
        for name in [*names, "ResourceAllocation"]:
            index = getattr(nk.linkprediction, f"{name}Index")(graph)
            scores = [index.run(u, v) for u, v in pairs]
        return scores


def our_statistics(data, clock):
    from pulink import read_graph
    from pulink.graph.statistics import describe

    with clock:
        return describe(read_graph(data["file"]))["clustering"]


def networkx_statistics(data, clock):
    import networkx as nx

    with clock:
        graph = nx.read_edgelist(data["file"])
        nx.degree_assortativity_coefficient(graph)
        return nx.average_clustering(graph)


def networkit_statistics(data, clock):
    import networkit as nk

    with clock:
        graph = nk.graphio.EdgeListReader("\t", 0, continuous=False).read(data["file"])
        degrees = nk.centrality.DegreeCentrality(graph).run().scores()
        nk.correlation.Assortativity(graph, degrees).run()
        return np.mean(nk.centrality.LocalClusteringCoefficient(graph, turbo=True).run().scores())
