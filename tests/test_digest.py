import pytest

from pulink.digest import PACKAGE, module_file


@pytest.mark.parametrize(
    "name",
    ["pulink.PairForest", "pulink.classifiers.forest", "pulink.classifiers.forest.PairForest"],
)
def test_a_name_leads_to_its_module(name):
    assert module_file(name) == PACKAGE / "classifiers" / "forest.py"
