import numpy as np
import pandas as pd
import pytest

import yeanay as yn


def chamber(lines, sizes, noise=0.03, seed=0):
    """Parties that follow their lines, but for a few slips."""
    rng = np.random.default_rng(seed)
    votes = np.repeat(lines, sizes, axis=0)
    votes = np.where(rng.random(votes.shape) < noise, -votes, votes)
    party = np.repeat([chr(65 + number) for number in range(len(sizes))], sizes)
    return votes, pd.DataFrame({"party": party})


LINES = np.random.default_rng(1).choice([-1, 1], (3, 200))


def test_finds_the_planted_members_and_no_others():
    votes, members = chamber(LINES, [20, 20, 20])
    members.loc[[0, 25], "party"] = ["C", "A"]
    members.loc[1, "party"] = None
    found = yn.find_outliers(yn.RollCalls(votes, members), sparsity=20)
    assert found.outliers["bloc"].to_dict() == {0: "A", 25: "B"}
    shares = found.components.head(3).set_index("party")["share"]
    assert shares.to_dict() == {"A": 0.9, "B": 0.95, "C": 1}

    row = found.outliers.loc[25]
    others = votes[(members["party"] == "A") & (members.index != 25)].mean(axis=0)
    assert row["with_own"] == pytest.approx(np.corrcoef(votes[25], others)[0, 1])


def test_mirror_images_share_a_component_and_are_no_outliers():
    votes, members = chamber([LINES[0], -LINES[0]], [25, 15])
    found = yn.find_outliers(yn.RollCalls(votes, members), sparsity=35)
    assert set(found.members.loc[1, "bloc"]) == {"A", "B"}
    assert not found.members.loc[1, "candidate"].any()
    assert found.outliers.empty


def test_a_coalition_partner_is_no_outlier_for_one_free_vote():
    votes, members = chamber([LINES[0], LINES[0], LINES[1]], [20, 12, 20], noise=0)
    votes[23:32, 0] *= -1  # most of B leaves the coalition's line once, and three do not
    found = yn.find_outliers(yn.RollCalls(votes, members), sparsity=23)
    three = found.members.query("candidate and member in [20, 21, 22]")
    assert len(three) >= 3 and (three["with_bloc"] > three["with_own"]).all()
    assert (three[["disputed", "sided"]] == 1).all(axis=None)
    assert found.outliers.empty


@pytest.mark.parametrize(("disputes", "expected"), [(4, []), (5, [20])])
def test_five_disputes_out_of_five_are_the_least_that_beat_a_coin(disputes, expected):
    votes, members = chamber([LINES[0], LINES[0], LINES[1]], [20, 12, 20], noise=0)
    votes[21:32, :disputes] *= -1
    found = yn.find_outliers(yn.RollCalls(votes, members), sparsity=21)
    assert found.outliers.index.tolist() == expected


def test_ties_do_not_fall_by_row_order():
    votes, members = chamber(LINES, [20, 20, 20], noise=0)
    members.loc[::7, "party"] = "D"
    rows = np.random.default_rng(0).permutation(60)
    one = yn.find_outliers(yn.RollCalls(votes, members))
    other = yn.find_outliers(yn.RollCalls(votes[rows], members.iloc[rows]))
    pd.testing.assert_frame_equal(one.members, other.members)


def test_sparsity_must_leave_someone_out():
    rc = yn.RollCalls(*chamber(LINES, [10, 10, 10]))
    assert yn.find_outliers(rc).sparsity == 4
    with pytest.raises(ValueError, match="all 30 members"):
        yn.find_outliers(rc, sparsity=50)


@pytest.mark.parametrize("seed", range(40))
def test_any_small_legislature_gives_a_sound_result_or_advice(seed):
    rng = np.random.default_rng(seed)
    sizes = rng.choice([1, 1, 2, 3, 12], rng.integers(2, 16))
    lines = rng.choice([-1, 1], (len(sizes), rng.choice([1, 2, 3, 7, 30])))
    votes, members = chamber(lines, sizes, rng.choice([0, 0.1]), seed)
    votes = np.where(rng.random(votes.shape) < rng.choice([0, 0.1, 0.7]), np.nan, votes)
    rc = yn.RollCalls(votes, members.mask(rng.random(members.shape) < 0.1))

    def dna():
        sparsity = [None, 1, 3, 50][seed % 4]
        result = yn.fit_dna(rc, sparsity=sparsity, refine=seed % 3 == 0)
        for table in result.affinity, result.leave_one_out:
            np.testing.assert_allclose(table.sum(axis=1, skipna=False), 1)
        assert 0 < result.explained_variance < 1 + 1e-9
        assert result.intervals(draws=3).notna().all(axis=None)
        return result

    def outliers():
        result = yn.find_outliers(rc)
        assert (result.outliers["party"] != result.outliers["bloc"]).all()
        assert result.components["members"].max() <= result.sparsity
        return result

    for fit in dna, outliers:
        try:
            assert "<table" in fit()._repr_html_()
        except ValueError as error:
            advice = ("pass components=", "two or more", "unanimous", "ever varies", "A bloc of")
            assert any(words in str(error) for words in (*advice, "No member cast"))
