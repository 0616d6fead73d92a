"""The user's cache, which several processes may share."""

import contextlib
import hashlib
import os
import uuid
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TypeVar, cast

import pandas as pd
from platformdirs import user_cache_path

from ..rollcalls import RollCalls
from . import storage
from .catalog import CATALOG

Content = TypeVar("Content")
Parsed = TypeVar("Parsed", RollCalls, pd.DataFrame)


def cache_folder() -> Path:
    """The folder YEANAY_CACHE, or else this platform's usual place for caches."""
    return Path(os.environ.get("YEANAY_CACHE") or user_cache_path("yeanay")).expanduser()


@contextlib.contextmanager
def lock(path: Path) -> Iterator[None]:
    """Wait until no other process is making this file. A lock ends with its process."""
    from filelock import FileLock  # slow to import, and a cached load takes no lock

    with contextlib.ExitStack() as stack:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            stack.enter_context(FileLock(f"{path}.lock"))
        except OSError as error:
            raise OSError(f"{error}. Set YEANAY_CACHE to a folder you can write in.") from error
        for leftover in path.parent.glob(f"{path.name}.*.partial"):  # from a killed process
            leftover.unlink()
        yield


@contextlib.contextmanager
def atomic_write(path: Path) -> Iterator[Path]:
    """Yield a path to write to, which becomes ``path`` only if the block ends well."""
    partial = path.with_name(f"{path.name}.{uuid.uuid4().hex}.partial")
    try:
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def keep(path: Path, read: Callable[[Path], Content], write: Callable[[Path], object]) -> Content:
    """Read a cached file. If it is missing or damaged, one process writes it and the rest wait."""
    # A damaged archive fails in many ways; a fault in read() itself shows on the last line.
    with contextlib.suppress(Exception):
        return read(path)
    with lock(path):
        with contextlib.suppress(Exception):
            return read(path)
        with atomic_write(path) as partial:
            write(partial)
        return read(path)


def cached(name: str, sources: Iterable[str], version: int, build: Callable[[], Parsed]) -> Parsed:
    """What ``build`` returns, kept until a source's digest or the reader's version changes."""
    key = repr((version, [CATALOG[source].digest for source in sources]))
    path = cache_folder() / "tables" / f"{name}-{hashlib.sha256(key.encode()).hexdigest()[:16]}.zip"
    return cast(Parsed, keep(path, storage.load, lambda partial: storage.save(build(), partial)))
