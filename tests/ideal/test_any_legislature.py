"""The default fit on councils, courts and parliaments of every shape. All are simulated."""

import numpy as np
import pandas as pd
import pytest
from legislatures import legislature
from scipy.special import expit

import yeanay as yn
from yeanay.datasets import simulate_votes


def any_shape(seed):
    rng = np.random.default_rng(seed)
    members = [5, 7, 9, 15, 27, 60, 150, 700][seed % 8]
    return legislature(
        members=members,
        rollcalls=rng.integers(150, 400),
        parties=rng.integers(2, min(10, members // 2) + 1),
        discipline=rng.choice([0, 0.5, 0.9, 0.99, 1]),
        turnover=rng.choice([0, 0.3]),
        absence=rng.choice([0, 0.05, 0.3]),
        unanimous=rng.choice([0, 0.8]),
        seed=seed,
    )


@pytest.mark.parametrize("seed", range(48))
def test_any_shape_gives_the_true_order_and_sound_numbers(seed):
    rc = any_shape(seed)
    fit = yn.fit_ideal_points(rc)
    members = fit.members.join(rc.members["position"]).query("votes > 0")
    assert fit.converged
    assert members["sd"].between(0, 1.3, "right").all()
    assert ((fit.predict().loc[members.index, rc.votes.any()] - 0.5).abs() < 0.5).all(axis=None)
    ranked = members[fit.ranks()["rank"].notna()[members.index]]
    assert abs(ranked["ideal_point"].corr(ranked["position"])) > 0.9
    assert not {"left", "right"} & set(fit.ends)


@pytest.mark.parametrize("seed", range(16))
def test_order_and_unanimous_votes_move_nobody(seed):
    rc = any_shape(seed)
    votes = rc.votes.join(pd.DataFrame({f"u{n}": rc.votes.iloc[:, 0] ** 2 for n in range(200)}))
    votes = votes.sample(frac=1, random_state=seed).sample(frac=1, axis=1, random_state=seed)
    first, second = (yn.fit_ideal_points(yn.RollCalls(v)).members for v in (rc.votes, votes))
    assert ((first["ideal_point"] - second["ideal_point"]).abs() / first["sd"]).max() < 0.1


def test_a_split_council_stays_split_among_unanimous_votes():
    split = np.outer([1, 1, 1, 1, -1, -1, -1], np.ones(10))
    fit = yn.fit_ideal_points(yn.RollCalls(np.hstack([split, np.ones((7, 200))])))
    np.testing.assert_allclose(fit.ideal_points, [-0.866] * 4 + [1.155] * 3, atol=0.002)
    assert fit.predict().iloc[:, 10:].min(axis=None) > 0.99
    assert (fit.rollcalls["polarity"].iloc[10:] == 0).all()


def test_five_members_with_twenty_votes_are_spread_out():
    for seed in range(25):
        x = yn.fit_ideal_points(simulate_votes(5, 20, seed=seed).rc).ideal_points
        assert x.std(ddof=0) == pytest.approx(1)


def many_terms(terms, seats, stay, rollcalls, seed):
    """Votes by two parties at ±0.9, and each member's party and true position."""
    rng, size, total = np.random.default_rng(seed), stay + terms * (seats - stay), terms * rollcalls
    side = rng.choice([-1, 1], size)
    x = 0.9 * side + rng.normal(0, 0.4, size)
    odds = np.outer(x, rng.normal(0, 3, total)) + rng.normal(0, 2, total)
    seat = np.arange(size)[:, None] - (seats - stay) * (np.arange(total) // rollcalls)
    votes = np.where(rng.random(odds.shape) < expit(odds), 1, -1) * ((seat >= 0) & (seat < seats))
    return votes, pd.DataFrame({"party": np.where(side > 0, "R", "D")}), x


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("shape", [(30, 5, 4, 100), (40, 7, 5, 60)])
def test_a_councils_terms_face_one_way_though_some_are_of_one_party(shape, seed):
    votes, _, x = many_terms(*shape, seed)
    shuffled = np.random.default_rng(seed).permutation(votes, axis=1)
    assert (
        abs(np.corrcoef(yn.fit_ideal_points(yn.RollCalls(shuffled)).ideal_points, x)[0, 1]) > 0.95
    )


@pytest.mark.parametrize("labelled", [True, False])
@pytest.mark.parametrize("prior", ["learned", "paper"])
@pytest.mark.parametrize("seed", range(4))
def test_many_terms_with_few_members_in_common_all_face_one_way(seed, prior, labelled):
    votes, members, x = many_terms(terms=20, seats=50, stay=10, rollcalls=60, seed=seed)
    fit = yn.fit_ideal_points(yn.RollCalls(votes, members if labelled else None), prior=prior)
    assert abs(np.corrcoef(fit.ideal_points, x)[0, 1]) > 0.96


@pytest.mark.parametrize(
    "names",
    [
        ("DEM", "REP"),
        ("democrat", "republican"),
        ("Democratic Party", "Republican Party"),
        ("DFL", "GOP"),
    ],
)
def test_republicans_go_right_however_they_are_spelled(names):
    for seed in range(6):
        rc = simulate_votes(30, 60, seed=seed).rc
        parties = rc.members["party"].map(dict(zip("DR", names, strict=True)))
        fit = yn.fit_ideal_points(rc.replace(members=rc.members.assign(party=parties)))
        assert fit.ideal_points[parties == names[1]].mean() > 0.5
        assert fit.ends == ("left", "right")


def test_elsewhere_only_an_anchor_makes_a_left_and_a_right():
    rc = legislature(parties=5)
    rc = rc.replace(members=rc.members.replace({"party": {"A": "R", "C": "D"}}))
    fit = yn.fit_ideal_points(rc)
    medians = fit.ideal_points.groupby(rc.members["party"]).median()
    assert fit.ends == (medians.idxmin(), medians.idxmax())
    assert set(fit.ends) == {"R", "E"}
    assert yn.fit_ideal_points(rc, anchor="E").ends == ("left", "right")


def test_with_no_parties_the_ends_are_members():
    fit = yn.fit_ideal_points(yn.RollCalls(simulate_votes(9, 200).rc.votes))
    assert fit.ends == (str(fit.ideal_points.idxmin()), str(fit.ideal_points.idxmax()))


def test_members_with_two_votes_take_nobodys_rank():
    rc = simulate_votes(41, 300).rc
    visitors = rc.votes.loc[[0, 1, 2], :1].set_axis([41, 42, 43])
    alone, joined = (
        yn.fit_ideal_points(yn.RollCalls(votes), anchor=1)
        for votes in (rc.votes, pd.concat([rc.votes, visitors]))
    )
    assert joined.ranks()["rank"][[41, 42, 43]].isna().all()
    assert joined.ranks()["rank"].max() == 41
    assert len({fit.summary().loc["in the middle"].item() for fit in (alone, joined)}) == 1


@pytest.mark.parametrize("lapse", [0, 0.003])
def test_safe_votes_are_upset_as_often_as_predicted(lapse):
    rc, rng = simulate_votes(300, 1500, absence=0).rc, np.random.default_rng(1)
    votes = rc.votes * np.where(rng.random(rc.shape) < lapse, -1, 1)
    hidden = rng.random(rc.shape) < 0.4
    fit = yn.fit_ideal_points(yn.RollCalls(votes.mask(hidden)))
    yea, cast = fit.predict().to_numpy()[hidden], votes.to_numpy()[hidden]
    upset = np.minimum(yea, 1 - yea)
    met = np.count_nonzero(((yea > 0.5) != (cast > 0))[upset < 0.01])
    assert upset[upset < 0.01].sum() == pytest.approx(met, rel=0.25)
