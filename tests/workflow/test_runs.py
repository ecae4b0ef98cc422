"""What the workflow makes, what it reruns, and how it recovers."""

import os
import re
import resource
import shutil
import signal
import subprocess
from contextlib import contextmanager

import pandas as pd

from pulink.reporting.overview import overview_page

SUMMARIES = {
    "networks/karate/metrics.csv",
    "metrics.csv",
    "findings.txt",
    *(f"tables/table{number}.csv" for number in (2, 3, 4)),
    "figures/fig4_parameters.pdf",
    "figures/fig3_pollution.pdf",
}
CELL = "scores/leak_free/random/0.25"


@contextmanager
def edited(path, addition=b"# an edit\n"):
    """Longer, but dated as before, as `cp -p` or `unzip` may leave a file."""
    original, stat = path.read_bytes(), path.stat()
    path.write_bytes(original + addition)
    os.utime(path, ns=(stat.st_atime_ns, stat.st_mtime_ns))
    yield
    path.write_bytes(original)
    os.utime(path, ns=(stat.st_atime_ns, stat.st_mtime_ns))


def test_tables_summarise_the_folds_and_meet_the_papers_statistics(project):
    links = project.folder / "results" / "links"
    folds = pd.read_csv(links / "metrics.csv").query("method == 'standard' and embedding == 'gf'")
    row = pd.read_csv(links / "tables" / "table4.csv").set_index("method").loc["standard"]
    assert len(folds) == 3
    assert (row.f1, row.f1_sd) == (round(folds.f1.mean(), 6), round(folds.f1.std(), 6))
    table1 = pd.read_csv(links / "comparison.csv")  # other settings than the paper's: no more
    assert (
        "Changed from the paper's settings: dimension: 8"
        in (links / "tables/table4.md").read_text()
    )
    assert len(table1) == 5
    assert table1.difference.abs().max() < 5e-5


def test_a_second_run_does_nothing_even_after_a_reinstall(project):
    for script in project.code.glob("workflow/**/*.*"):
        script.touch()
    assert "Nothing to be done" in project.run("links", "--cores", "1").stderr


def test_a_new_level_a_setting_and_an_edit_to_one_embedding_each_run_only_their_own_jobs(project):
    with edited(project.code / "src" / "pulink" / "embeddings" / "line.py"):
        pending = project.pending(
            "links: {pollution_levels: [0.50], control: {settings: {hold_out: 0.2}}}"
        )
    of_the_level = {
        "splits/random/0.5.npz",
        "embeddings/leak_free/random/0.5/gf/8.npy",
        "scores/leak_free/random/0.5/gf/8/rf/none.npz",
        "scores/leak_free/random/0.5/gf/8/rf/standard.npz",
    }
    of_the_setting = {f"{CELL}/gf/8/rf/tuned.npz"}
    of_the_edit = {"embeddings/leak_free/random/0.25/line/8.npy", f"{CELL}/line/8/rf/standard.npz"}
    assert pending == SUMMARIES | of_the_level | of_the_setting | of_the_edit


def test_a_tables_target_needs_only_its_own_cells_and_says_how_long_it_takes(project):
    plan = project.run("table4", "--dry-run", "--forceall", "--cores", "2")
    assert re.search(r"^score +2$", plan.stdout, re.MULTILINE)
    assert "sweep_trees" not in plan.stdout
    assert re.search(r"should take at least \d+ seconds on 2 cores", plan.stderr)


def test_each_table_and_figure_is_reached_from_the_contents(project, browser):
    results = project.folder / "results"
    files = [*results.glob("links/tables/*"), *results.glob("links/figures/*")]
    (page := results / "contents.html").write_text(overview_page(results, files, {"seed": 0}))
    for width in (1300, 390):
        browser.set_window_size(width, 800)
        browser.get(page.as_uri())
        figures = browser.find_elements("tag name", "figure")
        links = browser.find_elements("css selector", "nav li li a")
        assert len({link.text for link in links}) == len(figures) > 6
        for link, figure in zip(links, figures, strict=True):
            if (back := browser.find_element("class name", "to-contents")).is_displayed():
                back.click()
            browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", link)
            link.click()
            top = browser.execute_script("return arguments[0].getBoundingClientRect().top", figure)
            assert -1 < top < 700 and figure.text.startswith(link.text)
        assert browser.execute_script("return document.body.scrollWidth <= innerWidth")
    picture = browser.find_element("tag name", "img")
    picture.click()
    assert picture.size["width"] == picture.get_property("naturalWidth") > 1000


def test_a_users_file_is_tracked_by_its_content(project):
    with edited(project.folder / "karate.csv", b"16,33\n"):
        assert {"graph.npz", "metrics.csv"} < project.pending()


def test_an_input_that_a_job_would_delete_is_refused(project):
    output = project.folder / "results" / "links" / "metrics.csv"
    (project.folder / "alias.csv").symlink_to(output)
    run = project.run("--cores", "1", override="links: {networks: {mine: {path: alias.csv}}}")
    assert "results/links/metrics.csv is an input in the config" in run.stderr
    assert (run.returncode, "Building DAG" in run.stderr, output.exists()) == (1, False, True)


def test_a_failed_download_leaves_a_report_of_what_ran(project):
    (project.folder / "empty").mkdir()
    run = project.run(
        "--cores", "1", override="{mirror: empty, ratings: {oversampling: {sets: []}}}"
    )
    assert run.returncode == 1
    assert f"save it as {project.folder / 'resources/downloads/u.data'}" in run.stderr
    page = (project.folder / "results" / "report.html").read_text()
    assert "results/ratings/movielens." in page
    assert "On Karate" in page
    assert "gives no verdict on the paper" in page


def test_an_edit_deep_in_the_forest_reruns_its_scores_and_no_embedding(project):
    with edited(project.code / "src" / "pulink" / "classifiers" / "lanes.py"):
        pending = project.pending()
    assert f"{CELL}/gf/8/rf/none.npz" in pending
    assert not [name for name in pending if "embeddings/" in name or "classical" in name]


def test_a_bad_config_stops_before_any_job(project):
    run = project.run("--cores", "1", override="links: {fold: 3}")
    assert run.returncode == 1
    assert "Did you mean 'folds'?" in run.stderr
    assert "Traceback" not in run.stderr
    assert "Building DAG" not in run.stderr


def test_a_kill_and_a_full_disk_end_in_the_same_tables_on_one_core(project):
    expected = project.tables()
    for folder in f"work/karate/{CELL}/gf", "networks", "tables", "figures":
        shutil.rmtree(project.folder / "results" / "links" / folder)
    command = project.command("links", "--cores", "1")
    options = {"cwd": project.folder, "env": project.env, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, start_new_session=True, **options) as run:
        next(line for line in run.stderr if "rule score:" in line)
        os.killpg(run.pid, signal.SIGKILL)
    assert "--unlock" in project.run("links", "--cores", "1").stderr
    project.run("--unlock", check=True)

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (60_000, 60_000))

    full = project.run("links", "--cores", "1", preexec_fn=small_disk)
    assert full.returncode != 0
    assert "File too large" in full.stderr

    project.run("links", "--cores", "1", check=True)
    assert project.tables() == expected
