import networkx as nx
import pandas as pd
import pytest

from pulink import InputError, read_graph

LINKS = pd.DataFrame({"disease": ["D1", "D1", "D2", "D3"], "drug": ["C1", "C2", "C2", "C3"]})
DRUGS = "id,name,mass,class\nC1,red pill,1.5,x\nC2,blue pill,2.5,x\nC3,red syrup,4,y\n"
DISEASES = "id,code,title\nD1,5,flu\nD2,5,gout\nD3,7,mumps\n"


@pytest.fixture
def read(write):
    def read(**options):
        tables = [write(DRUGS, "drugs.csv"), write(DISEASES, "diseases.csv")]
        return read_graph(LINKS, bipartite=True, nodes=tables, **options)

    return read


@pytest.mark.parametrize("label", [["name", "title"], ["title", "name"], [2, 3], ["2", "TITLE"]])
def test_a_label_for_each_table(read, label):
    graph = read(label=label)
    assert graph.labels.tolist() == ["flu", "gout", "mumps", "red pill", "blue pill", "red syrup"]
    assert [a.name for a in graph.attributes] == ["mass", "class", "code"]


def test_a_table_may_go_without_a_label(read):
    assert read(label=[2, "none"]).labels.tolist()[2:4] == ["", "red pill"]


@pytest.mark.parametrize(
    ("options", "names"),
    [
        ({}, ["name", "mass", "class", "code"]),
        ({"label": "name"}, ["mass", "class", "code"]),
        ({"label": "name", "features": ["name", "code"]}, ["name", "code"]),
        ({"features": "mass"}, ["mass"]),
        ({"features": ["3-4"]}, ["mass", "class"]),
        ({"label": "name", "features": ["none"]}, []),
    ],
)
def test_a_label_is_no_feature_unless_asked_for(read, options, names):
    assert [a.name for a in read(**options).attributes] == names


def test_each_column_s_role_is_reported(read):
    notes = " ".join(read(label="name", features=["mass", "class"]).notes)
    assert "id = id, name = label, mass = numbers, class = 2 categories." in notes
    assert "diseases.csv: comma-separated, UTF-8, with a header" in notes
    assert "code and title = ignored" in notes


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"label": ["name", "titel"]}, "--label titel: no node table .* has id, code, title"),
        ({"label": ["name", "class"]}, "--label class: a table has one label"),
        ({"features": ["mass", "size"]}, "--features size: no node table"),
    ],
)
def test_a_column_that_would_go_unused_is_refused(read, options, message):
    with pytest.raises(InputError, match=message):
        read(**options)


def test_chosen_numbers_are_not_taken_for_ids():
    table = pd.DataFrame({"id": range(40), "rank": range(40, 0, -1)})
    assert not read_graph(nx.path_graph(40), nodes=table).attributes
    (rank,) = read_graph(nx.path_graph(40), nodes=table, features="rank").attributes
    assert rank.values[:, 0].tolist() == table["rank"].tolist()


def test_features_may_be_the_network_s_own_attributes():
    (club,) = read_graph(nx.karate_club_graph(), features="club").attributes
    assert club.values.sum(axis=0).tolist() == [17, 17]


@pytest.mark.parametrize("top", ["", "40\n", "entity\tid\n"])
def test_the_ids_may_follow_the_names(write, top):
    table = write(top + "".join(f"Entity {k} (Place)\t{39 - k}\n" for k in range(40)))
    graph = read_graph(nx.path_graph(40), nodes=table, label=1)
    assert graph.labels.tolist() == [f"Entity {39 - k} (Place)" for k in range(40)]
    assert not graph.attributes
