"""A folder of results, in which pulink replaces only what it wrote and nobody has changed."""

import hashlib
import json
from collections.abc import Callable, Collection, Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from pulink.archive import check_destination
from pulink.digest import file_digest
from pulink.errors import InputError
from pulink.files import atomic, remove_scratch

SUMMARY = "summary.json"


@dataclass(frozen=True)
class ResultFolder:
    """Each run leaves its files' checksums in summary.json, by which the next run knows them.

    Attributes:
        names: The files that this run writes, besides summary.json.
        inputs: The files that this run reads.
        unwanted: Files that the command writes only on request, and not this time. An earlier
            run's are removed, since they would contradict the new results.
        model: Where this run saves its model, if it does. That may be outside the folder.
    """

    path: Path
    names: Collection[str]
    inputs: Collection[Path] = ()
    unwanted: Collection[str] = ()
    model: Path | None = None

    def check(self) -> None:
        """Call this before the work, to fail early if the results could not be written."""
        ours = self._replaceable()
        for name in (*self.names, SUMMARY):
            path = self.path / name
            check_target(path, self.inputs)
            if path.exists() and name not in ours:
                raise InputError(
                    f"{path} was not written by this command, or has been changed since, so it "
                    "is not replaced; move it, or choose another folder for the results"
                )
        if self.model:
            self._check_model(self.model)

    def write(
        self,
        summary: Mapping[str, Any],
        files: Mapping[str, str | bytes],
        save: Callable[[Path], None] | None = None,
    ) -> None:
        """Write summary.json, a file for each of `names`, and the `model` by calling `save`.

        Nothing is replaced until all are on disk. Then the old files go, their summary last, and
        the new ones come, their summary first. Wherever that is cut short, the folder holds files
        of one run only, with the summary that vouches for them.
        """
        contents = {name: _encoded(files[name]) for name in self.names}
        sums = {name: hashlib.sha256(data).hexdigest() for name, data in contents.items()}
        contents[SUMMARY] = _sealed({**summary, "files": sums})
        for name in (*contents, *self.unwanted):
            remove_scratch(self.path / name)
        with ExitStack() as stack:  # which renames in reverse order
            if self.model and save:
                remove_scratch(self.model)
                save(stack.enter_context(atomic(self.model)))
            for name, data in contents.items():
                stack.enter_context(atomic(self.path / name)).write_bytes(data)
            self.check()  # again, since the work may have taken minutes
            for name in sorted(self._replaceable(), key=SUMMARY.__eq__):
                if not _is_among(self.path / name, self.inputs):
                    (self.path / name).unlink()

    def _check_model(self, model: Path) -> None:
        results = [self.path.resolve() / name for name in (*self.names, *self.unwanted, SUMMARY)]
        if any(result.is_relative_to(model.resolve()) for result in results):
            raise InputError(f"the results go to {model}; save the model under another name")
        check_target(model, self.inputs)
        check_destination(model)

    def _replaceable(self) -> set[str]:
        """The files that an earlier run of the same command left, and that are as it left them."""
        with suppress(OSError, ValueError, KeyError, TypeError, AttributeError):  # not our summary
            summary = json.loads((self.path / SUMMARY).read_bytes())
            intact = json.loads(_sealed(summary)) == summary
            if intact and set(summary["files"]) <= {*self.names, *self.unwanted}:
                paths = [self.path / name for name in summary["files"]]
                sums = {path.name: file_digest(path) for path in paths if path.is_file()}
                return {SUMMARY, *dict(sums.items() & summary["files"].items())}
        return set()


def check_target(path: Path, inputs: Collection[Path]) -> None:
    """Refuse a path at which no file can be written, or where one of `inputs` lies."""
    if path.is_dir():
        raise InputError(f"{path} is a folder, and a file of that name has to be written")
    if path.exists() and _is_among(path, inputs):
        raise InputError(f"the results would replace the input {path}; write them elsewhere")
    nearest = next(folder for folder in path.absolute().parents if folder.exists())
    try:
        TemporaryFile(dir=nearest).close()
    except OSError as error:
        raise InputError(
            f"cannot write in {nearest} ({error.strerror}); choose another place for the results"
        ) from None


def _is_among(path: Path, files: Collection[Path]) -> bool:
    return any(file.exists() and path.samefile(file) for file in files)


def _encoded(content: str | bytes) -> bytes:
    return content.encode(errors="replace") if isinstance(content, str) else content


def _sealed(summary: Mapping[str, Any]) -> bytes:
    """The summary as JSON, ending with a checksum of all its other entries."""

    def as_json(entries: Mapping[str, Any]) -> bytes:
        return _encoded(json.dumps(entries, indent=2, ensure_ascii=False, allow_nan=False) + "\n")

    entries = {key: value for key, value in summary.items() if key != "checksum"}
    return as_json({**entries, "checksum": hashlib.sha256(as_json(entries)).hexdigest()})
