"""Checksummed downloads of the public data sets."""

import csv
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from pulink.digest import file_digest
from pulink.errors import InputError

RETRIES = 2
TIMEOUT = (5, 30)  # seconds to connect, and of silence afterwards


class Source(NamedTuple):
    file: str
    url: str
    sha256: str


def read_sources(path: Path) -> dict[str, Source]:
    with path.open(encoding="utf-8", newline="") as lines:
        rows = csv.DictReader(lines, delimiter="\t")
        return {row["file"]: Source(row["file"], row["url"], row["sha256"]) for row in rows}


def fetch(source: Source, folder: Path, mirror: str | None = None) -> None:
    """Put the source's file in `folder`, whole and checked, from its URL or from a mirror."""
    import pooch  # slow to import, and the Snakefile needs only the rest of this module

    location = f"{mirror.rstrip('/')}/{source.file}" if mirror else source.url
    remote = "://" in location
    store = pooch.create(
        folder,
        base_url="",
        registry={source.file: source.sha256},
        urls={source.file: location},
        retry_if_failed=RETRIES if remote else 0,
    )
    try:
        store.fetch(
            source.file, downloader=pooch.HTTPDownloader(timeout=TIMEOUT) if remote else _copy
        )
    except (OSError, ValueError) as error:
        raise InputError(
            f"could not fetch {source.file} from {location}\n"
            f"Cause: {error}\n"
            f"Run again, or get the file yourself, from {source.url} or elsewhere, and save it as "
            f"{(folder / source.file).absolute()}; its checksum is checked. For several, name "
            "their folder with `--config mirror=DIR_OR_URL`. The demo needs no download: "
            "`make demo` or `pulink run --demo --cores 2`."
        ) from error


def check_mirror(mirror: str | None) -> None:
    if mirror and "://" not in mirror and not Path(mirror).expanduser().is_dir():
        raise InputError(f"mirror: there is no folder {Path(mirror).expanduser().absolute()}")


def check_downloads(folder: Path, sources: Iterable[Source]) -> None:
    """Refuse files that changed after they were fetched."""
    for source in sources:
        path = folder / source.file
        if path.exists() and file_digest(path) != source.sha256:
            raise InputError(
                f"{path} fails its checksum. Delete it and run again to fetch it anew."
            )


def _copy(location: str, target: str, _store: object) -> None:
    shutil.copyfile(Path(location).expanduser(), target)
