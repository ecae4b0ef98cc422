"""The walk-throughs' own commands, on small generated files with the public ones' layout."""

import json
import re
import shlex
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture
def follow(pulink, tmp_path, monkeypatch):
    """Runs a page's commands, but for its download, and gives what each printed."""
    monkeypatch.chdir(tmp_path)

    def run(line):
        if not line.startswith("pulink "):
            return subprocess.check_output(line, shell=True, text=True)
        result = pulink(*shlex.split(line)[1:])
        assert result.exit_code == 0, result.output
        return result.stdout

    def commands(page):
        blocks = re.findall(r"^```bash\n(.*?)^```", (DOCS / page).read_text(), re.M | re.S)
        script = "".join(block for block in blocks if "curl" not in block)
        return [run(line) for line in script.replace("\\\n", "").splitlines()]

    return commands


def test_targets_for_a_new_drug(follow):
    rng = np.random.default_rng(0)
    drugs = pd.Series(np.arange(45) % 3, ["D00110", *(f"D{i:05}" for i in range(263, 307))])
    targets = pd.Series(np.arange(24) % 3, [f"hsa{i}" for i in range(24)])

    def write(name, rows, columns, values):
        alike = rows.to_numpy()[:, None] == columns.to_numpy()
        cells = values(alike, rng.random(alike.shape))
        pd.DataFrame(cells, rows.index, columns.index).to_csv(f"gpcr_{name}.txt", sep="\t")

    write("admat_dgc", targets, drugs, lambda alike, noise: 1 * (alike & (noise < 0.7)))
    for name, nodes in (("simmat_dc", drugs), ("simmat_dg", targets)):
        write(name, nodes, nodes, lambda alike, noise: 0.7 * alike + 0.3 * noise)
    *_, truth, answer = follow("new-drug.md")

    links = pd.read_csv("drug/links.csv")
    assert set(links["source"]) == {"D00283"} and set(links["note"]) == {"new node"}
    assert set(links["target"]) > set(truth.split()) != set()
    assert drugs[links["similar_to_source"][0]] == drugs["D00283"]
    assert ">New nodes</h3>" in Path("drug/report.html").read_text(encoding="utf-8")
    assert answer.count(",D00110,hsa") == 5


def test_who_links_next(follow):
    rng, start = np.random.default_rng(0), 1086048000 - 50 * 86400
    first = np.column_stack([rng.integers(70, size=(350, 2)), rng.integers(55 * 86400, size=350)])
    answers = first[:, [1, 0, 2]] + [0, 0, 3 * 86400]
    first = np.vstack([first, first[::2] + np.array([0, 0, 86400])])  # some write again
    messages = pd.DataFrame(np.vstack([first, answers]) + np.array([0, 0, start]))
    messages.to_csv("CollegeMsg.txt", sep=" ", header=["src", "dst", "time"], index=False)
    follow("who-links-next.md")

    summary = json.loads(Path("forecast/summary.json").read_bytes())
    assert summary["later"]["pulink"]["precision_at_10"] > 0.8
    top = pd.read_csv("forecast/links.csv").head(10)
    assert top["reverse_link"].all() and top["probability"].notna().all()
    page = Path("forecast/report.html").read_text(encoding="utf-8")
    assert page.index("check on links found later") < page.index('id="last_period"')
    assert summary["validation"]["period"]["words"] == "5 days"
    assert summary["validation"]["rounds"] == 3 and pd.read_csv("again/links.csv")["repeat"].any()
    assert "Probability given" in page and "What each kind of data added" in page


def test_new_uses_for_known_drugs(follow):
    rng = np.random.default_rng(0)
    ids = {
        "Compound": [f"DB{i:05}" for i in range(120)],
        "Disease": [f"DOID:{1826 + i}" for i in range(30)],
        "Gene": [str(7 * i) for i in range(90)],
    }

    def links(first, second, chance):
        """Between nodes of the same one of six groups."""
        u, v = np.indices((len(ids[first]), len(ids[second])))
        rows, columns = np.nonzero((u % 6 == v % 6) & (rng.random(u.shape) < chance))
        return pd.DataFrame({"u": np.take(ids[first], rows), "v": np.take(ids[second], columns)})

    def write(name, table, header):
        table.to_csv(name, sep="\t", header=header.split(), index=False)

    uses = links("Compound", "Disease", 0.8)
    known = (rng.random(len(uses)) < 0.6) & (uses["u"] < "DB00090")
    alike = links("Compound", "Compound", 0.1)
    triples = [
        ("Compound::" + rows["u"]).to_frame().assign(relation=name, v=f"{kind}::" + rows["v"])
        for name, kind, rows in [("CtD", "Disease", uses[known]), ("CrC", "Compound", alike)]
    ]
    write("edges-5k.sif.gz", pd.concat(triples), "source metaedge target")
    write("CbG-binding.tsv", links("Compound", "Gene", 0.3), "drugbank_id entrez_gene_id")
    involves = links("Disease", "Gene", 0.4)[["u", "u", "v"]]
    write("DaG-association.tsv", involves, "doid_id doid_name entrez_gene_id")
    names = [(f"{kind}::{node}", f"{kind} {node}") for kind in ids for node in ids[kind]]
    write("nodes.tsv", pd.DataFrame(names), "id name")
    trials = uses[~known][["u", "u", "u", "v"]]
    write("DrugBank-DO-slim.tsv", trials, "nct_id compound_id compound_name disease_id")
    *_, inspected, _, answer = follow("new-uses.md")

    assert all(f"{name}: " in inspected for name in ("resembles", "binds", "involves"))
    top = pd.read_csv("uses/links.csv").head(300)
    assert set(top["source"]) <= set(ids["Compound"]) and set(top["target"]) <= set(ids["Disease"])
    assert top["path"].str.match(r"binds Gene (\d+), and Disease DOID:\d+ involves Gene \1").any()
    untreated = top[top["source"] >= "DB00090"]
    assert len(untreated.merge(uses, left_on=["source", "target"], right_on=["u", "v"])) > 50
    summary = json.loads(Path("uses/summary.json").read_bytes())
    assert summary["later"]["pulink"]["precision_at_100"] > 0.5  # of 0.62 within a group
    test = summary["validation"]
    assert "sum_of_paths" in test["baselines"] and "related" in test["added"]
    assert test["new_nodes"]["pulink"]["mrr"] > 2 * test["new_nodes"]["chance"]["mrr"]
    assert answer.count(",DOID:1826,Disease DOID:1826,DB") == 10
