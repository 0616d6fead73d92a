"""Download the book's sources that are not here yet, so that no chapter stores a progress bar."""

import os
from pathlib import Path

from yeanay.datasets.cache import cache_folder
from yeanay.datasets.catalog import CATALOG, CONGRESSES, VOTE_CONGRESSES
from yeanay.datasets.sources import read_source

# Sources that no stored run reads. Tests that need one download it themselves.
UNREAD = {
    *(f"votes-{number}" for number in VOTE_CONGRESSES if number not in CONGRESSES),
    *("senato-17-votes", "swiss-50", "supreme-court", "un", "un-scores"),
}

if __name__ == "__main__":
    folders = [cache_folder() / "sources", os.environ.get("YEANAY_SOURCES")]
    for name in CATALOG:
        here = any(Path(f, f"{name}.tar.xz").expanduser().exists() for f in folders if f)
        if not (here or name in UNREAD):
            read_source(name)
