import pandas as pd

from pulink.files import write_text
from pulink.reporting.manual import write_page
from pulink.reporting.overview import overview_page
from pulink.reporting.tables import write_table


def results(root):
    """Findings, tables and Figure 3 of the link paper, and a folder that has only a figure."""
    tables = {
        "claims": pd.DataFrame({"claim": ["It works"]}),
        "verdicts": pd.DataFrame({"verdict": ["no verdict"]}),
        "gaps": pd.DataFrame({"dataset": []}),
        "table1": pd.DataFrame({"dataset": ["alone"]}),
        "table1_beside_paper": pd.DataFrame({"dataset": ["<script>x</script> ![](http://x)"]}),
    }
    for name, table in tables.items():
        paths = [root / "links" / "tables" / f"{name}.{suffix}" for suffix in ("csv", "md")]
        write_table(table, paths, f"The {name} caption")
    write_text(root / "links" / "findings.txt", "It ranks <script> well.\n")
    write_text(root / "links" / "figures" / "fig3_pollution.png", "fig")
    write_text(root / "ratings" / "oversampling" / "figures" / "clusters.png", "png")
    return [str(path) for path in root.rglob("*.*")]


def test_the_overview_puts_findings_first_and_keeps_text_as_text(tmp_path):
    page = overview_page(tmp_path, results(tmp_path), {"seed": 0, "path": "</pre><script>"})
    order = ["It ranks", "Contents", "base64,Zmln", "&lt;script&gt;x", "It works", "base64,cG5n"]
    assert sorted(order, key=page.index) == order
    assert not [
        text for text in ("alone", "<script>", "gaps caption", "no verdict", "demo") if text in page
    ]
    assert page.count("<img") == 2


def test_the_overview_leaves_out_an_earlier_runs_files_where_a_job_failed(tmp_path):
    files = results(tmp_path)
    page = overview_page(tmp_path, files, {"seed": 0}, [f for f in files if "/links/" in f])
    assert "Some jobs failed" in page
    assert "It ranks" not in page
    assert page.count("<img") == 1


def test_a_manual_page_takes_its_tables_and_figures_from_the_results(tmp_path):
    results(tmp_path / "results")
    (tmp_path / "templates").mkdir()
    (tmp_path / "templates" / "page.md").write_text(
        '{{ table("links/tables/table1") }} '
        '{{ figure("ratings/oversampling/figures/clusters", "A") }}'
    )
    write_page(tmp_path / "page.md", tmp_path / "results")
    copy = "generated/ratings_oversampling_clusters.png"
    assert (tmp_path / "page.md").read_text().endswith(f"| alone     | ![A]({copy})")
    assert (tmp_path / copy).read_bytes() == b"png"
