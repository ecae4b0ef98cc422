import tarfile
from pathlib import Path

import numpy as np
import pytest
from scipy import sparse
from scipy.io import savemat

from pulink.config.study import Protocol, StudyNetwork
from pulink.errors import InputError
from pulink.study import layouts
from pulink.study.protocols import make_split

TRAINING = "a b\nb c\nc d\nd e\ne a\n"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def load(files, **options):
    for key, text in files.items():
        Path(f"{key}.txt").write_text(text)
    network = StudyNetwork(**{key: f"{key}.txt" for key in files}, **options)
    return layouts.load_dataset(network, [network.path])


def named(data, pairs):
    return ["".join(ends) for ends in data.graph.ids[pairs]]


def test_a_split_keeps_every_pair_even_of_a_node_without_training_links():
    files = {"test": "c a\nz b\n", "test_non_edges": "a d\nz c\n", "validation": "b e\n"}
    data = load({"path": TRAINING} | files)
    assert named(data, data.graph.edges) == ["ab", "ae", "bc", "cd", "de"]
    assert named(data, data.test) == ["ac", "bz"]
    assert named(data, data.test_non_edges) == ["ad", "cz"]
    assert named(data, data.validation) == ["be"]


def test_a_new_node_of_a_bipartite_split_joins_the_side_opposite_its_partner():
    data = load({"path": "a x\nb x\nb y\n", "test": "a y\nc x\nz a\n"}, bipartite=True)
    assert named(data, data.test) == ["ay", "az", "cx"]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"test": "a c\nb a\n"}, r"'b' and 'a' \(known edge\)"),
        ({"test": "a c\nb d\n", "test_non_edges": "c a\n"}, "also in test.txt"),
        ({"test": "a c\nb d\n", "validation": "d b\n"}, "also in test.txt"),
        ({"test": "source target label\na c 1\nc a 0\n"}, "both a link and none"),
        ({"test": "source target label\na c 0\n"}, "needs links too"),
        ({"test": "a c\nb d\n", "test_non_edges": "source target u v\na c a d\n"}, "not to 1"),
        ({"test": "1 2\n3 4\n"}, "names no node"),
    ],
)
def test_a_split_that_leaks_is_refused(files, message):
    with pytest.raises(InputError, match=message):
        load({"path": TRAINING} | files)


@pytest.mark.parametrize("marks", [("1", "0"), ("1", "-1"), ("True", "False")])
def test_a_test_files_rows_that_are_marked_as_no_link_are_its_non_edges(marks):
    text = "source,target,label\na,c,{0}\na,d,{1}\nb,d,{0}\nb,e,{1}\n".format(*marks)
    data = load({"path": TRAINING, "test": text})
    task, truth = make_split(data, Protocol(hide="given"), 10**6, 0, 0)
    assert named(data, task.pairs[truth.linked]) == ["ac", "bd"]
    assert named(data, task.pairs[~truth.linked]) == ["ad", "be"]


def test_a_validation_files_non_edges_are_no_validation_links():
    validation = "source,target,label\nb,e,1\nc,e,0\n"
    data = load({"path": TRAINING, "test": "a c\nb d\n", "validation": validation})
    assert (named(data, data.validation), data.test_non_edges) == (["be"], None)


@pytest.mark.parametrize(
    "text",
    [
        "b e\na d\na d\nc e\n",
        "source target non_source non_target\nd b b e\na c c e\nb d a d\na c a d\n",
        "u,v,source,target\nb,e,d,b\nc,e,a,c\na,d,b,d\na,d,a,c\n",
    ],
)
def test_a_links_own_non_edges_stay_its_own_and_are_never_pooled_unasked(text):
    files = {"path": TRAINING, "test": "d b\na c\n", "test_non_edges": text}
    with pytest.raises(InputError, match=r"protocols: \[own\]"):
        load(files)
    data = load(files, protocols=["own"])
    task, truth = make_split(data, Protocol(hide="given", against="own"), 10**6, 0, 0)
    lists = [task.pairs[truth.lists[truth.lists[:, 0] == number, 1]] for number in (0, 1)]
    assert [sorted(named(data, one)) for one in lists] == [["ac", "ad", "ce"], ["ad", "bd", "be"]]


def test_a_dated_file_is_cut_into_two_releases():
    rows = [
        "a\tb\t-\t7;30000000",
        "b\ta\t-\t19e",
        "b\tb\t-\t20",
        "a\ta\t-\t20000001",
        "z\ta\t-\t20000002",
    ]
    Path("trrust.tsv").write_text("\n".join(rows))
    data = layouts.trrust("trrust.tsv")
    assert (named(data, data.graph.edges), named(data, data.later)) == (["ab", "ba", "bb"], ["aa"])
    assert data.graph.first_times.tolist() == [7, 19, 20]


def test_a_later_release_gives_its_new_links_between_known_nodes():
    data = load({"path": TRAINING, "later": TRAINING + "c a\nz a\n"})
    assert named(data, data.later) == ["ac"]


def test_seals_layout():
    upper = sparse.csc_array(np.eye(5, k=1))
    savemat("net.mat", {"net": upper + upper.T})
    assert layouts.seal("net.mat").graph.edges.tolist() == [[0, 1], [1, 2], [2, 3], [3, 4]]


def test_citations_get_their_words_but_not_their_subjects():
    Path("x.cites").write_text("7\t30\n30\tq\nq\t7\n7\tq\n")
    Path("x.content").write_text("30\t1\t0\t1\tTheory\n7\t0\t1\t0\tAgents\n")
    with tarfile.open("x.tgz", "w:gz") as archive:
        archive.add("x.cites")
        archive.add("x.content")
    graph = layouts.linqs("x.tgz").graph
    (words,) = graph.attributes
    rows = dict(zip(graph.ids, words.values.toarray().tolist(), strict=True))
    assert rows == {"7": [0, 1, 0], "30": [1, 0, 1], "q": [0, 0, 0]}
    assert (len(graph.edges), graph.weights) == (3, None)


def test_a_release_is_tested_on_what_the_next_one_added():
    rows = ["a\tb\t1\t1", "b\tc\t0\t1", "c\td\t1\t1", "a\tc\t1\t0", "a\tz\t1\t0", "a\td\t0\t0"]
    Path("releases.txt").write_text("\n".join(["id_a\tid_b\tin_HuRI\tin_Rolland", *rows]))
    data = layouts.huri_releases("releases.txt")
    assert (named(data, data.graph.edges), named(data, data.later)) == (["ab", "bc", "cd"], ["ac"])
