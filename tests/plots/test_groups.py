import pandas as pd
import pytest

import yeanay as yn
from yeanay.readers.spells import with_spells

SPELLS = pd.DataFrame(
    {
        "member": [0, 0, 1, 2],
        "group": ["V", "M", "V", "X"],
        "name": ["Verdi", "Moderati", "Verdi", None],
        "party": ["Greens", "Other", "Greens", "Other"],
        "start": pd.to_datetime(["2013", "2015", "2013", "2013"]),
        "end": pd.to_datetime(["2015", "2018", "2018", "2018"]),
    }
)
MEMBERS = pd.DataFrame({"name": ["Ada", "Bice", "Ciro", "Dino"]})
RC = yn.RollCalls([[1], [1], [-1], [-1]], with_spells(MEMBERS, SPELLS))


def test_the_key_lists_each_named_group_of_the_chosen_members_once():
    assert list(yn.plots.group_key(RC).itertuples()) == [
        ("M", "Moderati", "Other"),
        ("V", "Verdi", "Greens"),
    ]
    assert yn.plots.group_key(RC, "Bice").index.tolist() == ["V"]
    assert yn.plots.group_key(RC, [0, "Dino"]).index.tolist() == ["M", "V"]


@pytest.mark.parametrize("load", [yn.datasets.senate_109, yn.datasets.simulate_parties])
def test_data_that_name_no_groups_have_an_empty_key(load):
    assert yn.plots.group_key(load()).shape == (0, 2)


@pytest.mark.real_data
@pytest.mark.parametrize(
    ("load", "code", "name"),
    [
        (yn.datasets.camera_17, "FDI-AN", "Fratelli d'Italia-Alleanza Nazionale"),
        (yn.datasets.senato_17_spring_2013, "LN-Aut", "Lega Nord e Autonomie"),
    ],
)
def test_every_code_in_an_italian_history_has_a_name(load, code, name):
    rc = load()
    key = yn.plots.group_key(rc)["name"]
    codes = rc.members["history"].str.split(" → ").explode().str.rpartition(" (")[0]
    assert set(codes.dropna()) == set(key.index)
    assert key[code] == name
    assert key.str.contains("mixed group").sum() == 1
