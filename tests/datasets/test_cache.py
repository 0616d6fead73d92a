import threading
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import numpy as np
import pandas as pd
import pytest

from yeanay import RollCalls
from yeanay.datasets.cache import atomic_write, cached
from yeanay.datasets.catalog import CATALOG

TABLE = pd.DataFrame({"words": [("a", "b"), ()], "n": pd.array([1, None])}, ["x", "y"])


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("YEANAY_CACHE", str(tmp_path))
    return tmp_path / "tables"


def test_votes_come_back_whole():
    rollcalls = pd.DataFrame({"date": ["2013-04-29", None, None], "subjects": [["Tax"], [], None]})
    rc = RollCalls.from_codes([[0, 1, 2], [3, 4, 5]], TABLE, rollcalls, name="Città")
    cached("toy", [], 1, lambda: rc)
    found = cached("toy", [], 1, Mock(side_effect=AssertionError))
    assert found.name == "Città"
    for part in ("casts", "members", "rollcalls"):
        pd.testing.assert_frame_equal(getattr(found, part), getattr(rc, part))


def test_a_new_version_or_digest_builds_again(monkeypatch):
    build = Mock(return_value=TABLE)
    for version in (1, 1, 2, 2):
        pd.testing.assert_frame_equal(cached("toy", ["nominate"], version, build), TABLE)
    assert build.call_count == 2
    monkeypatch.setitem(CATALOG, "nominate", CATALOG["nominate"]._replace(digest="0"))
    cached("toy", ["nominate"], 2, build)
    assert build.call_count == 3


def test_no_cut_or_flipped_byte_gives_wrong_data(folder):
    cached("toy", [], 1, lambda: TABLE)
    [path] = folder.glob("*.zip")
    whole = path.read_bytes()
    for at in [0, *np.random.default_rng(0).integers(len(whole), size=15), len(whole) - 30]:
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :]):
            path.write_bytes(damaged)
            pd.testing.assert_frame_equal(cached("toy", [], 1, lambda: TABLE), TABLE)


def test_a_failed_build_is_reported_and_stores_nothing(folder):
    with pytest.raises(ValueError, match="bad source"):
        cached("toy", [], 1, Mock(side_effect=ValueError("bad source")))
    assert {path.suffix for path in folder.iterdir()} <= {".lock"}


def test_callers_at_once_build_once():
    start, build = threading.Barrier(4), Mock(return_value=TABLE)

    def load(_):
        start.wait(30)
        return cached("toy", [], 1, build)

    with ThreadPoolExecutor(4) as pool:
        assert all(table.equals(TABLE) for table in pool.map(load, range(4)))
    assert build.call_count == 1


def test_a_cache_that_cannot_be_written_names_the_remedy(folder):
    folder.write_text("a file, where a folder should be")
    with pytest.raises(OSError, match="Set YEANAY_CACHE"):
        cached("toy", [], 1, lambda: TABLE)


def test_a_failed_write_keeps_the_old_file(tmp_path):
    path = tmp_path / "file"
    path.write_text("old")
    with pytest.raises(RuntimeError), atomic_write(path) as partial:
        partial.write_text("half")
        raise RuntimeError
    assert [(x.name, x.read_text()) for x in tmp_path.iterdir()] == [("file", "old")]
