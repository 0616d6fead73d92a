"""Open a built book in Chromium, with no network."""

import os
import shutil
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from playwright.sync_api import sync_playwright

DESKTOP, PHONE = 1280, 390
_OPEN_FOLDS = """() => {
  document.querySelectorAll(".toggle-hidden .toggle-button").forEach(button => button.click());
  document.querySelectorAll("article details").forEach(details => { details.open = true });
}"""
_SETTLE = """async () => {
  await window.MathJax?.startup?.promise;
  await document.fonts.ready;
  await Promise.allSettled(document.getAnimations().map(animation => animation.finished));
  // Scripts hear of a new size in one frame, and answer in the next.
  for (const frame of [1, 2]) await new Promise(requestAnimationFrame);
}"""


def settle(page):
    """Wait until a page has drawn its maths and stopped moving."""
    page.wait_for_load_state()
    page.evaluate(_SETTLE)


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class Reader:
    """Opens the pages of one book, and lists in ``problems`` whatever goes wrong on them."""

    def __init__(self, browser, address):
        self.browser, self.address, self.problems = browser, address, []

    def open(self, name, *, width=DESKTOP, dark=False, unfold=False):
        """A Playwright page showing ``name``, such as "book/intro", with its maths drawn.

        ``unfold`` opens its solutions and its folded code.
        """
        page = self.browser.new_page(
            viewport={"width": width, "height": 900}, color_scheme="dark" if dark else "light"
        )
        note = self.problems.append
        page.route(lambda url: not url.startswith(self.address), lambda route: route.abort())
        page.on("requestfailed", lambda request: note(f"failed request: {request.url}"))
        page.on("response", lambda reply: reply.status < 400 or note(f"not found: {reply.url}"))
        page.on("console", lambda line: line.type != "error" or note(f"console: {line.text}"))
        page.on("pageerror", lambda error: note(f"script error: {error}"))
        page.goto(f"{self.address}{name}.html")
        settle(page)
        if unfold:
            page.evaluate(_OPEN_FOLDS)
            settle(page)
        return page


@contextmanager
def reading(folder):
    """Serve a folder of HTML on this machine, and yield a `Reader` of it."""
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        raise FileNotFoundError("Install Chromium, or set CHROMIUM to the path of a Chrome.")
    handler = partial(_QuietHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, sync_playwright() as playwright:
        Thread(target=server.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(
            executable_path=program,
            args=["--disable-gpu"],
            ignore_default_args=["--hide-scrollbars"],  # readers on Windows and Linux see them
        )
        try:
            yield Reader(browser, f"http://127.0.0.1:{server.server_port}/")
        finally:
            browser.close()
            server.shutdown()
