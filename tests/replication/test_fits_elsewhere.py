"""The default fit on real bodies of other kinds, read as someone who knows them would."""

import numpy as np
import pytest
from samples import european_parliament, needs_samples

import yeanay as yn

pytestmark = pytest.mark.real_data


def test_manchin_and_collins_are_the_middle_of_the_117th_senate():
    fit = yn.fit_ideal_points(yn.datasets.congress(117, "senate"))
    assert fit.summary().loc["in the middle"].item() == "Joe Manchin and Susan Collins"
    assert fit.ranks().loc[fit.rc.member_id("Manchin"), "rank"] == 50


@needs_samples
def test_the_rainbow_group_is_not_taken_for_republicans():
    assert set(yn.fit_ideal_points(european_parliament()).ends) == {"R", "C"}


def test_the_swiss_line_runs_between_the_socialists_and_the_peoples_party():
    assert set(yn.fit_ideal_points(yn.datasets.swiss_council()).ends) == {"SP", "SVP"}


def test_eighteen_senates_face_one_way_without_party_labels():
    rc = yn.datasets.congress(range(101, 119), "senate")
    x, party = yn.fit_ideal_points(yn.RollCalls(rc.votes)).ideal_points, rc.members["party"]
    for _, rollcalls in rc.rollcalls.groupby("congress"):
        seated = rc.votes[rollcalls.index].any(axis=1)
        assert (x[seated].corr(party == "R") * np.sign(x.corr(party == "R"))) > 0.8


def test_the_camera_converges_in_few_steps_and_to_the_top():
    camera = yn.datasets.camera_17()
    fit, tight = yn.fit_ideal_points(camera), yn.fit_ideal_points(camera, tolerance=1e-3)
    assert len(fit.elbo) < 25
    assert ((fit.ideal_points - tight.ideal_points).abs() / tight.members["sd"]).max() < 0.25


@pytest.mark.parametrize(
    ("congress", "chamber"), [(106, "house"), (111, "house"), (118, "house"), (118, "senate")]
)
def test_safe_votes_are_upset_as_often_as_predicted(congress, chamber):
    rc = yn.datasets.congress(congress, chamber)
    held = yn.evaluation.held_out_predictions(rc, {"default": {}}, progress=False)
    chance = np.exp(held.log_likelihoods["default"])
    upset = np.minimum(chance, 1 - chance)
    assert upset[upset < 0.01].sum() == pytest.approx((chance < 0.01).sum(), rel=0.25)
