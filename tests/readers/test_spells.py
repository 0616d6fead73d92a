import pandas as pd

from yeanay.readers.spells import with_spells


def test_a_return_is_a_new_spell_and_a_renewal_is_not():
    spells = pd.DataFrame(
        {
            "member": list("aaabb"),
            "group": list("XXYXX"),
            "start": pd.to_datetime(["2016", "2013", "2014", "2013", "2015"]),
            "end": pd.to_datetime(["2018", "2014", "2016", "2015", "2018"]),
        }
    )
    members = with_spells(pd.DataFrame(index=list("abc")), spells.assign(party="Other"))
    assert members["switched"].tolist() == [True, False, False]
    assert members.loc["a", "history"] == "X (2013-01) → Y (2014-01) → X (2016-01)"
    assert members.loc["b", "spells"] == (
        {"group": "X", "party": "Other", "start": "2013-01-01", "end": "2018-01-01"},
    )
