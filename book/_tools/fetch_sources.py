"""Download the book's sources that are not here yet, so that no chapter stores a progress bar."""

import os
from pathlib import Path

from yeanay.datasets.cache import cache_folder
from yeanay.datasets.catalog import CATALOG
from yeanay.datasets.sources import read_source

if __name__ == "__main__":
    folders = [cache_folder() / "sources", os.environ.get("YEANAY_SOURCES")]
    for name, source in CATALOG.items():
        here = any(Path(f, f"{name}.tar.xz").expanduser().exists() for f in folders if f)
        # A source known only by its git blob is one that the stored runs never read.
        if not (here or source.digest.startswith("blob:")):
            read_source(name)
