import numpy as np
import pandas as pd
import pytest

import yeanay as yn
from yeanay.evaluation import as_of, party_loyalty, party_spells

RC = yn.datasets.simulate_parties()


def test_last_spell_is_the_party():
    spells = party_spells(RC).groupby("member")
    assert spells["party"].last().equals(RC.members["party"])
    assert (spells.size() > 1).tolist() == RC.members["switched"].tolist()


def test_as_of_knows_nothing_later_but_the_outcome():
    then = as_of(RC.replace(members=RC.members.assign(parties="later ones")), "2017-02-27")
    leavers = RC.members.query("party == 'LeU'").index
    assert then.rollcalls["date"].max() <= pd.Timestamp("2017-02-27")
    assert not {"switched", "history", "spells", "parties"} & set(then.members)
    assert set(then.members.loc[leavers, "party"]) == {"PD"}
    assert then.members.loc[leavers, "switches_later"].all()
    assert not then.members.query("party == 'NCD'")["switches_later"].any()
    assert "m011" not in then.members.index  # left early


def test_the_day_of_a_switch_belongs_to_the_new_party():
    members = as_of(RC, "2017-02-28").members
    assert members.query("party == 'LeU'")["switches_later"].value_counts().index.tolist() == [
        False
    ]


def test_loyalty_leaves_out_the_member_ties_and_absences():
    votes = [[1, 1, 1], [1, -1, 0], [-1, -1, 1], [1, 1, 1], [1, 1, 1]]
    rc = yn.RollCalls(votes, pd.DataFrame({"party": ["A", "A", "A", "B", None]}))
    np.testing.assert_equal(party_loyalty(rc).to_numpy(), [0.5, np.nan, 0.5, np.nan, np.nan])


def test_bad_input():
    with pytest.raises(ValueError, match="no dated parties"):
        party_spells(yn.datasets.senate_109())
    with pytest.raises(ValueError, match="within the term"):
        as_of(RC, "2001-01-01")


def with_changed_spells(change):
    return RC.replace(members=RC.members.assign(spells=RC.members["spells"].map(change)))


def test_the_order_of_a_members_spells_does_not_matter():
    backwards = with_changed_spells(lambda spells: spells[::-1])
    pd.testing.assert_frame_equal(party_spells(backwards), party_spells(RC))
    assert as_of(backwards, "2017-02-28").members.equals(as_of(RC, "2017-02-28").members)


def test_a_spell_with_no_end_goes_on_and_one_with_no_start_is_refused():
    sitting = with_changed_spells(lambda spells: [*spells[:-1], spells[-1] | {"end": None}])
    assert as_of(sitting, "2018-01-01").members["party"].equals(RC.members["party"])
    with pytest.raises(ValueError, match="Give a start"):
        party_spells(with_changed_spells(lambda spells: [spells[0] | {"start": None}]))
