"""Votes on one bill count as one piece of evidence, in every test and in cross-validation."""

import numpy as np
import pandas as pd
import pytest

import yeanay as yn
from yeanay.evaluation import bootstrap_test, held_out_predictions, permutation_test
from yeanay.evaluation.clusters import bill_clusters
from yeanay.evaluation.statistics import clustered_errors

COPIES = np.arange(320) // 4


def once(penalty=np.inf, seed=0):
    truth = yn.datasets.simulate_votes(40, 80, n_issues=4, penalty=penalty, seed=seed)
    return truth.rc, truth.issues.to_numpy()


def four_times(rc, issues):
    """Every other copy is a motion to table, on which the yeas and nays change places."""
    votes = rc.votes.to_numpy()[:, COPIES] * np.resize([1, -1], len(COPIES))
    return yn.RollCalls(votes, rc.members, pd.DataFrame({"bill": COPIES})), issues[COPIES]


def gain_from_issues(rc, issues):
    """In standard errors."""
    table = yn.cross_validate(rc, {"none": {}, "issues": {"issues": issues}}, 3, n_jobs=1)
    return table.loc["issues", "difference"] / table.loc["issues", "se"]


@pytest.mark.parametrize(
    ("bills", "clusters"),
    [
        (["b", None, "a", "b", None], [0, 1, 2, 0, 3]),
        (["a", "a", "a", "b"], [0, 0, 0, 1]),
        (["budget"] * 3, [0, 1, 2]),
    ],
)
def test_a_bill_is_one_cluster_unless_it_is_the_whole_agenda(bills, clusters):
    rc = yn.RollCalls(np.ones((2, len(bills))), rollcalls=pd.DataFrame({"bill": bills}))
    assert bill_clusters(rc).tolist() == clusters


def test_repeated_votes_give_no_more_discoveries_than_luck():
    tables = [bootstrap_test(*four_times(*once(seed=seed)), refits=20) for seed in range(4)]
    assert 0.02 < np.mean([table["p_value"] < 0.05 for table in tables]) < 0.08
    assert sum(table["significant"].sum() for table in tables) <= 2


def test_real_effects_score_the_same_when_votes_are_repeated():
    rc, issues = once(penalty=1)
    single, repeated = (bootstrap_test(*data) for data in [(rc, issues), four_times(rc, issues)])
    assert np.polyfit(single["score"], repeated["score"], 1)[0] == pytest.approx(1, abs=0.1)
    assert repeated["significant"].sum() > 0.7 * single["significant"].sum() > 10


def test_issues_dealt_at_random_to_the_senates_bills_give_no_more_than_luck():
    rc = yn.datasets.senate_109()
    dealt = np.eye(10)[np.random.default_rng(0).integers(10, size=rc.shape[1])]
    table = bootstrap_test(rc, dealt[bill_clusters(rc)], refits=20)
    assert (table["p_value"] < 0.05).mean() < 0.075
    assert table["significant"].sum() <= 2


def test_the_papers_test_passes_one_in_21_when_votes_are_repeated():
    assert permutation_test(*four_times(*once()))["significant"].mean() < 2 / 21
    assert permutation_test(*four_times(*once(penalty=1)))["significant"].mean() > 4 / 21


def test_repeated_votes_show_a_gain_from_issues_only_if_there_is_one():
    assert gain_from_issues(*four_times(*once())) < 2
    assert gain_from_issues(*four_times(*once(penalty=1))) > 2


def test_a_members_votes_on_a_bill_are_hidden_together():
    rc, _ = four_times(*once())
    votes = held_out_predictions(rc, {"none": {}}, 3, n_jobs=1).votes.reset_index()
    assert (votes.groupby(["member", COPIES[votes["rollcall"]]])["fold"].nunique() == 1).all()
    assert (votes.groupby("rollcall")["fold"].nunique() == 3).all()
    assert votes.groupby("cluster")["rollcall"].nunique().tolist() == [4] * 80


def test_copies_do_not_shrink_the_standard_errors():
    values = np.random.default_rng(0).normal(size=200)
    members, bills = np.divmod(np.arange(200), 20)
    copied = clustered_errors(*(np.tile(column, 4) for column in (values, members, bills)))
    assert copied == pytest.approx(clustered_errors(values, members, bills))


def test_one_roll_call_a_bill_is_the_same_as_no_bills():
    rc, issues = once()
    named = rc.replace(rollcalls=pd.DataFrame({"bill": np.arange(80)[::-1]}))
    for test in (
        lambda rc: held_out_predictions(rc, {"none": {}}, 2, n_jobs=1).votes,
        lambda rc: bootstrap_test(rc, issues, refits=20),
        lambda rc: permutation_test(rc, issues, refits=2),
    ):
        assert test(named).equals(test(rc))
