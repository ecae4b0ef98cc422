import sys

from pulink.config.settings import load_settings
from pulink.digest import code_digest
from pulink.errors import InputError
from pulink.fetch import check_downloads, read_sources

ENV = ROOT / "envs" / "pulink.yaml"
SOURCES = read_sources(ROOT / "resources" / "sources.tsv")
DOWNLOADS = Path("resources/downloads")

try:
    settings = load_settings(config)
    check_downloads(DOWNLOADS, SOURCES.values())
except InputError as error:
    sys.exit(f"Error: {error}")


def code(script, *modules):
    """A param that changes with a script, the pulink code it imports, and any further modules."""
    return code_digest(ROOT / "workflow" / "scripts" / f"{script}.py", *modules)


def downloaded(name):
    """Where the fetch rule puts a file of resources/sources.tsv."""
    return str(DOWNLOADS / name)


def network_file(network):
    """The file, if any, that a network of the config is read from."""
    return downloaded(network.source) if network.source else network.path or []


def table_files(stem):
    return multiext(stem, ".csv", ".md", ".tex")


def figure_files(stem):
    return multiext(stem, ".pdf", ".png")


def scaled(base, per_input_mb=0):
    """A resource that grows with the job's input, and doubles on each retry."""

    def amount(wildcards, input, attempt):
        return int((base + per_input_mb * input.size_mb) * 2 ** (attempt - 1))

    return amount
