import json
import runpy
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.preprocessing import scale

import yeanay as yn
from yeanay.datasets import italy, sources

pytestmark = pytest.mark.real_data
TESTS = Path(__file__).parents[1]


@pytest.fixture
def key_votes():
    return yn.datasets.camera_17().select(category=["final", "confidence"], min_votes=1)


def test_camera_counts_and_confidence_votes(key_votes):
    camera = yn.datasets.camera_17()
    assert (camera.shape, key_votes.shape) == ((670, 24_930), (661, 535))
    assert camera.members["switched"].sum() == 207
    assert camera.select(category="secret").n_votes == 0
    tallies = {"2013-04-29": [453, 153], "2014-02-25": [378, 220], "2016-12-13": [368, 105]}
    for day, tally in tallies.items():
        confidence = camera.select(start=day, end=day, category="confidence")
        assert confidence.tally[["yea", "nay"]].to_numpy().tolist() == [tally]
    assert not camera.rollcalls["title"].str.contains(r"&#?\w+;|''").any()


def test_camera_rows_belong_to_the_right_members():
    """Two members have no row of votes, so a join by position would misplace most of the rest."""
    camera = yn.datasets.camera_17()
    terms = yn.evaluation.party_spells(camera).groupby("member").agg({"start": "min", "end": "max"})
    terms, dates = terms.loc[camera.members.index], camera.rollcalls["date"].to_numpy()
    week = np.timedelta64(7, "D")
    outside = (dates < terms[["start"]].to_numpy() - week) | (dates > terms[["end"]].to_numpy())
    assert (camera.votes.to_numpy()[outside] != 0).mean() < 0.001


def test_seven_senate_roll_calls():
    rc = yn.datasets.senato_17_spring_2013()
    assert rc.shape == (308, 7)
    tallies = rc.tally.loc[["17-12-1", "17-15-4", "17-26-2"], ["yea", "nay", "abstain"]]
    assert tallies.to_numpy().tolist() == [[279, 0, 0], [182, 61, 1], [259, 2, 6]]
    names = ["Fravezzi", "Campanella", "Bruni", "Ignazio Marino"]
    parties = rc.members.loc[map(rc.member_id, names), "party"]
    assert parties.tolist() == ["Other", "LeU", "Other", "PD"]  # as the paper gives them


def test_dump_reader_on_the_seven_roll_calls_with_the_real_roster(monkeypatch, tmp_path):
    seven = yn.datasets.senato_17_spring_2013()
    roster = sources.read_source("senato-17-roster")
    sittings = {
        number: subject.removeprefix("http://dati.senato.it")
        for subject, word, number in italy.senato.triples(roster["Leg17/dump-sedute-17.zip"])
        if word == "numeroSeduta"
    }
    (answer,) = sources.read_source("senato-17-spring-2013").values()
    triples = []
    for row in json.loads(answer)["results"]["bindings"]:
        cell = {key: v["value"].removeprefix("http://dati.senato.it") for key, v in row.items()}
        vote, link = cell["votazione"], cell["voto"].removeprefix("/osr/")
        triples += [(vote, link, cell["sen"]), (vote, "label", cell["oggetto"])]
        triples += [(vote, "seduta", sittings[cell["numeroSeduta"]])]
    for key, row in seven.tally.iterrows():
        totals = {"favorevoli": "yea", "contrari": "nay", "astenuti": "abstain"}
        triples += [(f"/votazione/{key}", word, str(row[cast])) for word, cast in totals.items()]
    archive = runpy.run_path(str(TESTS / "readers/senato_rdf.py"))["dump"](triples, files=2)

    def read_source(name):
        return {"": archive} if name == "senato-17-votes" else sources.read_source(name)

    monkeypatch.setattr(italy, "read_source", read_source)
    monkeypatch.setenv("YEANAY_CACHE", str(tmp_path))  # this is not the dump: keep it nowhere
    rc = yn.datasets.senato_17()
    assert rc.shape == (341, 7)
    pd.testing.assert_frame_equal(rc.votes.loc[seven.members.index], seven.votes)
    columns = ["date", "title", "category"]
    pd.testing.assert_frame_equal(rc.rollcalls[columns], seven.rollcalls[columns])
    assert set(rc.casts.loc[rc.member_id("Ignazio Marino")]) == {"yea", "absent"}


def test_marino_is_lega_by_the_papers_coding_and_unknown_where_his_gaps_are_unobserved():
    rc = yn.datasets.senato_17_spring_2013()
    marino = rc.member_id("Ignazio Marino")
    assert yn.fit_dna(rc, settings="paper").members.loc[marino, "closest"] == "Lega"
    affinity, sizes = yn.fit_dna(rc).affinity.loc[marino], rc.members["party"].value_counts()
    assert (affinity - sizes / sizes.sum()).abs().max() < 0.01


@pytest.mark.parametrize("until", ["2013-05-07", "2013-05-22"])
def test_marino_was_in_office_and_is_still_unknown_if_he_is_marked_absent(until):
    rc = yn.datasets.senato_17_spring_2013().select(min_votes=1)
    marino = rc.member_id("Ignazio Marino")
    mandate = yn.evaluation.party_spells(rc).loc[marino]
    assert rc.rollcalls["date"].between(mandate["start"], mandate["end"]).all()
    gaps = (rc.casts == "no record") & (rc.rollcalls["date"] <= until)
    for whose in gaps, gaps.mul(gaps.index == marino, axis=0):
        marked = rc.replace(codes=np.where(whose, yn.Cast.ABSENT, rc.codes))
        affinity, sizes = (
            yn.fit_dna(marked).affinity.loc[marino],
            rc.members["party"].value_counts(),
        )
        assert (affinity - sizes / sizes.sum()).abs().max() < 0.01


def test_on_the_camera_walkouts_count_and_no_fixed_setting_scores_better(key_votes):
    dna = yn.fit_dna(key_votes)
    assert dna.absences == "shared"
    assert dna.alike[["party", "larger"]].to_numpy().tolist() == [["NCD", "PD"]]
    for absences in "zero", "recorded", "missing":
        table = yn.tune_dna(key_votes, components=[2, 5, 10], sparsity=[None], absences=absences)
        assert dna.log_score >= table["log_score"].max()


def test_the_cameras_parties_keep_their_corners_under_every_coding(key_votes):
    fits = (yn.fit_dna(key_votes, absences=coding) for coding in ("zero", "recorded", "missing"))
    assert len({tuple(dna.corners.index) for dna in fits}) == 1


@pytest.mark.parametrize("components", [2, None])
def test_default_beats_the_papers_coding_on_held_out_parties(key_votes, components):
    """Five folds; the settings are chosen within each, without the held-out parties."""
    party = key_votes.members["party"]
    folds = np.random.default_rng(0).permutation(len(party)) % 5

    def score(absences):
        total = 0
        for fold in range(5):
            rc = key_votes.replace(
                members=key_votes.members.assign(party=party.mask(folds == fold))
            )
            affinity = yn.fit_dna(rc, components=components, absences=absences).affinity
            total += sum(np.log(affinity.at[pair]) for pair in party[folds == fold].items())
        return total / len(party)

    assert score(None) > score("zero")


def test_leave_one_out_gains_little_from_the_members_votes_in_the_components(key_votes):
    """Against scikit-learn's PCA and QDA, refitted in 20 folds with the members wholly left out."""
    votes, party = key_votes.votes.to_numpy(float), key_votes.members["party"].to_numpy()
    folds, logs = np.random.default_rng(0).permutation(len(party)) % 20, []
    for fold in range(20):
        train = folds != fold
        matrix = (votes - votes[train].mean(axis=0)) / votes[train].std(axis=0)
        scores = PCA(2, random_state=0).fit(scale(votes[train])).transform(matrix)
        scores /= np.sqrt(scores[train].var(axis=0).mean())
        qda = QuadraticDiscriminantAnalysis(reg_param=0.1).fit(scores[train], party[train])
        logs += list(qda.predict_log_proba(scores[~train])[party[~train, None] == qda.classes_])
    ours = yn.fit_dna(key_votes, settings="paper", shrinkage=0.1).log_score
    assert ours == pytest.approx(np.mean(logs), abs=0.02)
