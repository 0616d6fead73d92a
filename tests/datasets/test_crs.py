import pandas as pd
import pytest

import yeanay as yn


def reconciled(*terms):
    return set(yn.datasets.reconcile_subjects([terms])[0])


@pytest.mark.parametrize(
    ("old", "new", "issue"),
    [
        ("House rules and procedure", "Legislative rules and procedure", None),
        ("Commemorations", "Commemorative events and holidays", None),
        ("Congressional sessions", "Congressional operations and organization", None),
        ("Postal facilities", "Postal service", None),
        ("Taxation", "Sales and excise taxes", None),
        (
            "Special months",
            "Commemorative events and holidays",
            "Commemorative events and holidays",
        ),
        (
            "Congressional reporting requirements",
            "Congressional oversight",
            "Congressional oversight",
        ),
    ],
)
def test_old_and_new_terms_meet(old, new, issue):
    assert (issue or old) in reconciled(old) & reconciled(new)


def test_a_pair_of_new_terms_makes_an_old_one():
    buildings = "Government buildings, facilities, and property"
    assert "Names" in reconciled(buildings, "Congressional tributes") - reconciled(buildings)


def test_other_terms_gaps_and_the_index_are_kept():
    subjects = pd.Series([["Wyoming"], None], ["a", "b"])
    assert yn.datasets.reconcile_subjects(subjects).to_dict() == {"a": ("Wyoming",), "b": ()}
