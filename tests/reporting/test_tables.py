import pandas as pd
import pytest

from pulink.files import atomic
from pulink.reporting.spreadsheets import write_csv
from pulink.reporting.tables import as_latex, as_markdown, best_cells, summarise, write_table


def test_a_deviation_is_printed_beside_its_mean():
    runs = pd.DataFrame({"model": ["b", "b", "a"], "f1": [0.2, 0.4, 0.5]})
    rows = as_markdown(summarise(runs, ["model"], ["f1"]), "Caption").splitlines()[-2:]
    assert [row.replace(" ", "") for row in rows] == ["|b|0.3000±0.1414|", "|a|0.5000|"]


def test_text_stays_text():
    table = pd.DataFrame({"my_name": [r"\input{x} 5% & <b>|*"]})
    latex = as_latex(table, "50% a_b", "a_b")
    assert r"\textbackslash{}input\{x\} 5\% \& \textless{}b\textgreater{}\textbar{}{*}" in latex
    assert r"\caption{50\% a\_b}" in latex
    assert r"my\_name" in latex
    assert r"\\input{x} 5% \& \<b\>\|\*" in as_markdown(table, "")


def test_latex_is_ready_to_paste(tmp_path):
    table = pd.DataFrame(
        {
            "network": ["a", "a", "b", "b", "c"],
            "f1": [0.2, 0.4, 0.30001, 0.3, 0.9],
            "f1_sd": [0.1, 0.1, 0.1, None, 0.1],
            "loss": [-1.0, 2.0, None, 3.0, 1.0],
        }
    )
    path = tmp_path / "my_ratings" / "tables" / "table2.tex"
    best = best_cells(table, highest=["f1"], lowest=["loss"], within=["network"])
    write_table(table, [path], "Table 2. Models.", best)
    latex = path.read_text()
    assert "\\caption{Models.}\n\\label{tab:my-ratings-table2}" in latex
    assert "\\begin{tabular}{lrr}\n\\toprule" in latex
    assert latex.split("\\midrule\n")[1].splitlines()[:6] == [
        r"a & 0.2000 $\pm$ 0.1000 & \textbf{$-$1.0000} \\",
        r"a & \textbf{0.4000} $\pm$ 0.1000 & 2.0000 \\",
        r"b & \textbf{0.3000} $\pm$ 0.1000 &  \\",
        r"b & \textbf{0.3000} \hphantom{$\pm$ 0.1000} & 3.0000 \\",
        r"c & 0.9000 $\pm$ 0.1000 & 1.0000 \\",
        r"\bottomrule",
    ]


def test_formulas_are_neutralised_and_numbers_are_not(tmp_path):
    ids = ["=1+1", "@sum", "-a", " +b", "-5", "a=b", "NA"]
    write_csv(pd.DataFrame({"id": ids, "value": -1.5}), tmp_path / "t.csv")
    table = pd.read_csv(tmp_path / "t.csv", keep_default_na=False)
    assert table.id.tolist() == ["'=1+1", "'@sum", "'-a", "' +b", "-5", "a=b", "NA"]
    assert (table.value == -1.5).all()


def test_a_failed_write_keeps_the_old_file_and_leaves_nothing(tmp_path):
    (tmp_path / "t").write_text("old")
    with pytest.raises(OSError, match="full"), atomic(tmp_path / "t") as scratch:
        scratch.write_text("ha")
        raise OSError("full")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
