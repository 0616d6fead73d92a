"""The names of US chambers and Congresses."""

from typing import Any


def chamber_name(chamber: str) -> str:
    """The word "House" or "Senate", from either word or its initial."""
    for name in ("House", "Senate"):
        if str(chamber).strip().title() in (name, name[0]):
            return name
    raise ValueError(f"Unknown chamber {chamber!r}; choose 'house' or 'senate'.")


def term_name(congress: Any, chamber: Any) -> str:
    """A name such as "111th House" or "102nd Senate"."""
    if not str(congress).isdecimal():
        raise ValueError(f"congress must be a number such as 111, not {congress!r}.")
    name, number = chamber_name(chamber), int(congress)
    ending = {1: "st", 2: "nd", 3: "rd"}.get(0 if 10 < number % 100 < 14 else number % 10, "th")
    return f"{number}{ending} {name}"
