"""The Chamber of Deputies, as Egloff and Bavaud packaged it for R."""

import html
import re

import pandas as pd

from ..rollcalls import RollCalls
from .egloff_bavaud import parse_package
from .rda import parse_rda
from .spells import with_spells

PARTIES = {
    "PD": "PD",
    "FI-PDL": "PdL",
    "LNA": "Lega",
    "M5S": "M5S",
    "AP-CPE-NCD-NCI": "NCD",
    "MDP-LU": "LeU",
}
UNLISTED_GROUPS = {"LNA": "Lega Nord e Autonomie"}  # the source's table of groups lacks it
# The source writes groups' names in capitals. These words do not take one initial capital.
SPELLINGS = {word.title(): word for word in ("e", "con", "della", "per", "d'", "l'", "NCD", "MAIE")}
SPELLINGS["Liberta'"] = "Libertà"
CATEGORIES = {
    "Emendamento": "amendment",
    "Articolo": "article",
    "Ordine del Giorno": "order of the day",
    "Mozione": "motion",
    "Risoluzione": "resolution",
}


def parse_camera(data: bytes, name: str) -> RollCalls:
    """Read the bytes of the .rda file."""
    parts = parse_rda(data)
    codes, people, items = parse_package(parts)

    spells = pd.concat(people["parties"].to_dict(), names=["member"]).reset_index("member")
    spells = spells.rename(
        columns={"party_name": "group", "start_date": "start", "end_date": "end"}
    )
    spells = spells.astype({"group": "str"})
    spells["party"] = spells["group"].map(PARTIES).fillna("Other")
    names = parts["partys"].set_index("party_name")["party_name_long"].map(_group_name)
    spells["name"] = spells["group"].map(UNLISTED_GROUPS | names.to_dict())
    members = pd.DataFrame(
        {"name": people["first_name"] + " " + people["last_name"], "last_name": people["last_name"]}
    )

    category = items["type"].astype("str").map(CATEGORIES).fillna("other")
    for flag, word in (
        ("final_vote", "final"),
        ("trust_vote", "confidence"),
        ("secret_vote", "secret"),
    ):
        category = category.mask(items[flag], word)
    texts = items["description"].map(html.unescape).map(html.unescape)  # some are escaped twice
    titles = texts.str.split().str.join(" ").str.replace("'+", "'", regex=True)  # doubled as in SQL
    rollcalls = items[["date"]].assign(title=titles, bill=items["act_id"], category=category)
    return RollCalls.from_codes(codes, with_spells(members, spells), rollcalls, name=name)


def _group_name(entry: str) -> str:
    """From "CIVICI E INNOVATORI (CI) (19.03.2013-10.07.2017)" to "Civici e Innovatori"."""
    name = entry.partition(" (")[0].title()
    return re.sub(r"\w+'?", lambda word: SPELLINGS.get(word[0], word[0]), name)
