import numpy as np
import pandas as pd
import pytest
from matplotlib.text import Text
from scipy.spatial.distance import pdist
from scipy.special import logit

import yeanay as yn
from yeanay import plots
from yeanay.plots.style import axes

TRUTH = yn.datasets.simulate_votes(30, 120, n_issues=3, penalty=2)
ISSUES = TRUTH.issues.rename(columns={"issue 1": r"$\tax$"})
CODES = TRUTH.rc.codes.copy()
CODES[:, 0], CODES[:, 1], CODES[0] = yn.Cast.YEA, yn.Cast.ABSENT, yn.Cast.ABSENT
RC = TRUTH.rc.replace(codes=CODES)
FIT = yn.fit_ideal_points(RC, ISSUES)
CLOSEST = FIT.rollcalls[["yea", "nay"]].min(axis=1).idxmax()


def test_with_no_anchor_the_line_is_named_by_who_stands_at_its_ends():
    members = FIT.rc.members.replace({"party": {"D": "$Greens", "R": "Farmers$"}})
    fit = yn.fit_ideal_points(FIT.rc.replace(members=members), FIT.issues)
    for ax in (
        plots.ideal_points(fit),
        plots.rollcall(fit, fit.rollcalls.index[5]),
        plots.issue_shift(fit, "issue 2"),
        plots.cutting_lines(fit),
    ):
        assert ax.get_xlabel().endswith("from {} to {}".format(*fit.ends))
        assert "left" not in ax.get_xlabel() + ax.get_ylabel()
        assert not ax.xaxis.label.get_parse_math()
    assert set(fit.ends) == {"$Greens", "Farmers$"}


def test_lines_are_the_intervals_in_rank_order_and_a_member_without_votes_is_left_out():
    ax = plots.ideal_points(FIT, label=["Member 0", "Member 3", 3])
    members, lines = FIT.members.dropna(), np.array(ax.collections[-1].get_segments())
    np.testing.assert_allclose(lines[:, :, 0], members[["lower", "upper"]])
    np.testing.assert_array_equal(lines[:, 0, 1], members["ideal_point"].rank())
    assert [text.get_text() for text in ax.texts] == ["Member 3"]


def test_a_roll_call_puts_members_where_the_model_does_and_rings_the_wrong_side():
    ax = plots.rollcall(FIT, CLOSEST)
    dots, rings = (np.array(each.get_offsets()) for each in ax.collections)
    row, voted = FIT.rollcalls.loc[CLOSEST], RC.votes[CLOSEST] != 0
    odds = dots[:, 0] * row["polarity"] + row["popularity"]
    np.testing.assert_allclose(odds, logit(FIT.predict(plug_in=True)[CLOSEST][voted]), atol=1e-3)
    np.testing.assert_array_equal(dots[:, 1] > 0.5, RC.votes[CLOSEST][voted] > 0)
    assert len(rings)
    np.testing.assert_array_equal(rings, dots[(odds > 0) != (dots[:, 1] > 0.5)])
    assert ax.lines[0].get_xdata()[0] == row["cut_point"]


def test_the_cut_line_passes_behind_a_name():
    ax = plots.rollcall(FIT, CLOSEST, label=RC.votes[CLOSEST].loc[lambda vote: vote != 0].index[:1])
    assert ax.texts[0].get_bbox_patch().get_facecolor()[:3] == (1, 1, 1)
    assert ax.texts[0].zorder > ax.lines[0].zorder


def test_a_unanimous_roll_call_has_no_cut_point():
    ax = plots.rollcall(FIT, 0)
    assert not ax.lines
    assert ax.get_title("left") == "No cut point; 0 errors (ringed) in 29 votes"


def test_an_issue_moves_members_by_their_centred_adjustments():
    lines = np.array(plots.issue_shift(FIT, "issue 2").collections[-1].get_segments())
    average = np.average(ISSUES, axis=0, weights=RC.tally[["yea", "nay"]].min(axis=1))
    usual = FIT.adjustments @ average
    np.testing.assert_allclose(lines[:, 0, 0], (FIT.ideal_points + usual - usual.mean()).dropna())
    np.testing.assert_allclose(
        lines[:, 1, 0] - lines[:, 0, 0], FIT.centred_adjustments["issue 2"].dropna()
    )


def test_parallel_matches_by_member_and_darkens_the_one_off_the_trend():
    top = pd.Series(np.arange(30.0))
    lines = plots.parallel(top, (2 * top).replace(14, 40)[::-1], RC).collections[-1]
    assert lines.get_segments()[7].tolist() == [[7, 1], [40, 0]]
    assert lines.get_colors()[:, 3].argmax() == 7


def test_bars_count_the_contested_cut_points_among_the_members():
    x, cuts = FIT.ideal_points, FIT.rollcalls["cut_point"]
    among = cuts.between(x.min() - 0.1, x.max() + 0.1).sum()
    assert sum(bar.get_height() for bar in plots.cutting_lines(FIT).patches) == among


def test_cutting_lines_are_where_the_odds_are_even():
    rc = yn.datasets.simulate_votes(30, 120, dimensions=2).rc.select(min_minority=1)
    fit = yn.fit_ideal_points(rc, dimensions=2, prior="paper")
    ax = plots.cutting_lines(fit)
    ends, table = np.array(ax.collections[0].get_segments()), fit.rollcalls
    odds = np.einsum("dek,dk->ed", ends, table[["polarity", "polarity_2"]])
    np.testing.assert_allclose(odds + table["popularity"].to_numpy(), 0, atol=1e-9)
    assert max(np.abs(ax.axis())) < 5


@pytest.mark.parametrize("n_parties", [0, 1, 15])
def test_any_parties_are_drawn_and_dollars_stay_text(n_parties):
    parties = [rf"$\p{i % n_parties}$" if n_parties else None for i in range(30)]
    members = RC.members.assign(party=parties, name=r"$\m$")
    fit = yn.fit_ideal_points(RC.replace(members=members), ISSUES)
    ax = plots.issue_shift(fit, r"$\tax$", label=[4])
    ax.figure.canvas.draw()
    assert sum(len(dots.get_offsets()) for dots in ax.collections[:-1]) == 2 * 29
    key = {text.get_text() for text in ax.get_legend().texts} if ax.get_legend() else None
    assert key == (set(parties) if n_parties > 1 else None)


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: plots.rollcall(FIT, "h1"), "Unknown rollcall"),
        (lambda: plots.rollcall(FIT, 1), "no yea or nay"),
        (lambda: plots.issue_shift(FIT, "Issue 2"), r"nearest are \['issue 2'"),
        (lambda: plots.issue_shift(yn.fit_ideal_points(RC), "tax"), "no issues"),
        (lambda: plots.ideal_points(FIT, label="Nobody"), "no single member"),
        (lambda: plots.parallel(*[pd.Series({"x": 1})] * 2, RC), "No member has both"),
    ],
)
def test_mistakes_are_named(draw, message):
    with pytest.raises(ValueError, match=message):
        draw()


@pytest.mark.parametrize(
    "draw",
    [
        lambda label: plots.ideal_points(FIT, label=label),
        lambda label: plots.rollcall(FIT, CLOSEST, label=label),
        lambda label: plots.issue_shift(FIT, "issue 2", label=label),
        lambda label: plots.cutting_lines(FIT, label=label),
    ],
)
def test_the_names_of_neighbours_are_set_apart(draw):
    neighbours = FIT.ideal_points[RC.votes[CLOSEST] != 0].sort_values().index[5:8]
    ax = draw(neighbours)
    ax.figure.canvas.draw()
    names = [text for text in ax.texts if not text.get_text().isdigit()]
    assert {text.get_text() for text in names} == set(RC.members["name"][neighbours])
    assert pdist([centre(text) for text in names]).min() > 12


def centre(text):
    return Text.get_window_extent(text).get_points().mean(axis=0)


@pytest.mark.parametrize("width", [3.5, 7.2])
def test_members_who_share_a_start_or_an_end_can_each_be_followed(width):
    top, bottom = pd.Series([-3, 0, 0, 0.01, 3]), pd.Series([-3, 2, -2, 2, 3])
    ax = plots.parallel(top, bottom, RC, label=[1, 2, 3], ax=axes(None, 3, width))
    ax.figure.canvas.draw()
    numbers = [text for text in ax.texts if text.get_text().isdigit()]
    for who in (1, 2, 3):  # as a reader does: from the name to the number at its foot, and on
        (name,) = (text for text in ax.texts if text.get_text() == f"Member {who}")
        foot = name.get_window_extent().min
        own = min(numbers, key=lambda text: np.hypot(*(centre(text) - foot))).get_text()
        ends = [text.xy for text in numbers if text.get_text() == own]
        assert ends == [(top[who], 1), (bottom[who], 0)]
    assert pdist([centre(text) for text in numbers]).min() > 13 * ax.figure.dpi / 72


def test_the_axis_of_an_issue_shift_is_labelled():
    assert plots.issue_shift(FIT, "issue 2").get_xlabel() == "Position, from left to right"
