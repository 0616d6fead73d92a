"""The bootstrap test's false discoveries, over many simulated legislatures."""

import numpy as np
import pytest
from scipy.special import expit
from scipy.stats import binom, sem

import yeanay as yn
from yeanay.evaluation import bootstrap_test, redraw_votes

pytestmark = pytest.mark.real_data


def check_calibration(legislatures):
    tables = [
        bootstrap_test(rc, issues, refits=20, seed=1000 + seed)
        for seed, (rc, issues) in enumerate(legislatures)
    ]
    alarms = sum(table["significant"].any() for table in tables)
    p = np.concatenate([table["p_value"] for table in tables])
    shares = {level: np.mean(p < level) for level in (0.05, 0.01, 0.001)}
    print(f"{alarms} alarms in {len(tables)}; shares of p-values below each level: {shares}")
    # Every discovery is false here, so the false discovery rate is the chance of any.
    assert alarms <= binom.ppf(0.99, len(tables), 0.05)
    for level, share in shares.items():
        assert abs(share - level) < 0.1 * level + 3 * np.sqrt(level / len(p))


def test_simulated_legislatures():
    truths = (
        yn.datasets.simulate_votes(50, 200, n_issues=8, penalty=np.inf, seed=seed)
        for seed in range(80)
    )
    check_calibration((truth.rc, truth.issues) for truth in truths)


def test_votes_drawn_from_the_houses_classical_fit():
    """Fifty members at a time, with the real absences, lopsided bills and issues."""
    rc = yn.datasets.paper_sample(111, "house")
    theta = yn.datasets.authors_issues(rc)
    chances = yn.fit_ideal_points(rc).predict(plug_in=True)
    samples = (rc.select(members=rc.members.sample(50, random_state=s).index) for s in range(30))
    check_calibration((redraw_votes(few, chances, seed=s), theta) for s, few in enumerate(samples))


def test_false_discoveries_among_real_effects():
    """A fifth of the members each move by 2.5 standard deviations on one issue."""
    false_shares, powers = [], []
    for seed in range(40):
        truth = yn.datasets.simulate_votes(50, 200, n_issues=8, penalty=np.inf, seed=seed)
        z = truth.adjustments * 0
        for member in range(10):
            z.iloc[member, member % 8] = 2.5 * (-1) ** member
        places = (z @ truth.issues.T).add(truth.positions[1], axis=0)
        chances = expit(places * truth.polarity[1] + truth.popularity)
        rc = redraw_votes(truth.rc, chances, seed=500 + seed)
        found = bootstrap_test(rc, truth.issues, refits=20, seed=1000 + seed)["significant"]
        false_shares.append(found[z.stack() == 0].sum() / max(found.sum(), 1))
        powers.append(found[z.stack() != 0].mean())
    rate, error, power = np.mean(false_shares), sem(false_shares), np.mean(powers)
    print(f"false discovery rate {rate:.3f} ± {error:.3f}; power {power:.2f}")
    assert rate < 0.05 + 2.33 * error
    assert power > 0.8
