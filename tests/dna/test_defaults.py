"""What `fit_dna` does when told nothing, on legislatures of many shapes."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from legislatures import legislature

import yeanay as yn
from yeanay import Cast
from yeanay.dna.absences import observed_cells
from yeanay.dna.choice import ABSENCES, COMPONENTS, SHRINKAGES

SIZES = [(5, 2), (9, 2), (15, 3), (50, 4), (150, 7), (700, 10)]  # members, parties
HABITS = {
    "loose": {"discipline": 0.3},
    "perfect": {"discipline": 1},
    "turnover": {"turnover": 0.4, "dimensions": 2},
    "absent": {"absence": 0.3, "walkouts": 0.1, "discipline": 0.95},
    "consensual": {"unanimous": 0.8, "absence": 0.1},
}
SURE = 0.8  # an affinity that a reader would take for an answer


def with_absences(rc, cells):
    return rc.replace(codes=np.where(cells & (rc.codes != Cast.NO_RECORD), Cast.ABSENT, rc.codes))


def whipped(lines, sizes):
    """Parties A, B and so on, whose members all cast their party's line."""
    party = np.repeat(list("ABCDEFGHIJ"[: len(sizes)]), sizes)
    codes = np.repeat(np.array(lines, np.int8), sizes, axis=0)
    rollcalls = pd.DataFrame(index=range(codes.shape[1]))
    return yn.RollCalls.from_codes(codes, pd.DataFrame({"party": party}), rollcalls)


@pytest.mark.parametrize(("seed", "shape"), list(enumerate(product(SIZES, HABITS))), ids=str)
def test_any_shape_beats_party_sizes_and_keeps_a_loyal_absentee_out_of_other_parties(seed, shape):
    (members, parties), habit = shape
    rc = legislature(members=members, parties=parties, rollcalls=120, seed=seed, **HABITS[habit])
    party, rng = rc.members["party"], np.random.default_rng(seed)
    # A newcomer votes the line of the second largest party, but misses most roll calls.
    home = party.value_counts().index[1]
    line = np.sign(rc.votes[party == home].mean()).to_numpy()
    at_length = np.cumsum(line != 0) <= 0.7 * np.count_nonzero(line)
    away = rng.random(120) < 0.7 if seed % 2 else at_length
    record = np.select([away | (line == 0), line > 0], [Cast.ABSENT, Cast.YEA], Cast.NAY)
    people = pd.concat([rc.members, pd.DataFrame({"party": [home]}, ["absentee"])])
    dna = yn.fit_dna(yn.RollCalls.from_codes(np.vstack([rc.codes, record]), people, rc.rollcalls))

    np.testing.assert_allclose(dna.affinity.sum(axis=1), 1)
    assert dna.log_score > dna.baseline
    assert dna.leave_one_out.loc["absentee"].drop(home).max() < SURE


@pytest.mark.parametrize(("members", "parties"), SIZES[1:])
def test_perfect_discipline_puts_everyone_in_their_own_party(members, parties):
    rc = legislature(members=members, parties=parties, discipline=1, absence=0.1, turnover=0.1)
    table = yn.fit_dna(rc).members.query("votes >= 100")
    assert (table["closest"] == table["party"]).all()


def test_a_member_who_is_often_absent_is_not_given_to_the_party_that_is_most_absent():
    rc = legislature(parties=4, discipline=0.9)
    party, who = rc.members["party"].to_numpy(), rc.members.index[0]
    rates = np.where(party == "D", 0.5, 0.02)
    rates[0] = 0.9
    rc = with_absences(rc, np.random.default_rng(0).random(rc.shape) < rates[:, None])
    assert yn.fit_dna(rc, settings="paper").leave_one_out.loc[who].idxmax() != "A"
    assert yn.fit_dna(rc).leave_one_out.loc[who].idxmax() == "A"


def test_walkouts_tell_apart_parties_that_cast_the_same_votes():
    line = np.tile([Cast.YEA, Cast.NAY], 30)
    walks_out = np.where(np.arange(60) < 12, Cast.ABSENT, line)
    rc = whipped([line, walks_out, np.roll(line, 1)], [30, 20, 40])
    dna = yn.fit_dna(rc)
    assert dna.absences == "shared"
    assert dna.members["own_left_out"].min() > 0.99
    assert yn.fit_dna(rc, absences="missing").members.query("party == 'B'")["own"].max() < 0.5


def test_a_long_illness_that_covers_an_allys_one_walkout_is_no_walkout():
    line = np.tile([Cast.YEA, Cast.NAY], 20)
    walks_out = np.where(np.arange(40) == 3, Cast.ABSENT, line)
    rc = whipped([line, walks_out, np.roll(line, 1)], [20, 20, 20])
    rc = with_absences(rc, np.outer(np.arange(60) == 0, np.arange(40) < 14))
    counted = observed_cells(rc, "shared") & (rc.codes == Cast.ABSENT)
    assert np.argwhere(counted).tolist() == [[member, 3] for member in range(20, 40)]
    assert yn.fit_dna(rc).affinity["B"].iloc[0] < SURE


def test_which_absences_count_does_not_depend_on_the_parties():
    rc = legislature(parties=4, absence=0.2, walkouts=0.2)
    shuffled = rc.members.assign(party=np.random.default_rng(0).permutation(rc.members["party"]))
    counted = observed_cells(rc, "shared")
    assert (counted & (rc.codes == Cast.ABSENT)).any()
    assert np.array_equal(counted, observed_cells(rc.replace(members=shuffled), "shared"))


def test_the_choice_is_the_strongest_shrinkage_within_an_error_of_the_best_setting():
    rc = legislature(members=40, parties=5, discipline=0.3, absence=0.1, walkouts=0.1, dimensions=2)
    grid = {"components": COMPONENTS, "sparsity": [None]}
    tables = {absences: yn.tune_dna(rc, absences=absences, **grid) for absences in ABSENCES}
    absences = max(tables, key=lambda absences: tables[absences]["log_score"].max())
    best, dna = tables[absences].iloc[0], yn.fit_dna(rc)
    assert (dna.components, dna.absences) == (best["components"], absences)

    def own(shrinkage):
        fit = yn.fit_dna(rc, components=dna.components, absences=absences, shrinkage=shrinkage)
        return np.log(fit.members["own_left_out"])

    gains = {s: own(best["shrinkage"]) - own(s) for s in SHRINKAGES}
    assert dna.shrinkage == max(s for s, gain in gains.items() if gain.mean() <= gain.sem())


@pytest.mark.parametrize(
    ("options", "chosen"),
    [
        ({}, ("components", "absences", "shrinkage")),
        ({"components": 3, "sparsity": 10, "refine": True}, ("absences", "shrinkage")),
        ({"absences": "zero", "sparsity": 10, "refine": True}, ("components", "shrinkage")),
        ({"settings": "paper"}, ()),
    ],
)
def test_the_result_says_what_was_chosen_and_those_settings_repeat_it(options, chosen):
    rc = legislature(members=50, rollcalls=60, parties=4, absence=0.1, walkouts=0.1)
    dna = yn.fit_dna(rc, **options)
    summary = dna.summary()
    assert dna.chosen == tuple(summary.index[summary.str.contains("chosen")]) == chosen
    again = yn.fit_dna(rc, **options, **{name: getattr(dna, name) for name in chosen})
    pd.testing.assert_frame_equal(again.affinity, dna.affinity, atol=1e-8)


def test_the_papers_settings_are_one_call_away_and_yield_to_those_given():
    rc = legislature(parties=4, absence=0.1)
    dna = yn.fit_dna(rc, settings="paper")
    assert (dna.components, dna.absences, dna.shrinkage) == (2, "zero", 0.01)
    dna = yn.fit_dna(rc, settings="paper", components=10)
    assert (dna.components, dna.absences, dna.shrinkage) == (10, "zero", 0.01)


@pytest.mark.parametrize(("disputes", "alike"), [(0, True), (5, True), (6, False)])
def test_parties_vote_alike_if_they_part_on_one_contested_roll_call_in_twenty(disputes, alike):
    line = np.r_[np.tile([Cast.YEA, Cast.NAY], 50), [Cast.YEA] * 400]
    rival = np.r_[np.roll(line[:100], 1), line[100:]]  # unanimous roll calls show nothing
    ally = np.r_[rival[:disputes], line[disputes:]]
    dna = yn.fit_dna(whipped([ally, line, rival], [10, 20, 15]))
    assert dna.alike.to_numpy().tolist() == [["A", "B", 1 - disputes / 100, 100]] * alike
    said = f"A with B ({100 - disputes}%)" if alike else "none"
    assert dna.summary()["parties that vote alike"] == said
    assert said in repr(dna)
    assert dna.summary().get("or to one that votes alike") == ("100.0%" if alike else None)
