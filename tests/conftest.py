from pathlib import Path

import matplotlib
import matplotlib.pyplot as plt
import pytest

ROOT = Path(__file__).resolve().parents[1]
matplotlib.use("Agg")


@pytest.fixture(autouse=True)
def no_sources(request, monkeypatch, tmp_path_factory):
    """Unless it is marked real_data, a test has no sources, no remote git and an empty cache."""
    if not request.node.get_closest_marker("real_data"):
        monkeypatch.delenv("YEANAY_SOURCES", raising=False)
        monkeypatch.setenv("YEANAY_CACHE", str(tmp_path_factory.mktemp("cache")))
        monkeypatch.setenv("GIT_ALLOW_PROTOCOL", "file")


@pytest.fixture(autouse=True)
def fresh_figures():
    with matplotlib.rc_context():
        yield
    plt.close("all")


@pytest.fixture(scope="module")
def _browser():
    from browser import reading

    with reading(ROOT / "_build/html") as reader:
        yield reader


@pytest.fixture
def reader(_browser):
    """Opens pages of the built book in Chromium: ``reader.open("book/intro", width=390)``.

    That gives a Playwright page. The test fails if a page asks for anything outside the book, or
    logs an error. Mark the test ``browser``.
    """
    _browser.problems.clear()
    yield _browser
    problems = list(_browser.problems)
    for context in _browser.browser.contexts:
        context.close()
    assert problems == []


def _forbid_skip(report):
    if report.skipped and not hasattr(report, "wasxfail") and (ROOT.parent / "shared").is_dir():
        report.outcome = "failed"
        report.longrepr = f"../shared is here, so this may not skip: {report.longrepr[2]}"


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport(item):
    report = yield
    if item.get_closest_marker("real_data"):
        _forbid_skip(report)
    return report


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    report = yield
    if collector.path.is_relative_to(ROOT / "tests/replication"):
        _forbid_skip(report)
    return report
