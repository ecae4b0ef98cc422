import numpy as np
import pandas as pd

from pulink.recommender.histories import ratings_graph


def test_the_graph_holds_each_row_whatever_their_order(table, graph):
    rows = table.set_index(["user", "item"]).loc[list(map(tuple, graph.ids[graph.edges]))]
    assert np.array_equal(rows["rating"], graph.weights)
    assert np.array_equal(rows["time"], graph.first_times)
    assert list(graph.ids[:11]) == [str(user) for user in range(11)]
    assert np.array_equal(ratings_graph(table[::-1]).edges, graph.edges)


def test_an_item_had_twice_keeps_its_first_time_and_its_rating_of_the_day():
    rows = [("a", "x", 1, 30), ("a", "y", 3, 20), ("a", "x", 5, 10)]
    graph = ratings_graph(pd.DataFrame(rows, columns=["user", "item", "rating", "time"]))
    assert graph.first_times.tolist() == [10, 20] and graph.weights.tolist() == [1, 3]
    assert graph.with_events(graph.events.time < 25).weights.tolist() == [5, 3]
