"""The ideal point model on the real 111th House."""

import numpy as np
import pytest

import yeanay as yn
from yeanay.ideal.optimisers.ascent import maximise

pytestmark = pytest.mark.real_data


@pytest.mark.parametrize("prior", ["learned", "paper"])
def test_classical_points_agree_with_nokken_poole(prior):
    ours = yn.fit_ideal_points(yn.datasets.congress(111, "house"), prior=prior).ideal_points
    assert ours.corr(yn.datasets.nominate(111)["nokken_poole_dim1"], min_periods=440) >= 0.98


def test_the_default_tolerance_is_no_early_stop():
    house = yn.datasets.congress(111, "house")
    fit, tight = yn.fit_ideal_points(house), yn.fit_ideal_points(house, tolerance=1e-3)
    assert ((fit.ideal_points - tight.ideal_points).abs() / tight.members["sd"]).max() < 0.2


def test_the_papers_optimiser_stops_short_of_the_same_peak():
    rc = yn.datasets.paper_sample(111, "house")
    options = {"issues": yn.datasets.authors_issues(rc), "prior": "paper"}
    sampled = yn.fit_ideal_points(rc, optimiser="paper", **options)
    top = yn.fit_ideal_points(rc, **options)
    resumed = maximise(sampled._model, sampled._q, 0.004, 1000)
    assert resumed.history[0] < top.elbo.iloc[-1] - 100
    assert resumed.history[-1] == pytest.approx(top.elbo.iloc[-1], abs=0.5)
    assert np.corrcoef(resumed.q["adjustments"].mean, top._q["adjustments"].mean)[0, 1] > 0.9999
    freed = yn.fit_ideal_points(rc, variances="fitted", **options)
    assert sampled.ideal_points.corr(freed.ideal_points) >= 0.995


def test_the_papers_adjusted_model_mends_the_americorps_vote():
    rc = yn.datasets.paper_sample(111, "house")
    (rollcall,) = rc.rollcalls.query("bill == 'hres1338-111'").index
    votes = rc.votes[rollcall].loc[lambda votes: votes != 0]

    def errors(issues):
        yea = yn.fit_ideal_points(rc, issues, prior="paper").predict().loc[votes.index, rollcall]
        return ((yea > 0.5) != (votes > 0)).sum()

    assert len(votes) == 408
    assert errors(yn.datasets.authors_issues(rc)) < errors(None) / 3


@pytest.mark.parametrize("prior", ["learned", "paper"])
def test_with_issues_the_first_dimension_stays_the_main_one(prior):
    rc = yn.datasets.paper_sample(111, "house")
    fit = yn.fit_ideal_points(rc, yn.datasets.authors_issues(rc), 4, prior)
    assert fit.dimensions["share"].is_monotonic_decreasing
    assert fit.ideal_points.corr(yn.fit_ideal_points(rc).ideal_points) > 0.95
