import pandas as pd

from pulink.reporting.manual import render_page
from pulink.reporting.overview import overview_page
from pulink.reporting.tables import write_table


def results(root):
    """Three claims and two tables of the link paper, and a folder that has only a figure."""
    tables = {
        "claims": pd.DataFrame({"protocol": ["a", "a", "b"], "verdict": ["held"] * 2 + ["no"]}),
        "table1": pd.DataFrame({"dataset": ["alone"]}),
        "table1_beside_paper": pd.DataFrame({"dataset": ["<script>x</script> ![](http://x)"]}),
    }
    for name, table in tables.items():
        paths = [root / "links" / "tables" / f"{name}.{suffix}" for suffix in ("csv", "md")]
        write_table(table, paths, f"The {name} caption")
    (root / "ratings" / "oversampling" / "figures").mkdir(parents=True)
    (root / "ratings" / "oversampling" / "figures" / "clusters.png").write_bytes(b"png")
    return [str(path) for path in root.rglob("*.*")]


def test_the_overview_puts_findings_first_and_keeps_text_as_text(tmp_path):
    page = overview_page(tmp_path, results(tmp_path), {"seed": 0, "path": "</pre><script>"})
    assert page.index("2 checks: held (2).") < page.index("claims caption") < page.index("table1_")
    assert "alone" not in page
    assert "<script>" not in page
    assert page.count("<img") == page.count('src="data:image/png;base64,cG5n"') == 1


def test_a_manual_page_takes_its_tables_and_figures_from_the_results(tmp_path):
    results(tmp_path / "results")
    (tmp_path / "templates").mkdir()
    (tmp_path / "templates" / "page.md").write_text(
        '{{ table("links/tables/table1") }} '
        '{{ figure("ratings/oversampling/figures/clusters", "A") }}'
    )
    render_page(tmp_path / "page.md", tmp_path / "results")
    copy = "generated/ratings_oversampling_clusters.png"
    assert (tmp_path / "page.md").read_text().endswith(f"| alone     | ![A]({copy})")
    assert (tmp_path / copy).read_bytes() == b"png"
