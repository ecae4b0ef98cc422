import numpy as np

from pulink.recommender.histories import ratings_graph


def test_the_graph_holds_each_row_whatever_their_order(table, graph):
    rows = table.set_index(["user", "item"]).loc[list(map(tuple, graph.ids[graph.edges]))]
    assert np.array_equal(rows["rating"], graph.weights)
    assert np.array_equal(rows["time"], graph.first_times)
    assert list(graph.ids[:11]) == [str(user) for user in range(11)]
    assert np.array_equal(ratings_graph(table[::-1]).edges, graph.edges)
