import os
import subprocess
import sys
import tempfile

import numba
import pytest
from numba.core import caching

from pulink.digest import PACKAGE
from pulink.kernels import kernel


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.delenv("NUMBA_CACHE_LOCATOR_CLASSES", raising=False)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    numba.config.reload_config()
    yield tmp_path / "cache"
    monkeypatch.undo()
    numba.config.reload_config()


@pytest.fixture
def read_only(tmp_path, monkeypatch):
    """Only the folder for temporary files can be written to. Modes would not stop root."""

    def makedirs(path, make=os.makedirs, **options):
        if not path.startswith(tempfile.gettempdir()):
            raise OSError(30, "Read-only file system")
        make(path, **options)

    (folder := tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    monkeypatch.setattr(os, "makedirs", makedirs)
    return folder


def double(x):
    return 2 * x


def run(x):
    """The result, as a new process would get it, and whether the cache had the code."""
    compiled = kernel()(double)
    return compiled(x), bool(compiled.stats.cache_hits)


def test_an_edit_to_an_imported_module_is_noticed(tmp_path):
    (tmp_path / "pulink").mkdir()
    for name in ("__init__.py", "__init__.pyi", "digest.py", "kernels.py", "kernel_cache.py"):
        (tmp_path / "pulink" / name).write_bytes((PACKAGE / name).read_bytes())
    (tmp_path / "pulink" / "outer.py").write_text(
        "from pulink.inner import VALUE\n"
        "from pulink.kernels import kernel\n"
        "@kernel()\n"
        "def get(): return VALUE\n"
        "print(get(), len(get.stats.cache_hits))"
    )

    def run(value):
        (tmp_path / "pulink" / "inner.py").write_text(f"VALUE = {value}")
        command = [sys.executable, "-m", "pulink.outer"]
        return subprocess.check_output(command, cwd=tmp_path, text=True).split()

    assert [run(1), run(1), run(22)] == [["1", "0"], ["1", "1"], ["22", "0"]]


def test_processors_and_signatures_share_no_file(cache, monkeypatch):
    def files():
        return {path: path.read_bytes() for path in cache.rglob("*.nb?")}

    run(1)
    first = files()
    run(1.5)
    codegen = type(kernel()(double).targetctx.codegen())
    monkeypatch.setattr(codegen, "magic_tuple", lambda _: ("another", "processor", ""))
    assert [run(1), run(1)] == [(2, False), (2, True)]
    assert first.items() < files().items() and len(files()) == 3 * len(first)


def test_a_read_only_install_caches_in_a_private_temporary_folder(read_only):
    assert [run(1), run(1)] == [(2, False), (2, True)]
    (folder,) = read_only.iterdir()
    assert folder.stat().st_mode & 0o777 == 0o700
    folder.chmod(0o777)
    assert run(1) == (2, False)


def test_a_full_disk_does_not_stop_a_kernel(monkeypatch):
    def save(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(caching.IndexDataCacheFile, "save", save)
    assert run(1) == (2, False)
