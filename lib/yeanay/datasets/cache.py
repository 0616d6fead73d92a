"""The user's cache, which several processes may share."""

import contextlib
import hashlib
import os
import uuid
import zipfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TypeVar, cast

import pandas as pd
from filelock import FileLock
from platformdirs import user_cache_path

from ..rollcalls import RollCalls
from . import storage
from .catalog import CATALOG

Parsed = TypeVar("Parsed", RollCalls, pd.DataFrame)


def cache_folder() -> Path:
    """The folder YEANAY_CACHE, or else this platform's usual place for caches."""
    return Path(os.environ.get("YEANAY_CACHE") or user_cache_path("yeanay")).expanduser()


@contextlib.contextmanager
def lock(path: Path) -> Iterator[None]:
    """Wait until no other process is making this file. A lock ends with its process."""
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
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"{path.name}.{uuid.uuid4().hex}.partial")
    try:
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def cached(name: str, sources: Iterable[str], version: int, build: Callable[[], Parsed]) -> Parsed:
    """What ``build`` returns, kept until a source's digest or the reader's version changes."""
    key = repr((version, [CATALOG[source].digest for source in sources]))
    path = cache_folder() / "tables" / f"{name}-{hashlib.sha256(key.encode()).hexdigest()[:16]}.zip"
    if (found := _intact(path)) is None:
        with lock(path):
            if (found := _intact(path)) is None:
                with atomic_write(path) as partial:
                    storage.save(build(), partial)
                found = storage.load(path)  # so that the first load equals every later one
    return cast(Parsed, found)


def _intact(path: Path) -> RollCalls | pd.DataFrame | None:
    # A damaged zip fails in many ways, by where the damage lies.
    with contextlib.suppress(
        zipfile.BadZipFile, OSError, EOFError, LookupError, ValueError, RuntimeError
    ):
        return storage.load(path)
    return None
