import subprocess
import sys

import pytest

from pulink.digest import PACKAGE, module_file


@pytest.mark.parametrize(
    "name",
    ["pulink.PairForest", "pulink.classifiers.forest", "pulink.classifiers.forest.PairForest"],
)
def test_a_name_leads_to_its_module(name):
    assert module_file(name) == PACKAGE / "classifiers" / "forest.py"


def test_a_cached_kernel_notices_an_edit_to_a_module_that_it_imports(tmp_path):
    (tmp_path / "pulink").mkdir()
    for name in ("__init__.py", "__init__.pyi", "digest.py", "kernels.py"):
        (tmp_path / "pulink" / name).write_bytes((PACKAGE / name).read_bytes())
    (tmp_path / "pulink" / "outer.py").write_text(
        "from pulink.inner import VALUE\n"
        "from pulink.kernels import kernel\n"
        "@kernel()\n"
        "def get(): return VALUE\n"
        "print(get(), len(get.stats.cache_hits))"
    )

    def run(value):
        (tmp_path / "pulink" / "inner.py").write_text(f"VALUE = {value}")
        command = [sys.executable, "-m", "pulink.outer"]
        return subprocess.check_output(command, cwd=tmp_path, text=True).split()

    assert [run(1), run(1), run(22)] == [["1", "0"], ["1", "1"], ["22", "0"]]
