"""numba's disk cache, made safe for cluster nodes that share it and for read-only installs."""

import hashlib
import inspect
import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from numba.core import caching

from pulink.digest import code_digest


class _TemporaryLocator(caching.UserWideCacheLocator):
    """The last resort, as in a container whose install and home are both read-only."""

    def get_cache_path(self) -> str:
        folder = Path(tempfile.gettempdir(), f"pulink-kernels-{os.getuid()}")
        folder.mkdir(0o700, exist_ok=True)
        status = folder.lstat()
        if status.st_uid != os.getuid() or status.st_mode & 0o022:  # the cache holds code
            raise PermissionError(f"others can write to {folder}")
        return str(folder / self.get_suitable_cache_subpath(self._py_file))


class _Located(caching.CompileResultCacheImpl):
    _locator_classes = [*caching.CacheImpl._locator_classes, _TemporaryLocator]  # noqa: RUF012


class _Files:
    """An index for each key, which is a processor and a signature.

    numba keeps one index for all keys, and numbers their files as they come. Two processes can
    take the same number, and then one key leads to the machine code of the other.
    """

    def __init__(self, folder: str, name: str, stamp: str) -> None:
        self._folder, self._name, self._stamp = folder, name, stamp

    def load(self, key: tuple) -> Any:
        return self._index(key).load(key)

    def save(self, key: tuple, data: Any) -> None:
        self._index(key).save(key, data)

    def _index(self, key: tuple) -> caching.IndexDataCacheFile:
        name = f"{self._name}.{hashlib.sha256(repr(key).encode()).hexdigest()[:16]}"
        return caching.IndexDataCacheFile(self._folder, name, self._stamp)


class KernelCache(caching.FunctionCache):
    """Raises RuntimeError if there is no folder to write to."""

    _impl_class = _Located

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        # numba watches only the kernel's own file, and would miss an edit to one that it calls.
        stamp = code_digest(Path(inspect.getfile(function)))
        self._cache_file = _Files(self.cache_path, self._impl.filename_base, stamp)

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(OSError):  # a full quota costs the next run time, and this one nothing
            super().save_overload(sig, data)
