"""datasets.voteview and reading by URL, against a server on this machine."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pandas as pd
import pytest

import yeanay as yn
from yeanay.readers import files

FILES = {
    "/votes/S007_votes.csv": b"congress,chamber,rollnumber,icpsr,cast_code\n"
    b"7,Senate,1,1,1\n7,Senate,1,2,6\n",
    "/members/S007_members.csv": b"congress,chamber,icpsr,party_code\n"
    b"7,Senate,1,1\n7,Senate,2,13\n",
    "/rollcalls/S007_rollcalls.csv": b"congress,chamber,rollnumber,date\n7,Senate,1,1801-12-07\n",
}
VOTES, _, ROLLCALLS = FILES


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        if self.server.silent:
            return self.server.finished.wait(5)
        if self.path not in self.server.files:
            return self.send_error(404)
        self.send_response(200)
        self.send_header("Content-Length", len(self.server.files[self.path]) + self.server.cut)
        self.end_headers()
        self.wfile.write(self.server.files[self.path])

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("YEANAY_CACHE", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.asked, server.cut, server.silent = dict(FILES), [], 0, False
        server.finished, server.url = threading.Event(), f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.finished.set()
        server.shutdown()


def load(server, **options):
    return yn.datasets.voteview(7, "senate", site=server.url, **options)


def test_a_congress_is_downloaded_once(server):
    for rc in (load(server), load(server)):
        assert (rc.name, rc.votes[1].tolist()) == ("7th Senate", [1, -1])
        assert rc.members["party"].tolist() == ["Federalist", "Democratic-Republican"]
    assert server.asked == list(FILES)


def test_reading_by_url(server):
    rc = yn.read_voteview(*(server.url + path for path in FILES))
    assert rc.rollcalls["date"].dt.year.tolist() == [1801]
    assert server.asked == list(FILES)


def test_a_query_does_not_hide_the_kind_of_file(server):
    table = pd.DataFrame({"member": [1, 2], "rollcall": 1, "vote": ["yes", "no"]})
    server.files["/votes.parquet?raw=true"] = table.to_parquet()
    assert yn.read_votes(server.url + "/votes.parquet?raw=true").votes[1].tolist() == [1, -1]


def test_refresh_replaces_the_cache_only_if_it_succeeds(server):
    load(server)
    server.files[VOTES] += b"7,Senate,2,1,6\n"
    assert load(server, refresh=True).shape == (2, 2)
    server.files = {VOTES: FILES[VOTES]}
    with pytest.raises(ConnectionError, match=r"S007_members\.csv.*404"):
        load(server, refresh=True)
    assert load(server).shape == (2, 2)


@pytest.mark.parametrize("fault", ["cut", "silent", "web page"])
def test_a_failed_download_says_so_and_caches_nothing(server, fault, tmp_path, monkeypatch):
    if fault == "web page":
        server.files[ROLLCALLS] = b"<html>Please log in</html>"
    else:
        setattr(server, fault, True)
    if fault == "silent":
        monkeypatch.setattr(files, "TIMEOUT_SECONDS", 0.05)
    with pytest.raises((ValueError, ConnectionError), match=r"Cannot download|did not send"):
        load(server)
    assert not list(tmp_path.iterdir())


def test_offline_the_cache_serves_and_anything_else_fails_clearly(server):
    load(server)
    server.shutdown()
    server.server_close()
    assert load(server).n_votes == 2
    with pytest.raises(ConnectionError, match=r"H007_votes\.csv.*Check the address"):
        yn.datasets.voteview(7, "house", site=server.url)


def test_a_damaged_cache_is_downloaded_again(server, tmp_path):
    load(server)
    (archive,) = tmp_path.rglob("*.zip")
    archive.write_bytes(archive.read_bytes()[:100])
    assert load(server).n_votes == 2
    assert len(server.asked) == 6


@pytest.mark.parametrize("term", [(0, "house"), ("111th", "house"), (2009, "house"), (7, "lords")])
def test_a_wrong_term_is_refused_before_any_request(server, term):
    with pytest.raises(ValueError, match=r"congress must be|Unknown chamber"):
        yn.datasets.voteview(*term, site=server.url)
    assert not server.asked
