import gzip
import json
import subprocess
import sys

import networkx as nx
import pytest
from click.testing import CliRunner

from pulink.cli import main


def inspect(*arguments):
    return CliRunner().invoke(main, ["inspect", *map(str, arguments)], catch_exceptions=False)


def test_karate_club(tmp_path):
    path = tmp_path / "karate.txt"
    nx.write_edgelist(nx.karate_club_graph().to_directed(), path, data=False)
    figures = json.loads(inspect(path, "--json").stdout)
    assert (figures["nodes"], figures["edges"], figures["isolated"]) == (34, 78, 0)
    for shown in ("0.5706", "-0.4756", "Merged 78 repeats"):
        assert shown in inspect(path).stdout


def test_options_reach_the_reader(tmp_path):
    (path := tmp_path / "e.txt").write_text("w~p~q\n1~1~1\n1~1~2\n0~2~2\n")
    options = ["--separator=~", "--header", "--columns=p,3", "--weight=w", "--bipartite", "--json"]
    figures = json.loads(inspect(path, *options).stdout)
    assert (figures["edges"], figures["isolated"], figures["sides"]) == (2, 1, [2, 2])


@pytest.mark.parametrize("name", ["missing.csv", "ragged.csv", "."])
def test_a_fault_is_one_line(tmp_path, name):
    (tmp_path / "ragged.csv").write_text("a,b\nc\nc,d\n")
    result = inspect(tmp_path / name)
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith("Error: ")
    assert result.stderr.count("\n") == 1


def test_help_imports_nothing_heavy():
    code = (
        "import sys; from pulink.cli import main; main(['--help'], standalone_mode=False); "
        "sys.exit(bool({'numpy', 'pyarrow', 'snakemake'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0


def test_the_first_links_and_the_node_table_are_shown_as_read(tmp_path):
    (path := tmp_path / "e.csv").write_text(
        "to,from,weight,year\na,z,2,2003\nb,a,0,2001\nc,b,1,2001\nc,a,1,2002"
    )
    (nodes := tmp_path / "n.csv").write_text("id,age\na,3\nb,4\nnew,5\n")
    shown = inspect(path, "--time=year", "--directed", "--nodes", nodes).stdout
    assert "  z -> a  (weight 2.0, time 2003)\n  b -> c" in shown
    assert "n.csv: " in shown and "age" in shown
    figures = json.loads(inspect(path, "--json").stdout)
    assert figures["non_links"] == 1
    assert figures["first_links"][0] == {"source": "z", "target": "a", "weight": 2}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_a_gigabyte_of_gzip_under_a_memory_cap(tmp_path):
    (path := tmp_path / "e.txt.gz").write_bytes(gzip.compress(b"1 2\n" * 2**22) * 64)
    command = f"ulimit -v 3000000; {sys.executable} -c 'import pulink.cli as c; c.main()' inspect"
    result = subprocess.run(["bash", "-c", f'{command} "$0"', path], capture_output=True, text=True)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "memory" in result.stderr
