"""Legislatures that have broken other tools, and bad options."""

import numpy as np
import pandas as pd
import pytest

import yeanay as yn

PRIORS = pytest.mark.parametrize("prior", ["learned", "paper"])
TRUTH = yn.datasets.simulate_votes(30, 80, n_issues=3, absence=0, seed=0)


def votes():
    return TRUTH.rc.votes.astype(float)


def fit(table, **options):
    return yn.fit_ideal_points(yn.RollCalls(table, TRUTH.rc.members), **options)


def party_line():
    return pd.DataFrame(np.outer([-1, 1] * 15, [1, -1, 1] * 20))


def is_finite(result):
    numbers = result.members[["ideal_point", "sd"]], result.rollcalls[["polarity", "popularity"]]
    probabilities = result.predict().to_numpy()
    return (
        all(np.isfinite(n).all(axis=None) for n in numbers)
        and ((probabilities > 0) & (probabilities < 1)).all()
    )


@PRIORS
def test_a_member_with_no_votes_gets_nan(prior):
    table = votes()
    table.loc[3], table.loc[4] = np.nan, 0
    result = fit(table, issues=TRUTH.issues, prior=prior)
    for part in result.members["sd"], result.adjustments, result.predict(), result.ranks()["rank"]:
        assert part.loc[[3, 4]].isna().all(axis=None)
        assert part.drop([3, 4]).notna().all(axis=None)
    with pytest.raises(ValueError, match="both voted"):
        result.probability_left_of(3, 5)


@PRIORS
def test_unanimous_and_empty_roll_calls_get_no_cut_point(prior):
    table = votes()
    table[0], table[1], table[2] = 1, -1, np.nan
    rollcalls = fit(table, prior=prior).rollcalls
    assert rollcalls["cut_point"].isna().equals(rollcalls[["yea", "nay"]].min(axis=1) == 0)
    assert rollcalls.loc[0, "popularity"] > 2 > -2 > rollcalls.loc[1, "popularity"]
    assert np.isnan(rollcalls.loc[2, "polarity"])


@PRIORS
@pytest.mark.parametrize("dimensions", [1, 2])
def test_perfect_separation_stays_finite(prior, dimensions):
    result = fit(party_line(), prior=prior, dimensions=dimensions)
    assert is_finite(result)
    assert (np.sign(result.ideal_points) == [-1, 1] * 15).all()
    assert result.ideal_points[::2].std() < 0.01


@PRIORS
def test_one_defector_moves_toward_the_other_party(prior):
    table = party_line()
    table.loc[0, 0] *= -1
    x = fit(table, prior=prior).ideal_points
    assert x[2::2].max() < x[0] < 0


@PRIORS
def test_a_member_who_always_votes_yea(prior):
    table = votes()
    table.loc[0] = 1
    assert is_finite(fit(table, prior=prior))


@PRIORS
def test_a_member_with_one_vote_is_the_least_sure(prior):
    table = votes()
    table.loc[0, table.columns != TRUTH.polarity[1].abs().idxmax()] = np.nan
    sd = fit(table, prior=prior).members["sd"]
    assert sd.idxmax() == 0
    assert sd[0] > 2 * sd.median()


def test_identical_roll_calls_both_count():
    table = votes()
    table[80] = table[5]
    rollcalls = fit(table).rollcalls
    assert rollcalls.loc[80, "polarity"] == pytest.approx(rollcalls.loc[5, "polarity"], abs=1e-3)


def test_blocs_that_never_share_a_roll_call_are_refused():
    table = votes()
    table.iloc[:15, :40] = table.iloc[15:, 40:] = np.nan
    table[80] = 1  # a unanimous roll call links nobody
    with pytest.raises(ValueError, match="cannot be put on one scale"):
        fit(table)


@pytest.mark.parametrize("seed", range(40))
def test_tiny_legislatures_give_a_sound_fit_or_a_clear_error(seed):
    rng = np.random.default_rng(seed)
    shape = rng.integers(2, 8), rng.integers(1, 8)
    rc = yn.RollCalls(rng.choice([1, -1, np.nan], shape, p=[0.5, 0.4, 0.1]))
    issues = rng.dirichlet([1, 1], shape[1]) if seed % 3 == 0 else None
    try:
        result = yn.fit_ideal_points(rc, issues, prior=["learned", "paper"][seed % 2])
    except ValueError as error:
        assert "contested" in str(error)
    else:
        assert np.isfinite(result.members.query("votes > 0").iloc[:, 3:]).all(axis=None)


def test_issues_are_matched_by_id_and_may_be_unknown():
    issues = TRUTH.issues.copy()
    issues.loc[7] = np.nan
    first, second = (fit(votes(), issues=table) for table in (issues, issues[::-1]))
    pd.testing.assert_frame_equal(first.adjustments, second.adjustments)
    assert first.issues.loc[7].tolist() == [0, 0, 0]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"issues": TRUTH.issues[5:]}, "does not line up"),
        ({"issues": TRUTH.issues.set_axis(range(1, 81))}, "does not line up"),
        ({"issues": pd.concat([TRUTH.issues] * 2)}, "repeats"),
        ({"issues": TRUTH.issues.to_numpy().T}, "80 roll calls × issues"),
        ({"issues": TRUTH.issues * 2}, "sum to one"),
        ({"issues": TRUTH.issues.assign(title="text")}, "sum to one"),
        ({"issues": TRUTH.issues, "penalty": 0}, "penalty must be"),
        ({"penalty": 1}, "pass issues"),
        ({"prior": "flat"}, "one of"),
        ({"optimiser": "paper"}, "prior='paper'"),
        ({"optimiser": "paper", "prior": "paper", "variances": "fitted"}, "fixed variances"),
        ({"variances": "fixed"}, "prior='paper'"),
        ({"variances": "small"}, "one of"),
        ({"dimensions": 0}, "from 1 to"),
        ({"dimensions": 1.5}, "whole number"),
        ({"anchor": "Whig"}, "not one of the parties"),
        ({"regions": "state"}, "not one of"),
    ],
)
def test_bad_options_name_their_cause(options, message):
    with pytest.raises(ValueError, match=message):
        yn.fit_ideal_points(TRUTH.rc, **options)


def test_votes_that_tell_nobody_apart_are_refused():
    with pytest.raises(ValueError, match="both a yea and a nay"):
        yn.fit_ideal_points(yn.RollCalls(np.ones((4, 5))))
    with pytest.raises(ValueError, match="as RollCalls"):
        yn.fit_ideal_points(votes())


def test_many_parties_that_vote_as_one_converge():
    rng = np.random.default_rng(0)
    lines = rng.choice([1, -1], (6, 300))[rng.integers(6, size=120)]
    rc = yn.RollCalls(np.where(rng.random(lines.shape) < 0.2, np.nan, lines))
    assert is_finite(yn.fit_ideal_points(rc))  # a fit that did not converge would warn
