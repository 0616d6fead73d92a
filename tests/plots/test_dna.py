import numpy as np
import pytest

import yeanay as yn

RC = yn.datasets.simulate_parties(members=60, rollcalls=40)


def test_map_draws_every_member_at_their_place_and_names_as_typed():
    party = RC.members["party"].replace("PD", r"$\x$").drop("m002")
    dna = yn.fit_dna(RC.replace(members=RC.members.assign(party=party)))
    ax = yn.plots.political_map(dna, label="Member 001")
    ax.figure.canvas.draw()
    drawn = {tuple(point) for dots in ax.collections for point in dots.get_offsets().tolist()}
    assert set(zip(dna.members["x"], dna.members["y"], strict=True)) <= drawn
    assert {text.get_text() for text in ax.texts} == {*party, "Member 001"}


def test_a_band_joins_parties_that_vote_alike_and_no_others():
    rc = yn.datasets.senate_109().select(party=["D", "R"])
    assert yn.plots.political_map(yn.fit_dna(rc)).get_legend() is None
    party = rc.members["party"].copy()
    party[party.index[party == "R"][::3]] = "Ally"
    dna = yn.fit_dna(rc.replace(members=rc.members.assign(party=party)))
    ax = yn.plots.political_map(dna)
    (band,), labels = ax.get_legend_handles_labels()
    assert labels == [text.get_text() for text in ax.get_legend().texts] == ["vote alike"]
    np.testing.assert_allclose(band.get_segments(), [dna.corners.loc[["Ally", "R"]]])


def test_two_parties_spread_upwards():
    ax = yn.plots.political_map(yn.fit_dna(yn.datasets.senate_109().select(party=["D", "R"])))
    places = {text.get_text(): text.get_position()[0] for text in ax.texts}
    assert places["D"] < 0 < places["R"]
    assert np.ptp(ax.collections[0].get_offsets()[:, 1]) > 0.1


def test_bars_and_lines_are_the_affinities_and_intervals():
    dna = yn.fit_dna(RC)
    intervals = dna.intervals(draws=5)
    ax = yn.plots.member_dna(dna, "Member 003", intervals=intervals)
    assert [bar.get_width() for bar in ax.patches] == dna.affinity.loc["m003"].tolist()
    ends = np.array(ax.collections[0].get_segments())[:, :, 0]
    np.testing.assert_allclose(ends, intervals.loc["m003"][["lower", "upper"]])
    with pytest.raises(ValueError, match="no single member"):
        yn.plots.member_dna(dna, "Nobody")


def test_one_member_can_be_labelled_by_a_numeric_id():
    ax = yn.plots.political_map(yn.fit_dna(yn.datasets.senate_109()), label=40103)
    assert ax.texts[-1].get_text() == "Ben Nelson"
