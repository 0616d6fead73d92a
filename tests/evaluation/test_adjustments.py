import numpy as np
import pandas as pd
import pytest

import yeanay as yn
from yeanay.evaluation import corrected_adjustments, gains


@pytest.fixture(scope="module")
def fits():
    """Member 0 and roll call 0 have no vote, roll call 1 has no issue, and one issue no bill."""
    truth = yn.datasets.simulate_votes(30, 90, n_issues=3, penalty=1)
    codes, theta = truth.rc.codes.copy(), truth.issues.assign(unused=0.0)
    codes[0] = codes[:, 0] = yn.Cast.ABSENT
    theta.iloc[1] = np.nan
    rc = truth.rc.replace(codes=codes)
    return yn.fit_ideal_points(rc), yn.fit_ideal_points(rc, theta), theta


def test_gains_match_sums_over_single_votes(fits):
    classical, adjusted, theta = fits
    votes = classical.rc.votes
    before, after = (np.log(abs((votes < 0) - fit.predict()))[votes != 0] for fit in fits[:2])
    change = after - before
    expected = {
        "member": change.mean(axis=1),
        "rollcall": change.mean(),
        "issue": theta.mul(change.sum(), axis=0).sum() / theta.mul(change.count(), axis=0).sum(),
    }
    for by, gain in expected.items():
        np.testing.assert_allclose(gains(classical, adjusted, by=by)["gain"], gain, atol=1e-6)
    assert np.isnan(expected["issue"]["unused"])


def test_corrected_adjustments_are_residuals_from_a_line(fits):
    fit = fits[1]
    corrected, x = corrected_adjustments(fit), fit.ideal_points[1:]
    assert corrected.iloc[0].isna().all()
    for issue, z in fit.adjustments[1:].items():
        line = np.polyval(np.polyfit(x, z, 1), x)
        np.testing.assert_allclose(corrected[issue][1:], z - line, atol=1e-9)


def test_one_issue_can_be_corrected(fits):
    rc = fits[0].rc
    half = pd.DataFrame({"even": (rc.rollcalls.index % 2 == 0) * 1.0})
    assert corrected_adjustments(yn.fit_ideal_points(rc, half)).shape == (30, 1)


def test_bad_input_names_its_cause(fits):
    classical, adjusted, _ = fits
    with pytest.raises(ValueError, match="by must be"):
        gains(classical, adjusted, by="party")
    with pytest.raises(ValueError, match="no issues"):
        gains(adjusted, classical, by="issue")
    with pytest.raises(ValueError, match="no issues"):
        corrected_adjustments(classical)
    with pytest.raises(ValueError, match="different votes"):
        gains(yn.fit_ideal_points(classical.rc.select(min_votes=1)), adjusted, by="member")
