import json

import numpy as np
import pytest

from yeanay.book import Part, amount, claim, holds, log_likelihood, share, untestable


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
        ("near near misses", "close"),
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
    parts = json.loads(json.dumps(metadata))["claim"]["parts"]
    assert parts == [{"what": "a < b", "published": "40", "ours": "41", "outcome": "matches"}]
