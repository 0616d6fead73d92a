"""What the explorers embed, and how they answer in Chromium, alone and in the book."""

import json
import re
import time

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

import yeanay as yn
from browser import PHONE, reading
from chapters import ROOT

MARKUP = "</script><script>window.ran = 1</script><img src=x> $1 <!--"
NAMES = {"Chafee": "Niccolò D'Ambrosio-Größ", "Coburn": MARKUP}


@pytest.fixture(scope="module")
def rc():
    rc = yn.datasets.senate_109()
    members = rc.members.assign(history=rc.members["party"])
    for old, new in NAMES.items():
        members.loc[rc.member_id(old), "name"] = new
    members.loc[rc.member_id("Jeffords"), "history"] = f"R (1989-01) → {MARKUP}"
    members.loc[rc.member_id("Jeffords"), "party"] = None
    return rc.replace(members=members)


@pytest.fixture(scope="module")
def fit(rc):
    issues = pd.Series(np.arange(rc.shape[1]) // 58, rc.rollcalls.index).map("Period {}".format)
    issues.iloc[:3] = MARKUP
    return yn.fit_ideal_points(rc, pd.get_dummies(issues, dtype=float))


@pytest.fixture(scope="module")
def dna(rc):
    return yn.fit_dna(rc)


def embedded(explorer):
    return json.loads(re.search('class="estimates">(.*?)</script>', explorer._repr_html_())[1])


def test_issues_embeds_the_estimates_and_no_votes(fit):
    data = embedded(yn.plots.explore_issues(fit, ["Period 3", MARKUP], member="Obama"))
    own = fit.adjustment_intervals.loc[fit.rc.member_id("Obama")].loc[["Period 3", MARKUP]]
    assert data["names"][data["first"]] == "Barack Obama"
    assert data["z"][data["first"]][:2] == pytest.approx(1000 * own["adjustment"], abs=0.5)
    assert data["margin"][data["first"]][:2] == pytest.approx(1960 * own["sd"], abs=0.6)
    assert data["support"][:2] == fit.issue_support[own.index].round(1).tolist()
    assert max(np.size(value) for value in data.values()) == 13 * 101


def test_dna_embeds_affinities_in_the_order_of_the_corners(dna):
    data = embedded(yn.plots.explore_dna(dna, member="Snowe"))
    own = dna.affinity.loc[dna.data.member_id("Snowe"), [name for name, _ in data["corners"]]]
    assert data["affinity"][data["first"]] == pytest.approx(1000 * own, abs=0.5)


def test_output_is_the_same_each_time_and_its_text_is_short(fit):
    first, second = (yn.plots.explore_issues(fit) for _ in range(2))
    assert first._repr_html_() == second._repr_html_()
    assert repr(first) == "<Explorer: 101 members on 13 issues>"
    assert first._repr_html_().count("</script>") == 2
    assert "<!--" not in first._repr_html_()


def test_a_member_without_votes_is_left_out(rc, fit):
    codes = rc.codes.copy()
    codes[0] = yn.Cast.ABSENT
    fit = yn.fit_ideal_points(rc.replace(codes=codes), fit.issues)
    assert len(embedded(yn.plots.explore_issues(fit))["names"]) == 100
    with pytest.raises(ValueError, match="no estimate"):
        yn.plots.explore_issues(fit, member=rc.members.index[0])


def test_bad_input_is_refused(rc, fit):
    with pytest.raises(ValueError, match="pass issues"):
        yn.plots.explore_issues(yn.fit_ideal_points(rc))
    for issues in ("Health", []):
        with pytest.raises(ValueError, match=r"must be some of .*Period 1"):
            yn.plots.explore_issues(fit, issues)
    with pytest.raises(ValueError, match="finite"):
        yn.plots.explore_curve(polarity=np.nan)


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def find(explorer, words):
    field = explorer.get_by_label("Find a member")
    field.press_sequentially(words)
    field.press("Enter")


def use_curve(page, curve):
    polarity, popularity = (curve.get_by_role("slider").nth(n) for n in (0, 1))
    polarity.fill("2")
    popularity.fill("1")
    expect(curve.locator(".verdict")).to_contain_text("= −0.50. Members to its right")
    curve.locator(".chart").hover()
    page.mouse.move(*middle(curve.locator(".handle")))
    page.mouse.down()
    page.mouse.move(*middle(curve.locator("line.grid").nth(4)), steps=3)  # the line at x = 1
    page.mouse.up()
    expect(popularity).to_have_value("-2")
    expect(curve.locator(".verdict")).to_contain_text("at 1.0 votes yea 50%")
    polarity.press("ArrowRight")
    expect(polarity).to_have_value("2.1")
    polarity.hover()
    page.mouse.down()
    page.mouse.move(polarity.bounding_box()["x"], middle(polarity)[1], steps=3)
    page.mouse.up()
    expect(curve.locator(".verdict")).to_contain_text("= −0.25. Members to its left")
    curve.get_by_role("button", name="Party line").click()
    expect(curve.locator(".verdict")).to_contain_text("= 0.00.")


def use_members(page, explorer):
    """Search, step, hover and click, as both explorers of members allow."""
    data = json.loads(explorer.locator(".estimates").text_content())
    name, chart = explorer.locator(".name"), explorer.locator(".chart")
    first, second = data["names"][:2]
    page.mouse.move(0, 0)
    find(explorer, first.upper())
    expect(name).to_contain_text(first)
    chart.evaluate("chart => chart.scrollIntoView({block: 'center', behavior: 'instant'})")
    spot = middle(explorer.locator(".ring"))
    chart.press("ArrowRight")
    expect(name).to_contain_text(second)
    page.mouse.move(*spot)
    expect(name).to_contain_text(first)
    page.mouse.move(0, 0)
    expect(name).to_contain_text(second)
    page.mouse.click(*spot)
    page.mouse.move(0, 0)
    expect(name).to_contain_text(first)


def use_issues(page, issues):
    use_members(page, issues)
    places = "dots => dots.map(dot => dot.style.transform)"
    before = issues.locator(".moves").evaluate_all(places)
    issues.locator("select").select_option(index=1)
    assert issues.locator(".moves").evaluate_all(places) != before
    mover = issues.locator(".movers button").first
    mover.click()
    name, adjustment = mover.text_content().rsplit(" ", 1)
    expect(issues.locator(".name")).to_contain_text(name)
    expect(issues.locator(".about")).to_contain_text(f"on this issue {adjustment}")
    other = issues.locator(".row[aria-pressed=false]:enabled").first
    issue = other.locator("span").first.evaluate("label => label.firstChild.data")
    other.click()
    assert issues.locator("select").input_value().startswith(issue)


def use_dna(page, dna):
    use_members(page, dna)
    dna.get_by_role("button", name="Changed group").click()
    assert 0 < dna.locator(".dim").count() < dna.locator(".chart .dot").count()
    assert dna.locator("li").count() > 1


USES = {"curve": use_curve, "issues": use_issues, "dna": use_dna}


def explorer_on(page, kind):
    return page.locator(f".yeanay-explorer[data-kind={kind}]").first


def touch_screen(site):
    viewport = {"width": PHONE, "height": 800}
    page = site.browser.new_page(has_touch=True, is_mobile=True, viewport=viewport)
    page.goto(f"{site.address}all.html")
    expect(explorer_on(page, "dna").locator(".name")).to_be_visible()  # the charts are drawn
    return page


def flick(page, x, y, *, right=0, down=0):
    """Swipe, and lift the finger in motion. The events' own times fix its speed on any machine."""
    finger, start = page.context.new_cdp_session(page), time.time()
    for step, kind in enumerate(["touchStart", "touchMove", "touchMove", "touchEnd"]):
        point = {"x": x + right * step / 2, "y": y + down * step / 2}
        points = [] if kind == "touchEnd" else [point]
        event = {"type": kind, "touchPoints": points, "timestamp": start + 0.008 * step}
        finger.send("Input.dispatchTouchEvent", event)


@pytest.mark.browser
class TestOnOnePage:
    @pytest.fixture(scope="class")
    @staticmethod
    def site(tmp_path_factory, fit, dna):
        path = yn.plots.explore_curve(polarity=0).save(tmp_path_factory.mktemp("site") / "all.html")
        more = [yn.plots.explore_issues(fit), yn.plots.explore_dna(dna), yn.plots.explore_curve()]
        markup = "".join(explorer._repr_html_() for explorer in more)
        path.write_text(path.read_text("utf-8").replace("</body>", markup), "utf-8")
        with reading(path.parent) as site:
            yield site
        assert site.problems == []

    @pytest.mark.parametrize("view", [{}, {"width": PHONE, "dark": True}], ids=["desk", "phone"])
    def test_each_answers_and_leaves_the_others_alone(self, site, view):
        with site.open("all", **view) as page:
            expect(page.locator(".verdict").first).to_contain_text("no cut point")
            for kind, use in USES.items():
                use(page, explorer_on(page, kind))
            expect(page.locator(".verdict").last).to_contain_text("= −0.50.")
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    @pytest.mark.parametrize("kind", ["issues", "dna"])
    def test_search_ignores_accents_and_case_and_names_stay_text(self, site, kind):
        with site.open("all") as page:
            explorer = explorer_on(page, kind)
            for words in ("NICCOLO gross", "dambrosio", "größ niccolò"):
                find(explorer, "<script>")
                expect(explorer.locator(".name")).to_have_text(f"{MARKUP} (R)")
                find(explorer, words)
                expect(explorer.locator(".name")).to_have_text(f"{NAMES['Chafee']} (R)")
            find(explorer, "zzz")
            expect(explorer.get_by_role("status")).to_have_text("No member has that name.")
            assert page.evaluate("window.ran") is None
            assert page.locator("img").count() == 0

    def test_a_thin_issue_is_flagged_and_intervals_are_the_fit_s(self, site, fit):
        with site.open("all") as page:
            issues = explorer_on(page, "issues")
            expect(issues.locator(".support")).not_to_contain_text("too few")
            issues.locator("select").select_option(index=12)
            expect(issues.locator(".support")).to_contain_text("too few")
            find(issues, "obama")
            words = issues.locator(".about").text_content().split("this issue")[1].replace("−", "-")
            row = fit.adjustment_intervals.loc[(fit.rc.member_id("Obama"), MARKUP)]
            shown = [float(number) for number in re.findall(r"-?\d\.\d\d", words)]
            assert shown == pytest.approx(row[["adjustment", "lower", "upper"]].tolist(), abs=0.006)
            issues.get_by_role("button", name="List all").click()
            expect(issues.locator(".row")).to_have_count(13)

    def test_a_finger_drags_the_cut_point_and_picks_a_member(self, site):
        with touch_screen(site) as page:
            curve, dna = explorer_on(page, "curve"), explorer_on(page, "dna")
            curve.get_by_role("button", name="Party line").tap()
            flick(page, *middle(curve.locator(".handle")), right=40)
            expect(curve.locator(".verdict")).to_contain_text("= 0.8")
            first = dna.locator(".name").text_content()
            dna.get_by_label("Find a member").fill("obama")
            dna.get_by_role("option").tap()
            expect(dna.locator(".name")).to_have_text("Barack Obama (D)")
            dna.locator(".chart .dot").last.tap(force=True)
            expect(dna.locator(".name")).to_have_text(first)

    @pytest.mark.parametrize("kind", list(USES))
    def test_a_swipe_across_a_chart_spares_the_next_tap_and_one_up_it_scrolls(self, site, kind):
        with touch_screen(site) as page:
            curve, chart = explorer_on(page, "curve"), explorer_on(page, kind).locator(".chart")
            chart.scroll_into_view_if_needed()
            flick(page, *middle(chart), right=60)
            curve.get_by_role("button", name="Party line").tap()
            expect(curve.locator(".verdict")).to_contain_text("= 0.00.")
            chart.scroll_into_view_if_needed()
            (x, y), before = middle(chart), page.evaluate("scrollY")
            flick(page, x + 60, y, down=-60)
            page.wait_for_function(f"scrollY > {before}")

    @pytest.mark.parametrize("kind", ["issues", "dna"])
    def test_a_click_keeps_the_member_shown_even_in_a_crowd(self, site, kind):
        with site.open("all") as page:
            explorer = explorer_on(page, kind)
            explorer.locator(".chart").scroll_into_view_if_needed()
            name = explorer.locator(".name")
            for dot in explorer.locator(".chart .dot").all()[::4]:
                x, y = middle(dot)
                page.mouse.move(int(x) + 0.9, int(y) + 2.9)  # as on a fine screen, between pixels
                shown = name.text_content()
                page.mouse.down()
                page.mouse.up()
                page.mouse.move(0, 0)
                assert name.text_content() == shown


@pytest.mark.browser
class TestOneAtATime:
    @pytest.fixture
    def show(self, tmp_path):
        with reading(tmp_path) as site:
            yield lambda explorer: site.open(explorer.save(tmp_path / "one.html").stem)
        assert site.problems == []

    @pytest.mark.parametrize("offered", [None, ["Period 3"]])
    def test_the_largest_adjustments_are_the_largest_thin_or_not(self, show, rc, fit, offered):
        fit = yn.fit_ideal_points(rc, fit.issues, prior="paper")
        sizes = fit.centred_adjustments.abs()
        who = sizes.rank(axis=1)[MARKUP].idxmax()  # for whom the thin issue ranks highest
        largest = fit.centred_adjustments.loc[who, sizes.loc[who].nlargest(10).index]
        page = show(yn.plots.explore_issues(fit, offered, member=who))
        cells = page.locator(".row > :last-child")
        expect(cells).to_have_count(10)
        numbers = [float(text.replace("−", "-")) for text in cells.all_text_contents()]
        assert numbers == pytest.approx(largest.tolist(), abs=0.006)
        expect(page.locator(".row", has_text="thin: ")).to_contain_text(MARKUP)
        expect(page.locator("option")).to_have_count(len(offered or sizes.columns))
        expect(page.locator(".row:enabled")).to_have_count(
            len(largest.index.intersection(offered or sizes.columns))
        )

    @pytest.mark.parametrize(
        ("prior", "words"), [("paper", "the paper's priors"), ("learned", "priors learned")]
    )
    def test_the_issue_explorer_names_its_model_and_units(self, show, rc, fit, prior, words):
        fit = yn.fit_ideal_points(rc, fit.issues, prior=prior)
        model = show(yn.plots.explore_issues(fit)).locator(".model")
        expect(model).to_contain_text(words)
        expect(model).to_contain_text(f"standard deviation of {fit.ideal_points.std(ddof=0):.1f}.")

    def test_the_member_who_stands_furthest_out_is_drawn_where_they_stand(self, show, rc, fit):
        fit = yn.fit_ideal_points(rc, fit.issues, prior="paper")
        explorer = yn.plots.explore_issues(fit)
        data, page = embedded(explorer), show(explorer)
        stands = (np.array(data["x"])[:, :1] + data["z"]) / 1000
        expect(page.locator(".name")).to_be_visible()
        for issue in range(len(data["issues"])):
            page.locator("select").select_option(index=issue)
            across = page.locator(".moves").evaluate_all(
                "dots => dots.map(dot => new DOMMatrix(dot.style.transform).e)"
            )
            line = np.polyfit(stands[:, issue], across, 1)
            assert across == pytest.approx(np.polyval(line, stands[:, issue]), abs=0.1)
            assert 0 < min(across) < max(across) < page.locator(".chart").bounding_box()["width"]

    def test_a_search_ranks_surnames_above_given_names(self, show):
        rc = yn.datasets.simulate_parties(members=60, rollcalls=40)
        surnamed = ["Ada Paul Rossi", "PAUL Bice", "Paul, Rand", "Ron Paul", "Walter Paul Jr."]
        names = [*surnamed, "Erik Paulsen", "Abel, Paul", "Paul Broun"]
        members = rc.members.assign(name=[*names[::-1], *rc.members["name"][len(names) :]])
        members.loc[members["name"] == "Ada Paul Rossi", "last_name"] = "Paul Rossi"
        page = show(yn.plots.explore_dna(yn.fit_dna(rc.replace(members=members))))
        page.get_by_label("Find a member").fill("Paul")
        expect(page.get_by_role("option")).to_contain_text(names)

    def test_parties_that_vote_alike_are_joined_and_named(self, show, rc):
        rc = rc.select(party=["D", "R"])
        expect(
            show(yn.plots.explore_dna(yn.fit_dna(rc))).locator(".alike, .warning")
        ).to_have_count(0)
        party = rc.members["party"].copy()
        party[party.index[party == "R"][::3]] = MARKUP
        dna = yn.fit_dna(rc.replace(members=rc.members.assign(party=party)))
        page = show(yn.plots.explore_dna(dna))
        expect(page.locator(".alike")).to_have_count(1)
        expect(page.locator(".warning")).to_contain_text(f"vote alike: {MARKUP} with R (")

    def test_a_history_spells_out_each_group(self, show):
        rc = yn.datasets.simulate_parties(members=60, rollcalls=40)
        spells = rc.members["spells"].map(
            lambda stays: tuple(stay | {"name": f"{MARKUP} of {stay['group']}"} for stay in stays)
        )
        dna = yn.fit_dna(rc.replace(members=rc.members.assign(spells=spells)))
        who = rc.members["switched"].idxmax()
        page = show(yn.plots.explore_dna(dna, member=who))
        expect(page.locator("li .note")).to_have_text([stay["name"] for stay in spells[who]])


@pytest.mark.browser
class TestInTheBook:
    @pytest.fixture(scope="class")
    @staticmethod
    def book():
        with reading(ROOT / "_build/html") as book:
            yield book
        assert book.problems == []

    @pytest.mark.parametrize("view", [{}, {"width": PHONE, "dark": True}], ids=["desk", "phone"])
    @pytest.mark.parametrize(
        ("name", "kind"),
        [
            ("congress/ideal-points", "curve"),
            ("congress/issue-adjusted", "issues"),
            ("italy/political-dna", "dna"),
        ],
    )
    def test_answers_without_turning_the_page(self, book, name, kind, view):
        with book.open(f"book/{name}", **view) as page:
            page.add_style_tag(content="html { scroll-behavior: auto !important }")
            USES[kind](page, explorer_on(page, kind))
            assert page.url.endswith(f"{name}.html")
