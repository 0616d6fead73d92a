"""The built book in a real browser. The `reader` fixture fails on any bad request or error."""

import json
import re
from functools import cache
from urllib.parse import unquote, urldefrag, urlencode

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from api import public_names
from browser import DESKTOP, PHONE, settle
from chapters import CHAPTERS, FINDINGS, PAGES, ROOT

pytestmark = pytest.mark.browser
HTML = ROOT / "_build/html"
SCRIPT = "text/javascript; charset=utf-8"
SEARCH_DONE = "#search-results .search-summary:not(:empty)"
VIEWS = {"phone": {"width": PHONE}, "desk-dark": {"width": DESKTOP, "dark": True}}

FAULTS = r"""() => {
  const all = (selector) => [...document.querySelectorAll(`article ${selector}`)];
  const text = (element) => element.textContent.trim().replace(/\s+/g, " ");
  const brief = (element) => `${element.localName}.${element.className}: ${text(element)}`;
  const screen = document.documentElement.clientWidth;
  const edges = (element) => element.getBoundingClientRect();
  const outside = (element) => edges(element).right > screen + 1;
  const clips = (element) => getComputedStyle(element).overflowX !== "visible";
  const boxed = (element) => {
    for (let box = element.parentElement; box.tagName !== "ARTICLE"; box = box.parentElement)
      if (clips(box)) return true;
  };
  // A box one pixel wide holds text for screen readers.
  const cut = all(":not(input, select, mjx-assistive-mml *)")
    .filter(e => e.clientWidth > 1 && e.scrollWidth > e.clientWidth + 1 && clips(e));
  const signed = (box) => {
    const sign = getComputedStyle(box.parentElement, "::after");
    return sign.content !== "none" && sign.backgroundImage !== "none";
  };
  // An empty inline block sits on the baseline. We put one beside a formula and one inside it.
  const offTheLine = (formula) => {
    const marks = [formula, formula.querySelector("mjx-container")].map((element) => {
      const mark = document.createElement("span");
      mark.style.display = "inline-block";
      element.before(mark);
      return mark;
    });
    const gap = Math.abs(edges(marks[0]).bottom - edges(marks[1]).bottom);
    marks.forEach(mark => mark.remove());
    return gap > 1 && gap < parseFloat(getComputedStyle(formula).lineHeight) - 1;
  };
  const inline = all("span.math:has(mjx-container)");
  const without = (selector) => {
    const copy = document.querySelector("article").cloneNode(true);
    copy.querySelectorAll(selector).forEach(e => e.remove());
    copy.querySelectorAll("td, th").forEach(cell => cell.append(" "));
    return text(copy);
  };
  const prose = without("pre, code, script, .math, .cell_output .output");
  const results = without(".cell_input, .doctest, code, script, style, .math");
  const faults = {
    "undrawn maths": all(".math").filter(e => !e.querySelector("mjx-container")).map(text),
    "bad maths": all(":is(mjx-merror, mjx-mtext[style*=red])").map(e => e.outerHTML),
    "formula with a scrollbar": inline.filter(e => e.offsetHeight > e.clientHeight && clips(e))
      .map(text),
    "formula off the line": inline.filter(offTheLine).map(text),
    "equation that does not break": cut.filter(e => e.closest("div.math")).map(text),
    "empty glue": all(".pasted-text").filter(e => !text(e)).map(e => text(e.parentElement)),
    "raw markup": prose.match(/\{[a-z]+:[a-z]+\}|```|\$\$/g) ?? [],
    "negative zero": results.match(/.{0,30}(?<![\w.%])[-−]0(\.0+)?(?![.,]?\d)/g) ?? [],
    "cell cut short": [
      ...all(":is(td, th)").map(text).filter(cell => /(\.\.\.|…)\]?$/.test(cell)),
      ...all(".cell_output pre").flatMap(e => e.textContent.match(/.*(\.\.\.|…)(  |$)/gm) ?? []),
    ],
    "no alt text": all("img[src]").filter(e => !e.alt || e.alt.includes("_images")).map(e => e.src),
    "too wide": all("*").filter(e => outside(e) && !boxed(e)).map(brief),
    "clipped with no sign": cut.filter(e => !signed(e)).map(brief),
    "verdict off screen": all(".verdict-label")
      .filter(e => outside(e) || edges(e).left < 0 || !edges(e).width).map(text),
    "clipped claim": cut.filter(e => e.closest(VERDICTS) || e.querySelector(VERDICTS)).map(brief),
    "sideways scroll": document.documentElement.scrollWidth > screen ? ["page"] : [],
  };
  return Object.fromEntries(
    Object.entries(faults)
      .filter(([, found]) => found.length)
      .map(([kind, found]) => [kind, found.map(fault => fault.slice(0, 100))]),
  );
}""".replace("VERDICTS", '".claim, .scorecard"')

# Whether the address points at a claim's box, which starts in view and below the sticky header.
LANDED = """() => {
  const box = document.querySelector(".claim:target")?.getBoundingClientRect();
  const header = document.querySelector(".bd-header-article").getBoundingClientRect();
  const atEnd = scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
  const lowest = atEnd ? innerHeight - 100 : header.bottom + 100;
  return box !== undefined && box.top >= header.bottom && box.top <= lowest;
}"""

# As on a slow phone: the maths is drawn after the page has loaded, and the browser does not make
# up for what moves.
LATE_MATHS = """MathJax.startup = {
  async pageReady() {
    document.documentElement.style.overflowAnchor = document.body.style.overflowAnchor = "none";
    while (document.readyState !== "complete") await new Promise(requestAnimationFrame);
    for (const frame of [1, 2]) await new Promise(requestAnimationFrame);
    return MathJax.startup.defaultPageReady();
  },
};"""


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


def having(text):
    """The chapters whose source has this text."""
    scripts = (script for script in CHAPTERS if text in script.read_text(encoding="utf-8"))
    return [script.relative_to(ROOT).with_suffix("").as_posix() for script in scripts]


def search(reader, query):
    """The address and the snippet of each page or section that a query finds."""
    page = reader.open("search")
    page.goto(f"{reader.address}search.html?{urlencode({'q': query})}")
    page.wait_for_selector(SEARCH_DONE)
    # An entry of the API has a description in place of a snippet.
    expect(page.locator("#search-results li:not(:has(> span, > p))")).to_have_count(0)
    return {
        result.locator("a").get_attribute("href"): result.locator("p").text_content()
        for result in page.locator("#search-results li:has(> p)").all()
    }


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("name", PAGES)
def test_page(reader, name, view):
    page = reader.open(name, unfold=True, **VIEWS[view])
    assert page.evaluate(FAULTS) == {}
    assert broken_links(page, reader.address, HTML) == []


def test_scroll_signs_follow_the_scrolling_and_the_window(reader):
    page = reader.open("book/reference/api", width=PHONE)
    box = page.locator(".more-right > pre").first.element_handle()
    signs = "box => [...box.parentElement.classList].filter(name => name.startsWith('more'))"
    box.evaluate("box => box.scrollTo(box.scrollWidth, 0)")
    settle(page)
    assert box.evaluate(signs) == ["more-left"]
    page.set_viewport_size({"width": DESKTOP, "height": 900})
    settle(page)
    assert box.evaluate(signs) == []


@pytest.mark.parametrize("name", having('"figure"'))
def test_each_figure_opens_at_full_size_on_a_phone(reader, name):
    page = reader.open(name, width=PHONE, unfold=True)
    figures, opened = page.locator("article img:not(dialog img)"), page.locator("dialog[open] img")
    assert figures.count()
    for figure in figures.all():
        figure.click()
        expect(opened).to_have_attribute("src", figure.evaluate("image => image.src"))
        settle(page)
        assert opened.bounding_box()["width"] == figure.evaluate("image => image.naturalWidth")
        assert "clipped with no sign" not in page.evaluate(FAULTS)
        page.get_by_role("button", name="Close", exact=True).click()
        expect(opened).to_have_count(0)
    # The focus is back on the last figure.
    page.keyboard.press("Enter")
    expect(opened).to_be_visible()
    page.keyboard.press("Escape")
    expect(opened).to_have_count(0)


@pytest.mark.parametrize("name", having("{solution-start}"))
def test_all_of_a_bar_opens_its_own_solution(reader, name):
    page = reader.open(name, width=PHONE)
    solutions = page.locator(".solution")
    which_are_open = "all => all.flatMap((e, n) => e.matches('.toggle-hidden') ? [] : [n])"
    assert solutions.count()
    for number, solution in enumerate(solutions.all()):
        bar = solution.locator("> .admonition-title")
        size = bar.bounding_box()
        # Each click opens or shuts. The middle is first, since a stray click repeats the last one.
        for clicks, share in enumerate((0.5, 0.05, 0.2, 0.93), 1):
            bar.click(position={"x": share * size["width"], "y": size["height"] / 2})
            assert solutions.evaluate_all(which_are_open) == [number] * (clicks % 2)


@pytest.mark.parametrize("view", VIEWS)
def test_scorecard_links_land_on_their_claims(reader, view):
    page = reader.open("book/scorecard", **VIEWS[view])
    if view == "phone":
        mathjax = LATE_MATHS + (HTML / "_static/mathjax/tex-chtml.js").read_text(encoding="utf-8")
        page.route(
            "**/tex-chtml.js", lambda route: route.fulfill(body=mathjax, content_type=SCRIPT)
        )
    links = page.locator("article a[href*='#claim-']").evaluate_all("all => all.map(a => a.href)")
    claims = json.loads(FINDINGS.read_bytes())
    assert {urldefrag(link).fragment for link in links} == {f"claim-{c['key']}" for c in claims}
    assert page.locator(".verdict-label").count() >= len(claims)
    missed = []
    for link in dict.fromkeys(links):
        page.goto("about:blank")  # so that a second link to a chapter loads it afresh
        page.goto(link)
        settle(page)
        if not page.evaluate(LANDED):
            missed.append(link)
    assert missed == []


def test_front_door_leads_to_the_introduction():
    assert f"url={PAGES[0]}.html" in (HTML / "index.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("typed", "ours"),
    [
        ("cutpoint", "cut point"),
        ("cut-points", "cut points"),
        ("crossvalidation", "cross-validation"),
        ("heldout", "held-out"),
        ("rollcall", "roll call"),
        ("score card", "scorecard"),
        ("optimizer", "optimiser"),
        ("centered adjustment", "centred adjustment"),
        ("color", "colour"),
        ("labelled LDA", "labeled LDA"),
    ],
)
def test_search_knows_other_spellings(reader, typed, ours):
    found = search(reader, typed)
    assert set(search(reader, ours)) <= set(found)
    assert any(ours.lower() in snippet.lower() for snippet in found.values())


def test_search_does_not_invent_results(reader):
    assert search(reader, "cutpoint xylophone") == {}


@pytest.mark.parametrize("query", ["senate", "cut point", "fit_ideal_points", "import"])
def test_search_quotes_prose(reader, query):
    found = search(reader, query)
    assert found
    for link, snippet in found.items():
        page = BeautifulSoup((HTML / urldefrag(link).url).read_bytes(), "html.parser")
        for formula in page.select(".math, .headerlink"):
            formula.decompose()
        paragraphs = [set(re.findall(r"[a-z]{4,}", p.text)) for p in page.select("article p")]
        words = set(re.findall(r"[a-z]{4,}", re.sub(r"^[\w -]+: ", "", snippet)))
        assert words and any(words <= paragraph for paragraph in paragraphs), (link, snippet)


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
        <p>a <span class="math" style="display: inline-block; overflow: scroll">\(x\)</span></p>
        <div class="math">\[\frac{\hspace{60em}}{2}\]</div>
        <span class="pasted-text"></span> {glue:text} <img src="missing.png">
        <table><tr><td>1</td><td>−0.00</td><td>-0.001</td><td>219-0</td><td>To amend...</td></table>
        <div class="claim" style="overflow: hidden">
          <b class="verdict-label" style="margin-left: 900px">Close</b></div>
        <p style="width: 900px"><a href="#nowhere">a</a> <a href="nothing.html">b</a></p>""",
    )
    faults = page.evaluate(FAULTS)
    assert set(faults) == set(re.findall(r'(?m)^    "([a-z ]+)": ', FAULTS))
    assert len(faults["negative zero"]) == 1
    assert not page.evaluate(LANDED)
    assert broken_links(page, reader.address, HTML) == [
        "book/reference/glossary.html#nowhere",
        "book/reference/nothing.html",
    ]
    page.wait_for_function("document.querySelector('img[src=\"missing.png\"]').complete")
    assert f"not found: {reader.address}book/reference/missing.png" in reader.problems
    reader.problems.clear()
