import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

import yeanay as yn
from yeanay.evaluation import bootstrap_test, permutation_test, redraw_votes


def simulated(seed=0, **options):
    options = {"n_issues": 8, "penalty": np.inf, **options}
    return yn.datasets.simulate_votes(50, 200, seed=seed, **options)


def quick_test(rc, issues, seed=0, **options):
    return bootstrap_test(rc, issues, refits=20, seed=1000 + seed, **options)


def calibrated(tables):
    """About 5% of p-values are under 0.05, and few legislatures have any discovery."""
    small = np.mean([table["p_value"] < 0.05 for table in tables])
    return 0.03 < small < 0.07 and sum(table["significant"].any() for table in tables) <= 2


@pytest.fixture(scope="module")
def planted():
    """Members 0 to 9 move toward the other party, and past it, on the first issue."""
    truth = simulated()
    z = truth.adjustments * 0
    z.iloc[:10, 0] = [2.5, -2.5] * 5
    places = (z @ truth.issues.T).add(truth.positions[1], axis=0)
    chances = expit(places * truth.polarity[1] + truth.popularity)
    return redraw_votes(truth.rc, chances, seed=1), truth.issues, z.stack()


def test_no_effects_give_uniform_p_values_and_few_discoveries():
    assert calibrated([quick_test(t.rc, t.issues, s) for s in range(6) for t in [simulated(s)]])


def test_the_calibration_check_fails_when_votes_are_repeated_with_no_bill():
    truth, copies = simulated(), np.arange(200) // 4
    rc = truth.rc.replace(codes=truth.rc.codes[:, copies])
    assert not calibrated([quick_test(rc, truth.issues.to_numpy()[copies])])


def test_planted_effects_are_found_with_their_signs(planted):
    rc, issues, z = planted
    table = quick_test(rc, issues)
    found = table["significant"]
    assert found[z != 0].sum() >= 8
    assert found[z == 0].sum() <= 2
    assert (table["score"] * z > 0)[z != 0].all()


def test_a_strong_stand_does_not_spill_into_the_members_other_issues():
    truth = simulated(n_issues=3)
    z = truth.adjustments * 0
    z.iloc[:6] = np.kron(np.eye(3), [[3], [-3]])
    odds = (z @ truth.issues.T).add(truth.positions[1], axis=0) * truth.polarity[
        1
    ] + truth.popularity
    found = quick_test(redraw_votes(truth.rc, expit(odds), seed=1), truth.issues)["significant"]
    assert found[z.stack() != 0].sum() >= 5
    assert found[z.stack() == 0].loc[:5].sum() <= 1


@pytest.mark.parametrize("dimensions", [1, 2])
def test_scores_match_a_weighted_regression_for_one_member(dimensions):
    truth = simulated(dimensions=2)
    null = yn.fit_ideal_points(truth.rc, dimensions=dimensions)
    vote = truth.rc.votes.loc[3].to_numpy()
    p = null.predict().loc[3].to_numpy()[vote != 0]
    a = null.rollcalls.filter(like="polarity").to_numpy()[vote != 0]
    lever, root = a[:, :1] * truth.issues.to_numpy()[vote != 0], np.sqrt(p * (1 - p))[:, None]
    residual = (vote[vote != 0] > 0) - p

    def net_of(moves):
        c = lever - moves @ np.linalg.lstsq(moves * root, lever * root)[0]
        return residual @ c / np.sqrt((p * (1 - p) + residual**2) / 2 @ c**2 + 1e-12)

    strongest = abs(net_of(a)).argmax()
    expected = net_of(np.column_stack([a, lever[:, strongest]]))
    expected[strongest] = net_of(a)[strongest]
    scores = quick_test(truth.rc, truth.issues, dimensions=dimensions)["score"]
    np.testing.assert_allclose(scores[3], expected, atol=1e-4)


def test_thin_evidence_is_no_discovery():
    """Members with no vote or one, an issue with no bill, a unanimous one, and a lone nay."""
    truth = simulated()
    codes, theta = truth.rc.codes.copy(), truth.issues.assign(none=0.0, agreed=0.0, lone=0.0)
    codes[:, :20], codes[25, 19] = yn.Cast.YEA, yn.Cast.NAY
    codes[:2], codes[1, 50] = yn.Cast.ABSENT, yn.Cast.NAY
    theta.iloc[:20], theta.iloc[20] = 0.0, np.nan
    theta.loc[:18, "agreed"] = theta.loc[19, "lone"] = 1.0
    table = quick_test(truth.rc.replace(codes=codes), theta)
    scores = table["score"].unstack()
    assert table.notna().all(axis=None)
    assert 0 not in scores.index
    assert (scores.loc[1] == 0).all() and (scores["none"] == 0).all()
    assert scores["lone"].abs().idxmax() == 25
    assert scores[["lone", "agreed"]].abs().max(axis=None) < 1.5
    assert not table["significant"].unstack()[["none", "agreed", "lone"]].any(axis=None)


def test_an_issue_that_covers_every_roll_call_is_the_ideal_point():
    table = quick_test(simulated().rc, np.ones((200, 1)))
    assert (table["score"] == 0).all() and (table["p_value"] == 1).all()


def test_the_papers_test_finds_planted_effects_and_one_in_21_of_the_rest(planted):
    rc, issues, z = planted
    table = permutation_test(rc, issues)
    assert table["significant"][z != 0].sum() >= 8
    assert table["significant"].equals(table["p_value"] == 1 / 21)
    truth = simulated()
    assert 0.02 < permutation_test(truth.rc, truth.issues)["significant"].mean() < 0.09


def test_redrawn_votes_follow_their_labelled_probabilities_and_keep_the_gaps():
    rc = yn.datasets.senate_109()
    chances = (rc.votes * 0).add((rc.members["party"] == "R") * 0.7 + 0.1, axis=0)
    drawn = redraw_votes(rc, chances.iloc[::-1])
    assert drawn.casts[rc.votes == 0].equals(rc.casts[rc.votes == 0])
    yeas = (drawn.votes > 0)[rc.votes != 0].astype(float).mean(axis=1)
    assert yeas.groupby(rc.members["party"]).mean()[["D", "R"]].tolist() == pytest.approx(
        [0.1, 0.8], abs=0.01
    )
    assert drawn.votes.equals(redraw_votes(rc, chances).votes)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda t: bootstrap_test(t.rc, t.issues, refits=19), "20 or more"),
        (lambda t: bootstrap_test(t.rc, t.issues, false_discovery_rate=0.01), "100 or more"),
        (lambda t: bootstrap_test(t.rc, t.issues, false_discovery_rate=5), "between 0 and 1"),
        (lambda t: bootstrap_test(t.rc, None), "No roll call has an issue"),
        (lambda t: bootstrap_test(t.rc, t.issues[:50]), "does not line up"),
        (lambda t: bootstrap_test(yn.RollCalls([[1, 1], [1, -1]]), np.eye(2)), "too few"),
        (lambda t: permutation_test(t.rc, t.issues, refits=0), "1 or more"),
        (lambda t: permutation_test(t.rc, None), "no issues"),
        (lambda t: redraw_votes(t.rc, pd.DataFrame([[0.5]])), "needs a probability"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call(simulated())
