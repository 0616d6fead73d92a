import dataclasses
import pickle

import numpy as np
import pandas as pd
import pytest
from scipy.special import softmax
from scipy.stats import multivariate_normal
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.preprocessing import scale

import yeanay as yn
from yeanay import Cast
from yeanay.dna.absences import READINGS

RC = yn.datasets.simulate_parties(members=100, rollcalls=80)
PARTY = RC.members["party"]


def with_parties(party):
    return RC.replace(members=RC.members.assign(party=party))


def posterior(scores, party, point, shrinkage):
    joint = {}
    for name, own in scores.groupby(party):
        covariance = (1 - shrinkage) * own.cov() + shrinkage * np.eye(own.shape[1])
        joint[name] = np.log(len(own)) + multivariate_normal(own.mean(), covariance).logpdf(point)
    return pd.Series(softmax(list(joint.values())), joint)


class Unbiased:
    """The paper's covariance, over n - 1, for scikit-learn to use."""

    def __init__(self, shrinkage):
        self.shrinkage = shrinkage

    def fit(self, points):
        sphere = self.shrinkage * np.eye(points.shape[1])
        self.covariance_ = (1 - self.shrinkage) * np.cov(points.T) + sphere


@pytest.mark.parametrize("shrinkage", [0, 0.1])
def test_papers_pipeline_is_scikit_learns_pca_and_qda(shrinkage):
    scores = PCA(3).fit_transform(scale(RC.votes.to_numpy(float)))
    scores /= np.sqrt(scores.var(axis=0).mean())
    qda = QuadraticDiscriminantAnalysis(
        solver="eigen", covariance_estimator=Unbiased(shrinkage), tol=0
    )
    qda.fit(scores, PARTY)
    dna = yn.fit_dna(RC, components=3, absences="zero", shrinkage=shrinkage)
    np.testing.assert_allclose(dna.affinity[qda.classes_], qda.predict_proba(scores), atol=1e-8)


def test_leave_one_out_by_hand():
    dna = yn.fit_dna(RC, absences="zero", shrinkage=0.05)
    for who in RC.members.index[::9]:
        expected = posterior(dna.scores.drop(who), PARTY, dna.scores.loc[who], 0.05)
        np.testing.assert_allclose(dna.leave_one_out.loc[who, expected.index], expected, atol=1e-9)
    assert dna.log_score == pytest.approx(np.log(dna.members["own_left_out"]).mean())
    others = PARTY.map(PARTY.value_counts()) - 1
    assert dna.baseline == pytest.approx(np.log(others / 99).mean())


@pytest.mark.parametrize("who", ["m001", "m011", "m090"])
def test_leaving_out_is_the_same_as_blanking_the_party(who):
    options = {"components": 3, "sparsity": 20, "absences": "shared", "shrinkage": 0.05}
    left_out = yn.fit_dna(RC, **options).leave_one_out.loc[who]
    blanked = yn.fit_dna(with_parties(PARTY.drop(who)), **options).affinity.loc[who]
    np.testing.assert_allclose(blanked[left_out.index], left_out, atol=1e-8)


def test_codings_agree_when_every_cell_is_observed():
    rc = RC.replace(codes=np.where(RC.votes == 0, Cast.ABSTAIN, RC.codes))
    zero, *others = (yn.fit_dna(rc, absences=a).affinity for a in READINGS)
    for other in others:
        pd.testing.assert_frame_equal(zero, other)


@pytest.mark.parametrize(
    ("cast", "absences", "uninformed"),
    [
        (Cast.NO_RECORD, "recorded", True),
        (Cast.EXCUSED, "recorded", True),
        (Cast.ABSENT, "recorded", False),
        (Cast.ABSENT, "missing", True),
        (Cast.ABSENT, "shared", True),
        (Cast.ABSENT, None, True),
        (Cast.ABSTAIN, "shared", False),
        (Cast.ABSTAIN, "missing", False),
        (Cast.NO_RECORD, "zero", False),
    ],
)
def test_one_unanimous_vote_leaves_the_party_sizes(cast, absences, uninformed):
    codes = RC.codes.copy()
    codes[0], codes[:, 0] = cast, Cast.YEA
    dna = yn.fit_dna(RC.replace(codes=codes), absences=absences)
    gap = (dna.affinity.iloc[0] - PARTY.value_counts(normalize=True)).abs().max()
    assert gap < 1e-4 if uninformed else gap > 0.1


def test_default_beats_the_papers_coding_on_members_whose_votes_are_hidden():
    codes, hidden = RC.codes.copy(), PARTY.index[::4]
    codes[::4, 12:] = Cast.NO_RECORD
    rc = with_parties(PARTY.drop(hidden)).replace(codes=codes)

    def score(absences):
        affinity = yn.fit_dna(rc, absences=absences).affinity
        return np.mean([np.log(affinity.loc[who, PARTY[who]]) for who in hidden])

    assert score(None) > score("zero")


@pytest.mark.parametrize("sparsity", [None, 1, 10])
def test_order_of_rows_and_columns_changes_nothing(sparsity):
    rng = np.random.default_rng(0)
    rows, columns = rng.permutation(100), rng.permutation(80)
    shuffled = yn.RollCalls.from_codes(
        RC.codes[rows][:, columns], RC.members.iloc[rows], RC.rollcalls.iloc[columns]
    )
    one, other = (yn.fit_dna(rc, sparsity=sparsity) for rc in (RC, shuffled))
    assert other.affinity.index.equals(shuffled.members.index)
    pd.testing.assert_frame_equal(one.affinity, other.affinity.loc[one.affinity.index])
    pd.testing.assert_frame_equal(one.loadings, other.loadings.sort_index())


def test_cleaning_drops_secret_and_constant_roll_calls_and_silent_members():
    codes = RC.codes.copy()
    codes[:, 0], codes[:, 1], codes[::2, 1], codes[5] = Cast.YEA, 0, Cast.ABSENT, Cast.ABSENT
    dna = yn.fit_dna(RC.replace(codes=codes), absences="zero")
    kept = RC.select(members=PARTY.index.delete(5), rollcalls=RC.rollcalls.index[2:])
    pd.testing.assert_frame_equal(dna.affinity, yn.fit_dna(kept, absences="zero").affinity)


def test_party_of_one_and_member_of_none():
    party = PARTY.drop("m002")
    party["m001"] = "Alone"
    dna = yn.fit_dna(with_parties(party))
    assert dna.leave_one_out.loc["m001", "Alone"] == 0 < dna.affinity.loc["m001", "Alone"]
    assert dna.baseline < dna.log_score < 0
    assert dna.members.loc["m002", "closest"] == "PD"
    assert np.isnan(dna.members.loc["m002", "own"])


def test_perfect_discipline_needs_shrinkage():
    lines = np.repeat([[1, 1, -1, 1], [-1, 1, 1, -1], [1, -1, -1, -1]], 4, axis=0)
    rc = yn.RollCalls(lines, pd.DataFrame({"party": np.repeat(list("ABC"), 4)}))
    assert yn.fit_dna(rc).members["own"].min() > 0.999
    with pytest.raises(ValueError, match="singular"):
        yn.fit_dna(rc, shrinkage=0)
    with pytest.raises(ValueError, match="pass components=2"):
        yn.fit_dna(rc, components=3)


def test_map_puts_neighbours_side_by_side_and_members_at_their_average_corner():
    rng = np.random.default_rng(0)
    places = np.repeat(np.arange(5), 6)
    votes = np.sign(places[:, None] - rng.uniform(0, 4, 60) + rng.normal(0, 0.2, (30, 60)))
    rc = yn.RollCalls(votes, pd.DataFrame({"party": np.array(list("BEADC"))[places]}))
    dna = yn.fit_dna(rc)
    assert "".join(dna.corners.index) == "BEADC"
    np.testing.assert_allclose(np.hypot(*dna.corners.T.to_numpy()), 1)
    np.testing.assert_allclose(dna.members[["x", "y"]], dna.affinity.to_numpy() @ dna.corners)
    assert "".join(yn.fit_dna(rc, order=list("ABCDE")).affinity) == "ABCDE"


def test_parties_keep_their_corners_whatever_the_settings():
    codes = RC.codes.copy()
    codes[PARTY == "PdL", :50] = Cast.ABSENT  # a walk-out, which the codings read differently
    codes[PARTY == "LeU", 20:] = Cast.NO_RECORD
    rc = RC.replace(codes=codes)
    orders = {
        tuple(yn.fit_dna(rc, components=k, sparsity=p, absences=absences).corners.index)
        for k, p in [(2, None), (2, 3), (6, 20)]
        for absences in READINGS
    }
    assert len(orders) == 1


def test_tuning_agrees_with_single_fits():
    table = yn.tune_dna(RC, components=[1, 3], sparsity=[10, None])
    assert table["log_score"].is_monotonic_decreasing
    for row in table.drop_duplicates(["components", "sparsity"]).itertuples():
        options = {"components": row.components, "sparsity": row.sparsity, "absences": "shared"}
        dna = yn.fit_dna(RC, shrinkage=row.shrinkage, **options)
        expected = row.log_score, row.explained_variance
        assert (dna.log_score, dna.explained_variance) == pytest.approx(expected)


def test_intervals_repeat_and_narrow_with_more_data():
    dna = yn.fit_dna(RC, shrinkage=0.1)
    table = dna.intervals(draws=30)
    pd.testing.assert_frame_equal(table, dna.intervals(draws=30))
    assert table["affinity"].between(table["lower"] - 1e-3, table["upper"] + 1e-3).mean() > 0.95
    more = yn.fit_dna(yn.datasets.simulate_parties(members=300, rollcalls=240), shrinkage=0.1)
    narrow, wide = (t.eval("upper - lower").mean() for t in (more.intervals(draws=30), table))
    assert 0 < narrow < wide
    with pytest.raises(ValueError, match="between 0 and 1"):
        dna.intervals(level=90)


def test_result_is_immutable_and_escapes_names():
    dna = yn.fit_dna(with_parties(PARTY.replace("PD", "<b>")))
    table = dna.affinity
    table.iloc[0] = 7
    assert dna.affinity.max(axis=None) <= 1
    with pytest.raises(dataclasses.FrozenInstanceError):
        dna.shrinkage = 0
    assert "&lt;b&gt;" in dna._repr_html_()
    assert "chosen by the log score" in repr(pickle.loads(pickle.dumps(dna)))


@pytest.mark.parametrize(
    ("rc", "options", "message"),
    [
        (RC.votes, {}, "Pass a RollCalls"),
        (with_parties("A"), {}, "two or more"),
        (with_parties(None), {}, "two or more"),
        (RC.replace(codes=np.ones(RC.shape, int)), {}, "unanimous"),
        (RC.replace(codes=np.zeros(RC.shape, int)), {}, "No member cast"),
        (RC, {"absences": "drop"}, "'shared', 'missing', 'recorded', 'zero'"),
        (RC, {"settings": "best"}, "'chosen', 'paper'"),
        (RC, {"components": 0}, "whole number"),
        (RC, {"sparsity": 0.1}, "whole number"),
        (RC, {"shrinkage": 2}, "from 0 to 1"),
        (RC, {"order": ["PD"]}, "name each"),
    ],
)
def test_bad_input(rc, options, message):
    with pytest.raises(ValueError, match=message):
        yn.fit_dna(rc, **options)


def test_parties_that_are_numbers_can_be_ordered_by_number():
    rc = yn.datasets.simulate_parties(members=40, rollcalls=30)
    rc = rc.replace(members=rc.members.assign(party=[1, 2] * 20))
    assert yn.fit_dna(rc, order=[2, 1]).affinity.columns.tolist() == ["2", "1"]
