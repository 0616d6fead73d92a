import json

import numpy as np
import pytest

from yeanay.book import Part, Retrial, amount, claim, holds, log_likelihood, share, untestable
from yeanay.book.claims import Claim


@pytest.mark.parametrize(
    ("compare", "published", "ours", "outcome"),
    [
        (share, 0.96, 0.97, "matches"),
        (share, 0.96, 0.949, "near"),
        (share, 0.96, 0.91, "near"),
        (share, 0.96, 0.909, "misses"),
        (share, 0.96, np.nan, "misses"),
        (amount, 100, 105, "matches"),
        (amount, 100, 106, "near"),
        (amount, 100, 80, "near"),
        (amount, 100, 79, "misses"),
        (amount, 3, 4, "matches"),
        (amount, 3.0, 4, "misses"),
        (amount, -2.0, -2.1, "matches"),
        (log_likelihood, -0.119, -0.114, "matches"),
        (log_likelihood, -0.119, -0.134, "near"),
        (log_likelihood, -0.119, -0.103, "misses"),
    ],
)
def test_outcome_at_each_boundary(compare, published, ours, outcome):
    assert compare("x", published, ours).outcome == outcome


def test_a_statement_is_never_near():
    assert [holds("x", np.bool_(true), "").outcome for true in (1, 0)] == ["matches", "misses"]


@pytest.mark.parametrize(
    ("outcomes", "verdict"),
    [
        ("matches matches", "reproduced"),
        ("matches near", "close"),
        ("near near misses", "partly reproduced"),
        ("matches misses", "not reproduced"),
        ("matches matches matches misses misses", "not reproduced"),
    ],
)
def test_verdict(outcomes, verdict):
    parts = [Part("x", "1", "2", outcome) for outcome in outcomes.split()]
    assert claim("key", "Fig. 1", "It is so", *parts, data="simulated").verdict == verdict


def test_untestable_claim_shows_its_reason():
    html, _ = untestable("key", "Fig. 1", "It is so", reason="No data.")._repr_html_()
    assert 'claim not-testable"' in html
    assert "No data." in html


def test_display_escapes_text_and_stores_the_claim_as_json():
    part = amount("a < b", 40, np.int64(41))
    shown = claim("key", "Fig. 1", "<b>", part, data="R&D", note="<i>", second_hand=True)
    html, metadata = shown._repr_html_()
    for text in ("a &lt; b", "&lt;b&gt;", "R&amp;D", "&lt;i&gt;", "published†", "Reproduced"):
        assert text in html
    stored = json.loads(json.dumps(metadata))["claim"]
    assert Claim.from_record(**stored).parts == (part,)


def parts_that(outcomes):
    return [Part("x", "1", "2", outcome) for outcome in outcomes.split()]


def judge(outcomes, **marks):
    return claim("key", "Fig. 1", "It is so", *parts_that(outcomes), data="simulated", **marks)


def test_a_claim_on_another_chamber_is_neither_reproduced_nor_refuted():
    assert judge("matches near", other_chamber=True).verdict == "carries over"
    assert judge("matches matches misses", other_chamber=True).verdict == "does not carry over"


def test_an_illustration_gets_no_verdict():
    html, _ = judge("misses", illustrative=True)._repr_html_()
    assert "Illustration only" in html
    assert "misses" not in html


@pytest.mark.parametrize(
    ("ours", "again", "depends"),
    [
        ("matches near", "near matches", False),
        ("matches matches", "matches near", True),
        ("matches misses", "misses matches", True),
        ("matches misses", "near misses", False),
    ],
)
def test_a_retrial_that_disagrees_is_flagged(ours, again, depends):
    shown = judge(ours, retrials=[Retrial("the optimiser", "stochastic", parts_that(again))])
    html, metadata = shown._repr_html_()
    assert ("depends on the optimiser" in html) == depends
    assert Claim.from_record(**json.loads(json.dumps(metadata))["claim"]).retrials == shown.retrials


def test_a_part_that_is_not_tried_again_keeps_its_outcome():
    retrial = Retrial("p", "p = 2", [None, *parts_that("matches")])
    assert judge("misses matches", retrials=[retrial]).depends_on == []


@pytest.mark.parametrize(
    ("ours", "controls", "flagged"),
    [
        ("matches", ["matches", "misses"], True),
        ("matches", ["matches", "near", "misses"], False),
        ("near", ["matches", "near", "misses"], True),
        ("misses", ["misses"], False),
        ("matches", [], False),
    ],
)
def test_a_claim_that_most_controls_pass_is_flagged(ours, controls, flagged):
    html, _ = judge(ours, controls=map(parts_that, controls))._repr_html_()
    assert ("passes with no issue voting" in html) == flagged


def test_the_card_holds_its_anchor_and_the_reason_that_4_matches_5():
    html, _ = claim("key", "§5", "It is so", amount("x", 5, 4), data="simulated")._repr_html_()
    assert html.startswith('<div id="claim-key"')
    assert "matches within one count" in html
