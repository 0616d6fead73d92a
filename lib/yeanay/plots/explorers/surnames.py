"""Members' surnames, which a search ranks first."""

import re

import pandas as pd

BRACKETED = re.compile(r"\(.*?\)|\[.*?\]")  # a state or a party, as in "Smith (NJ)"
SUFFIX = re.compile(r"[\s,]+(Jr|Sr|II|III|IV)\b\.?", re.IGNORECASE)


def surnames(members: pd.DataFrame) -> pd.Series:
    """The ``last_name`` column where there is one, and elsewhere a guess from ``name``."""
    guessed = members["name"].astype("str").map(guess_surname)
    return members.get("last_name", guessed).astype("str").fillna(guessed)


def guess_surname(name: str) -> str:
    """What precedes a comma, or else what alone is in capitals, or else the last word."""
    name = SUFFIX.sub("", BRACKETED.sub("", name))
    if "," in name:
        return name.partition(",")[0]
    words = name.split()
    capitals = [word for word in words if word.isupper() and len(word) > 2 and "." not in word]
    in_mixed_case = not name.isupper()
    return " ".join(capitals if capitals and in_mixed_case else words[-1:])
