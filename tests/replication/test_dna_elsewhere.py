"""Political DNA's defaults on bodies that the paper never saw, against what is known of them."""

import numpy as np
import pytest
from samples import SAMPLES, european_parliament, needs_samples

import yeanay as yn

pytestmark = pytest.mark.real_data


def at_home(dna):
    """Whether each member is closest to their own party when left out."""
    return dna.leave_one_out.idxmax(axis=1) == dna.members["party"]


def test_the_swiss_are_in_their_own_parties_and_so_is_one_who_was_often_absent():
    dna = yn.fit_dna(yn.datasets.swiss_council())
    assert at_home(dna).mean() >= 0.98
    assert at_home(dna)[dna.members["party"] == "GPS"].all()
    assert dna.leave_one_out.loc["3865", "SP"] > 0.9


@needs_samples
def test_the_first_european_parliaments_members_are_in_their_own_groups():
    rc = european_parliament()
    assert at_home(yn.fit_dna(rc)).mean() >= 0.93


@needs_samples
def test_the_bundestags_grand_coalition_is_reported_as_voting_alike():
    files = [SAMPLES / f"bundestag/{kind}_111.parquet" for kind in ("votes", "mandates", "polls")]
    dna = yn.fit_dna(yn.read_votes(*files))
    pairs = dna.alike.query("party != 'fraktionslos'")  # most of those had left the AfD
    assert pairs[["party", "larger"]].to_numpy().tolist() == [["SPD", "CDU/CSU"]]
    assert "SPD with CDU/CSU" in repr(dna)
    coalition = dna.affinity.loc[dna.members["party"] == "SPD", ["SPD", "CDU/CSU"]]
    assert coalition.sum(axis=1).median() > 0.99


def test_the_rehnquist_courts_most_liberal_justice_is_not_taken_for_a_sure_republican():
    """Republicans appointed two of the four liberals, so a liberal record leaves it in doubt."""
    court = yn.datasets.supreme_court()
    court = court.select(rollcalls=court.rollcalls["term"].between(1994, 2004), min_votes=1)
    appointed_by = np.where(court.members["name"].isin(["Ginsburg", "Breyer"]), "D", "R")
    dna = yn.fit_dna(court.replace(members=court.members.assign(party=appointed_by)))
    democratic = dna.affinity["D"]
    assert set(democratic.nlargest(4).index) == {"Stevens", "Ginsburg", "Breyer", "Souter"}
    assert democratic.idxmax() == "Stevens"
