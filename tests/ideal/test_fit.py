"""Simulate and recover, invariances, and other programs' answers."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy.special import expit
from threadpoolctl import threadpool_limits

import yeanay as yn
from yeanay.datasets import simulate_votes
from yeanay.ideal import ConvergenceWarning

PRIORS = pytest.mark.parametrize("prior", ["learned", "paper"])


@pytest.fixture(scope="module")
def senate():
    return yn.datasets.senate_109()


@pytest.fixture(scope="module")
def adjusted_truth():
    return simulate_votes(120, 900, n_issues=5, penalty=3, seed=1)


@PRIORS
def test_recovers_x_a_b_and_z(adjusted_truth, prior):
    truth = adjusted_truth
    fit = yn.fit_ideal_points(truth.rc, truth.issues, prior=prior)
    assert fit.converged
    assert fit.ideal_points.corr(truth.positions[1]) > 0.97
    assert fit.rollcalls["polarity"].corr(truth.polarity[1]) > 0.95
    assert fit.rollcalls["popularity"].corr(truth.popularity) > 0.95
    z = truth.adjustments.sub(truth.adjustments.mean(axis=1), axis=0)
    assert fit.centred_adjustments.stack().corr((z - z.mean()).stack()) > 0.85


@pytest.mark.parametrize("penalty", [2, 8])
def test_learns_the_penalty(penalty):
    truth = simulate_votes(150, 900, n_issues=8, penalty=penalty, seed=2)
    learned = yn.fit_ideal_points(truth.rc, truth.issues).penalties.stack().median()
    assert learned == pytest.approx(penalty, rel=0.3)


@PRIORS
def test_agrees_with_pscl(senate, prior):
    frozen = pd.read_csv(Path(__file__).with_name("pscl_senate_109.csv"), index_col="icpsr")
    ours = yn.fit_ideal_points(senate, prior=prior).ideal_points
    ours.index = ours.index.astype(int)
    assert ours.corr(frozen["ideal_point"], min_periods=101) >= 0.99


def test_rollcall_parameters_agree_with_a_logit():
    rc = simulate_votes(1500, 200, seed=4).rc
    fit = yn.fit_ideal_points(rc)
    table = fit.rollcalls.query("abs(polarity) < 3 and abs(popularity) < 2").head(15)
    assert len(table) == 15
    for rollcall, ours in table.iterrows():
        votes = rc.votes[rollcall].loc[lambda votes: votes != 0]
        logit = sm.Logit(votes > 0, sm.add_constant(fit.ideal_points[votes.index])).fit(disp=0)
        gap = logit.params.to_numpy() - ours[["popularity", "polarity"]].to_numpy(float)
        assert (np.abs(gap) < 0.3 * logit.bse).all()


@PRIORS
def test_the_tables_satisfy_eq_2(adjusted_truth, prior):
    fit = yn.fit_ideal_points(adjusted_truth.rc, adjusted_truth.issues, 2, prior)
    shift, table = fit.adjustments @ fit.issues.T, fit.rollcalls
    odds = shift.add(fit.ideal_points, axis=0) * table["polarity"] + table["popularity"]
    odds += np.outer(fit.positions[2], table["polarity_2"])
    np.testing.assert_allclose(fit.predict(plug_in=True), expit(odds), atol=1e-5)


@PRIORS
def test_the_objective_only_rises(adjusted_truth, prior):
    elbo = yn.fit_ideal_points(adjusted_truth.rc, adjusted_truth.issues, prior=prior).elbo
    assert len(elbo) > 5
    assert (elbo.diff().dropna() > 0).all()


def test_the_default_tolerance_is_no_early_stop(senate):
    fit, tight = yn.fit_ideal_points(senate), yn.fit_ideal_points(senate, tolerance=5e-4)
    assert ((fit.ideal_points - tight.ideal_points).abs() / tight.members["sd"]).max() < 0.05


@pytest.mark.parametrize("options", [{}, {"prior": "paper", "optimiser": "paper"}])
def test_stopping_short_warns(senate, options):
    with pytest.warns(ConvergenceWarning, match="raise max_steps"):
        assert not yn.fit_ideal_points(senate, max_steps=2, **options).converged


@pytest.mark.parametrize("variances", ["fitted", "fixed"])
@pytest.mark.parametrize("penalty", [1e-4, 0.1, 1e3])
def test_any_penalty_converges(adjusted_truth, penalty, variances):
    rc, issues = adjusted_truth.rc.select(rollcalls=range(200)), adjusted_truth.issues
    fit = yn.fit_ideal_points(rc, issues, prior="paper", penalty=penalty, variances=variances)
    assert fit.converged
    assert (fit.adjustments.abs().max(axis=None) < 0.01) == (penalty == 1e3)


def test_learned_ideal_points_are_standard(senate):
    x = yn.fit_ideal_points(senate, dimensions=2).positions
    np.testing.assert_allclose([x.mean(), x.std(ddof=0)], [[0, 0], [1, 1]], atol=1e-9)


@pytest.mark.parametrize("parties", [True, False])
@pytest.mark.parametrize("seed", range(3))
def test_order_of_rows_and_columns_changes_nothing(senate, parties, seed):
    members = senate.members if parties else senate.members[["name"]]
    votes = senate.votes.sample(frac=1, random_state=seed).sample(frac=1, axis=1, random_state=seed)
    first, second = (
        yn.fit_ideal_points(yn.RollCalls(table, members), dimensions=2).positions
        for table in (senate.votes, votes)
    )
    np.testing.assert_allclose(second.loc[first.index], first, atol=0.02)


def test_swapping_yea_and_nay_changes_no_member(senate):
    swapped = yn.fit_ideal_points(yn.RollCalls(-senate.votes, senate.members))
    np.testing.assert_allclose(
        swapped.ideal_points, yn.fit_ideal_points(senate).ideal_points, atol=2e-3
    )


def test_unanimous_votes_barely_move_the_papers_members(senate):
    every, contested = (
        yn.fit_ideal_points(rc, prior="paper").ideal_points
        for rc in (senate, senate.select(min_minority=1))
    )
    assert contested.corr(every) > 0.9995


def test_threads_change_no_digit():
    rc = simulate_votes(300, 700, seed=5).rc
    fits = []
    for threads in 1, 2:
        with threadpool_limits(threads):
            fits.append(yn.fit_ideal_points(rc).ideal_points)
    pd.testing.assert_series_equal(*fits, check_exact=True)


def test_the_anchor_goes_right(senate):
    obama = senate.member_id("Obama")
    default = yn.fit_ideal_points(senate).ideal_points
    assert default[obama] < 0
    for anchor in "D", "Obama", obama:
        np.testing.assert_allclose(
            yn.fit_ideal_points(senate, anchor=anchor).ideal_points, -default
        )


def test_dimensions_come_in_order_and_surplus_ones_vanish():
    truth = simulate_votes(150, 500, dimensions=2, seed=6)
    exact, surplus = (yn.fit_ideal_points(truth.rc, dimensions=k) for k in (2, 6))
    assert surplus.dimensions["used"].tolist() == [True] * 2 + [False] * 4
    assert surplus.dimensions["share"].head(3).is_monotonic_decreasing
    assert (surplus.positions[[1, 2]].corrwith(truth.positions).abs() > 0.95).all()
    assert (surplus.positions[[1, 2]].corrwith(exact.positions) > 0.999).all()
    assert (surplus.predict() - exact.predict()).abs().mean(axis=None) < 0.003


def test_regions_find_a_local_stake():
    rc = simulate_votes(200, 150, seed=7).rc
    members = rc.members.assign(state=np.arange(200) // 20)
    votes = rc.votes.copy()
    for rollcall in range(100):  # one state breaks from the majority
        votes.loc[members["state"] == rollcall % 10, rollcall] = -np.sign(
            votes[rollcall].sum() + 0.5
        )
    hidden = (np.arange(200)[:, None] % 20 == 0) & (
        members[["state"]].to_numpy() == np.where(np.arange(150) < 100, np.arange(150) % 10, -1)
    )
    training = yn.RollCalls(votes.mask(hidden), members)
    right = [
        ((yn.fit_ideal_points(training, regions=regions).predict() > 0.5) == (votes > 0))
        .to_numpy()[hidden]
        .mean()
        for regions in (None, "state")
    ]
    assert right[0] < 0.5 < 0.75 < right[1]


@pytest.mark.parametrize("n_issues", [0, 3])
def test_the_papers_optimiser_finds_the_same_points(n_issues):
    truth = simulate_votes(40, 120, n_issues=n_issues, seed=8)
    options = {"issues": truth.issues if n_issues else None, "prior": "paper"}
    exact = yn.fit_ideal_points(truth.rc, **options)
    sampled = yn.fit_ideal_points(truth.rc, optimiser="paper", **options)
    assert sampled.converged
    assert sampled.elbo.iloc[-1] > sampled.elbo.iloc[0]
    assert sampled.ideal_points.corr(exact.ideal_points) > 0.99
    np.testing.assert_allclose(sampled.members["sd"], np.exp(-2.5))


def test_the_papers_optimiser_finds_the_adjustments():
    truth = simulate_votes(40, 400, n_issues=3, penalty=2, seed=9)
    exact, sampled = (
        yn.fit_ideal_points(truth.rc, truth.issues, prior="paper", optimiser=optimiser)
        for optimiser in ("deterministic", "paper")
    )
    found, top = sampled.centred_adjustments.stack(), exact.centred_adjustments.stack()
    assert found.corr(top) > 0.9
    assert 0.5 < found.std() / top.std() < 1  # its capped steps stop short
    assert found.corr(exact.centre(truth.adjustments).stack()) > 0.8


@pytest.mark.parametrize(("n_issues", "dimensions"), [(10, 1), (0, 8)])
def test_ten_times_the_roll_calls_take_few_more_steps(n_issues, dimensions):
    steps = []
    for n_rollcalls in 300, 3000:
        truth = simulate_votes(100, n_rollcalls, n_issues=n_issues, dimensions=2)
        fit = yn.fit_ideal_points(truth.rc, truth.issues if n_issues else None, dimensions)
        steps.append(len(fit.elbo))
    assert steps[1] <= 2 * steps[0]


def test_a_result_cannot_be_changed_through_its_tables(adjusted_truth):
    fit = yn.fit_ideal_points(adjusted_truth.rc.select(rollcalls=range(60)), adjusted_truth.issues)
    for name in "members", "rollcalls", "adjustments", "positions", "issues", "elbo":
        table, before = getattr(fit, name), getattr(fit, name).copy()
        table.iloc[0] = table.iloc[1]
        assert getattr(fit, name).equals(before)
    with pytest.raises(AttributeError):
        fit.converged = False
    assert "training accuracy" in fit._repr_html_()
