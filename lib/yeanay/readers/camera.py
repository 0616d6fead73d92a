"""The Chamber of Deputies, as Egloff and Bavaud packaged it for R."""

import html
import io
import re

import numpy as np
import pandas as pd
import rdata

from ..rollcalls import Cast, RollCalls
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
CASTS = {
    "No": Cast.NAY,
    "Yes": Cast.YEA,
    "Abstention": Cast.ABSTAIN,
    "The president is not voting": Cast.EXCUSED,
    "Excused": Cast.EXCUSED,
    "NA": Cast.NO_RECORD,
    "Did not participate": Cast.ABSENT,
    "Has voted": Cast.NO_RECORD,  # in a secret ballot
}
CATEGORIES = {
    "Emendamento": "amendment",
    "Articolo": "article",
    "Ordine del Giorno": "order of the day",
    "Mozione": "motion",
    "Risoluzione": "resolution",
}


def parse_camera(data: bytes, name: str) -> RollCalls:
    """Read the bytes of the .rda file."""
    known = rdata.conversion.DEFAULT_CLASS_MAP
    classes = {
        **known,
        "tbl_df": known["data.frame"],
        "Date": lambda days, _: pd.to_datetime(days, unit="D"),
    }
    (parts,) = rdata.read_rda(io.BytesIO(data), constructor_dict=classes).values()
    polls = parts["polls"].to_pandas()
    people = parts["members_of_parliment"].set_index("i_id").loc[polls.index]
    items = parts["voting_items"].set_index("v_id").loc[polls.columns]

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
    titles = texts.str.split().str.join(" ").str.replace("''", "'")  # doubled as in SQL
    rollcalls = items[["date"]].assign(title=titles, bill=items["act_id"], category=category)
    codes = np.array([CASTS[word] for word in parts["poll_codes"]], np.int8)[polls.to_numpy()]
    return RollCalls.from_codes(codes, with_spells(members, spells), rollcalls, name=name)


def _group_name(entry: str) -> str:
    """From "CIVICI E INNOVATORI (CI) (19.03.2013-10.07.2017)" to "Civici e Innovatori"."""
    name = entry.partition(" (")[0].title()
    return re.sub(r"\w+'?", lambda word: SPELLINGS.get(word[0], word[0]), name)
