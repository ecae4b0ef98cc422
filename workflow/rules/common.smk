import os
import re
import shlex
import sys
from contextlib import contextmanager
from functools import cache

import yaml
from snakemake.utils import update_config

from pulink.config.settings import load_settings
from pulink.config.user_files import refuse_outputs_as_inputs
from pulink.digest import PACKAGE, code_digest, file_digest
from pulink.errors import InputError
from pulink.fetch import check_downloads, check_mirror, read_sources

ENV = ROOT / "envs" / "pulink.yaml"
SOURCES = read_sources(ROOT / "resources" / "sources.tsv")
DOWNLOADS = Path("resources/downloads")
PAGE_FILES = list(PACKAGE.glob("reporting/page/*.*"))  # the frame of a ranking's report
os.environ.update(PULINK_PACKAGE=str(PACKAGE))  # for envs/pulink.post-deploy.sh

# Snakemake puts the interpreter's path in shell commands unquoted. Its bare name needs no quotes.
if shlex.quote(sys.executable) != sys.executable:
    interpreter = Path(sys.executable)
    os.environ.update(PATH=os.pathsep.join([str(interpreter.parent), *os.get_exec_path()]))
    sys.executable = interpreter.name


def default_config():
    return yaml.safe_load((ROOT / "config" / "config.yaml").read_text(encoding="utf-8"))


# A `configfile:` line would be skipped when another workflow imports this one with its own config.
merged = default_config()
update_config(merged, config)
config.update(merged)


@contextmanager
def refusing():
    """Stop before any job on a user's mistake, with no traceback."""
    try:
        yield
    except InputError as error:
        sys.exit(f"Error: {error}")


with refusing():
    settings = load_settings(config, SOURCES)
    if workflow.is_main_process:  # a cluster job reads this file again, and should start quickly
        from pulink.papers.links.checks import check_components

        check_mirror(settings.mirror)
        check_components(settings.links)
        check_downloads(DOWNLOADS, SOURCES.values())


def protect_inputs():
    """Refuse a user's file that a rule would write. Call this after the last rule."""
    with refusing():
        refuse_outputs_as_inputs(
            settings.model_dump(mode="json"),
            Path("results"),
            lambda path: any(rule.is_producer(path) for rule in workflow.rules),
        )


def code(script, *files):
    """A param that changes with a script, the pulink code it imports, and any further files."""
    return code_digest(ROOT / "workflow" / "scripts" / f"{script}.py", *files)


def contents(*files):
    """A param that changes with these files' content: a replacement may have an older date."""
    return [checksum(file) for file in flatten([file for file in files if file])]


@cache
def checksum(file):
    listed = Path(file).parent == DOWNLOADS and SOURCES.get(Path(file).name)
    return listed.sha256 if listed else file_digest(file)


def downloaded(name):
    """Where the fetch rule puts a file of resources/sources.tsv."""
    return str(DOWNLOADS / name)


def data_file(entry):
    """The file, if any, that a network or a set of ratings in the config is read from."""
    return downloaded(entry.source) if entry.source else entry.path or []


def holds(entry, *names):
    """Whether a config entry's data is one of these files of resources/sources.tsv, or a copy."""
    return any(contents(data_file(entry)) == [SOURCES[name].sha256] for name in names)


def one_of(names):
    """A wildcard constraint."""
    return "|".join(map(re.escape, names))


def log_for(output):
    return output.replace("results/", "results/logs/", 1) + ".log"


def timing_for(output):
    return output.replace("results/", "results/timings/", 1) + ".tsv"


def in_report(path, caption, category):
    """Mark an output for `snakemake --report`."""
    labels = {"result": Path(path).stem}
    return report(path, caption=f"../report/{caption}.rst", category=category, labels=labels)


def tables_in(folder, names, caption, category):
    """A named output for each table, in all its formats."""
    return {
        name: [in_report(f"{stem}.csv", caption, category), f"{stem}.md", f"{stem}.tex"]
        for name in names
        for stem in [f"{folder}/tables/{name}"]
    }


def figure_in(folder, name, caption, category):
    stem = f"{folder}/figures/{name}"
    return [f"{stem}.pdf", in_report(f"{stem}.png", caption, category)]


def scaled(base, per_input_mb=0):
    """A resource that grows with the job's input, and doubles on each retry."""

    def amount(wildcards, input, attempt):
        size_mb = sum(map(os.path.getsize, input)) / 2**20
        return int((base + per_input_mb * size_mb) * 2 ** (attempt - 1))

    return amount
