"""What the workflow makes, what it reruns, and how it recovers."""

import os
import resource
import shutil
import signal
import subprocess
from contextlib import contextmanager

import pandas as pd

SUMMARIES = {
    "networks/karate/metrics.csv",
    "metrics.csv",
    "comparison.csv",
    "findings.txt",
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
    table1 = pd.read_csv(links / "comparison.csv").query("table == 1")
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
