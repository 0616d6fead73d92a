"""The built book in a real browser. The `reader` fixture fails on any bad request or error."""

from functools import cache
from urllib.parse import unquote, urldefrag

import pytest
from bs4 import BeautifulSoup

from api import public_names
from browser import PHONE
from chapters import PAGES, ROOT

pytestmark = pytest.mark.browser
HTML = ROOT / "_build/html"

FAULTS = """() => {
  const all = (selector) => [...document.querySelectorAll(`article ${selector}`)];
  const text = (element) => element.textContent.trim();
  const outside = (element) => element.getBoundingClientRect().right > innerWidth + 1;
  const boxed = (element) => {
    for (let box = element.parentElement; box.tagName !== "ARTICLE"; box = box.parentElement)
      if (getComputedStyle(box).overflowX !== "visible") return true;
  };
  const prose = document.querySelector("article").cloneNode(true);
  prose.querySelectorAll("pre, code, script, .math, .cell_output .output").forEach(e => e.remove());
  const faults = {
    "undrawn maths": all(".math").filter(e => !e.querySelector("mjx-container")).map(text),
    "bad maths": all(":is(mjx-merror, mjx-mtext[style*=red])").map(e => e.outerHTML),
    "empty glue": all(".pasted-text").filter(e => !text(e)).map(e => text(e.parentElement)),
    "raw markup": prose.textContent.match(/\\{[a-z]+:[a-z]+\\}|```|\\$\\$/g) ?? [],
    "no alt text": all("img").filter(e => !e.alt || e.alt.includes("_images")).map(e => e.src),
    "too wide": all("*").filter(e => outside(e) && !boxed(e)).map(e => e.outerHTML.slice(0, 80)),
    "sideways scroll": document.documentElement.scrollWidth > innerWidth ? ["page"] : [],
  };
  return Object.fromEntries(Object.entries(faults).filter(([, found]) => found.length));
}"""


@cache
def anchors(path):
    page = BeautifulSoup(path.read_bytes(), "html.parser")
    return {tag["id"] for tag in page.find_all(id=True)}


def broken_links(page, address, folder):
    links = page.evaluate("[...document.links].map(link => link.href)")
    broken = []
    for link in {link.removeprefix(address) for link in links if link.startswith(address)}:
        path, anchor = map(unquote, urldefrag(link))
        if not (folder / path).is_file() or (anchor and anchor not in anchors(folder / path)):
            broken.append(link)
    return sorted(broken)


@pytest.mark.parametrize("name", PAGES)
def test_page_on_a_phone(reader, name):
    page = reader.open(name, width=PHONE, unfold=True)
    assert page.evaluate(FAULTS) == {}
    assert broken_links(page, reader.address, HTML) == []


def test_front_door_leads_to_the_introduction():
    assert f"url={PAGES[0]}.html" in (HTML / "index.html").read_text(encoding="utf-8")


def test_search_finds_a_chapter(reader):
    page = reader.open("search")
    page.goto(f"{reader.address}search.html?q=senate")
    page.wait_for_selector("#search-results a[href*='roll-calls']")


def test_api_page_has_every_public_name():
    assert set(public_names()) <= anchors(HTML / "book/reference/api.html")


def test_the_checks_can_fail(reader):
    page = reader.open("book/reference/glossary", width=PHONE)
    page.evaluate(
        """async (html) => {
          document.querySelector("article").insertAdjacentHTML("beforeend", html);
          await MathJax.typesetPromise();
        }""",
        r"""<span class="math">\(\nosuchmacro\)</span> <span class="math">x</span>
        <span class="pasted-text"></span> {glue:text} <img src="missing.png">
        <p style="width: 900px"><a href="#nowhere">a</a> <a href="nothing.html">b</a></p>""",
    )
    assert len(page.evaluate(FAULTS)) == 7
    assert broken_links(page, reader.address, HTML) == [
        "book/reference/glossary.html#nowhere",
        "book/reference/nothing.html",
    ]
    page.wait_for_function("document.querySelector('img[src=\"missing.png\"]').complete")
    assert f"not found: {reader.address}book/reference/missing.png" in reader.problems
    reader.problems.clear()
