import numpy as np
import pandas as pd
import pytest

from pulink.errors import InputError
from pulink.io.networks.read import read_graph
from pulink.io.nodes.join import with_node_data

N = 40
RING = read_graph(pd.DataFrame([(f"n{i:02}", f"n{(i + 1) % N:02}") for i in range(N)]))
SMALL = read_graph(pd.DataFrame([("a", "b"), ("b", "d"), ("d", "f")]))


ALIKE = [[0, 0.5, 0.25, 0], [0.5, 0, 0, 0.75], [0.25, 0, 0, 0], [0, 0.75, 0, 0]]


@pytest.mark.parametrize(
    "text",
    [
        ",a,b,d,f\na,1,.5,.25,0\nb,.5,1,0,.75\nd,.25,0,1,0\nf,0,.75,0,1\n",
        "id,f,b,d,a\nb,.75,1,0,.4\na,0,.6,.25,1\nd,-.3,0,1,.25\nf,1,.75,-.3,0\n",
        "a b d f\na 1 .5 .25 0\nb .5 1 0 .75\nd .25 0 1 0\nf 0 .75 0 1\n",
        "a,b,d,f\n1,.5,.25,0\n.5,1,0,.75\n.25,0,1,0\n0,.75,0,1\n",
        "a,1,.5,.25,0\nb,.5,1,0,.75\nd,.25,0,1,0\nf,0,.75,0,1\n",
        ",a,b,d,f\na,1,,,\nb,.5,1,,\nd,.25,0,1,\nf,NA,.75,0,1\n",
        ",a,b,d,f\na,0,.5,.25,0\nb,0,0,0,.75\nd,0,0,0,0\nf,0,0,0,0\n",
        "F,D,B,A,id,\n0,.25,.5,1,a,\n.75,0,1,.5,b,\n0,1,0,.25,d,\n1,0,.75,0,f,\n1,1,2,1,Total,\n",
        "a\tb\t0.5\nd\ta\t0.25\nb\tf\t0.75\na\ta\t1\n",
        "x,y,p_value,similarity\na,b,.1,.4\nb,a,.1,.6\na,d,.2,.25\nf,b,.3,.75\nf,d,.3,\n",
    ],
)
def test_similarities_in_every_layout(dense, write, text):
    graph = with_node_data(SMALL, similarity=write(text, "alike.txt"))
    (similarity,) = graph.similarities
    assert similarity.name == "alike" and similarity.values.nnz == 6
    np.testing.assert_allclose(dense(similarity), ALIKE)


def test_distances_are_told_from_similarities_without_a_diagonal(dense):
    points = np.random.default_rng(0).normal(size=(N, 3))
    distances = np.linalg.norm(points[:, None] - points, axis=2)
    with pytest.raises(InputError, match="seems to hold distances"):
        with_node_data(RING, similarity=pd.DataFrame(distances, RING.ids, RING.ids))
    alike = np.exp(-distances / 9) - np.eye(N)
    graph = with_node_data(RING, similarity=pd.DataFrame(alike, RING.ids, RING.ids))
    np.testing.assert_allclose(dense(graph.similarities[0]), alike, rtol=1e-6)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x,y,distance\na,b,3\nb,d,4\n", "holds distances"),
        (",a,b\na,1,high\nb,.5,1\n", "line 2: 'high'"),
        (",a,b,d\na,1,.5,.2\nb,.5,1,.1\n", "'d' needs one row and one column"),
        ("id,x,y\na,.5,.2\nb,.1,.3\nd,.7,.1\n", "neither a list"),
        ("a,b,0\nb,d,-1\n", "no two nodes"),
        ("q,r,0.5\nr,s,0.5\n", "none of its ids"),
    ],
)
def test_faults_in_similarities(write, text, message):
    with pytest.raises(InputError, match=message):
        with_node_data(SMALL, similarity=write(text))


def test_a_list_of_distances_is_refused(write):
    places = dict(zip(RING.ids, np.random.default_rng(0).random(N), strict=True))
    text = "".join(f"{u},{v},{abs(places[u] - places[v])}\n" for u in places for v in places)
    with pytest.raises(InputError, match="seems to hold distances"):
        with_node_data(RING, similarity=write(text))
