"""Coverage of the truth, on simulated legislatures, and agreement with exact MCMC."""

import numpy as np
import nuts
import pandas as pd
import pytest
from scipy.linalg import orthogonal_procrustes

import yeanay as yn
from yeanay.datasets import simulate_votes


def covered(table, truth):
    return (table["lower"] <= truth) & (truth <= table["upper"])


@pytest.mark.parametrize(("size", "runs"), [((100, 600), 50), ((440, 1200), 20)])
def test_ideal_points_are_covered_at_the_extremes_too(size, runs):
    rows = []
    for seed in range(runs):
        truth = simulate_votes(*size, seed=seed)
        x = truth.positions[1]
        hit = covered(yn.fit_ideal_points(truth.rc).members, x)
        rows.append(pd.DataFrame({"hit": hit, "extreme": x.abs().rank(pct=True) > 0.8}))
    pooled = pd.concat(rows)
    assert 0.92 <= pooled["hit"].mean() <= 0.98
    assert 0.92 <= pooled.query("extreme")["hit"].mean() <= 0.98


@pytest.mark.parametrize(("size", "n_issues", "runs"), [((100, 600), 10, 20), ((440, 800), 74, 2)])
def test_centred_adjustments_are_covered(size, n_issues, runs):
    hits = []
    for seed in range(runs):
        truth = simulate_votes(*size, n_issues=n_issues, seed=seed)
        fit = yn.fit_ideal_points(truth.rc, truth.issues)
        hits.append(covered(fit.adjustment_intervals, fit.centre(truth.adjustments).stack()))
    assert 0.90 <= pd.concat(hits).mean() <= 0.98


@pytest.mark.parametrize(
    ("size", "runs"),
    [((5, 20), 100), ((5, 1000), 100), ((7, 1000), 50), ((15, 200), 25), ((30, 200), 40)],
)
def test_small_bodies_are_covered(size, runs):
    hits = []
    for seed in range(runs):
        truth = simulate_votes(*size, seed=seed)
        hits.append(covered(yn.fit_ideal_points(truth.rc).members, truth.positions[1]))
    assert 0.92 <= pd.concat(hits).mean() <= 0.98


@pytest.mark.parametrize(
    "body", ["senate", *(pytest.param(b, marks=pytest.mark.real_data) for b in ("court", "camera"))]
)
def test_means_and_sds_are_those_of_nuts_and_need_linear_response(body):
    """NUTS's own sds are good to about 3%."""
    table = nuts.compared(body)
    # Where parties vote as one, a roll call's posterior is skewed, which shifts whole parties.
    assert table["gap"].abs().max() < (1.25 if body == "camera" else 0.25)
    assert table["ratio"].median() == pytest.approx(1, abs=0.035)
    assert table["ratio without linear response"].median() != pytest.approx(1, abs=0.05)
    assert table["ratio"].between(0.8, 1.25).mean() >= 0.95


def test_two_dimensions_are_covered_once_aligned():
    hits = []
    for seed in range(15):
        truth = simulate_votes(100, 600, dimensions=2, seed=seed)
        fit = yn.fit_ideal_points(truth.rc, dimensions=2)
        white = np.linalg.svd(truth.positions, full_matrices=False)[0] * np.sqrt(100)
        aligned = white @ orthogonal_procrustes(white, fit.positions)[0]
        hits.append(np.abs(fit.positions - aligned) < 1.96 * fit.members[["sd", "sd_2"]].to_numpy())
    assert pd.concat(hits).mean().between(0.90, 0.98).all()


def test_ranks_and_orderings_are_calibrated():
    hits, chances, outcomes = [], [], []
    for seed in range(8):
        truth = simulate_votes(60, 200, seed=seed)
        fit, x = yn.fit_ideal_points(truth.rc), truth.positions[1]
        hits.append(covered(fit.ranks(), x.rank()))
        for left, right in zip(range(58), range(2, 60), strict=True):
            chances.append(fit.probability_left_of(left, right))
            outcomes.append(x[left] < x[right])
    assert 0.93 <= pd.concat(hits).mean() <= 0.99
    chances, outcomes = np.array(chances), np.array(outcomes)
    right = np.mean((chances > 0.5) == outcomes)
    assert right == pytest.approx(np.maximum(chances, 1 - chances).mean(), abs=0.04)


def test_too_many_members_are_refused_intervals_but_not_estimates(monkeypatch):
    monkeypatch.setattr("yeanay.ideal.intervals.MAX_MEMBERS", 10)
    fit = yn.fit_ideal_points(simulate_votes(70, 30).rc)
    assert fit.ideal_points.notna().all()
    with pytest.raises(ValueError, match="at most 10 members"):
        fit.ranks()
