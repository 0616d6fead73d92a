"""The usual names of columns, and the usual words and numbers for votes."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..rollcalls import Cast
from .cells import fold, text

_PEOPLE = """member mandate legislator voter mp mep deputy senator representative councillor
    councilor lawmaker politician person people abgeordneter depute deputato senatore diputado"""
_ROLLS = "rollcall roll rc poll division votazione scrutin abstimmung votacion"


def _joined(prefixes: str, suffixes: str) -> str:
    return " ".join(first + last for last in suffixes.split() for first in prefixes.split())


# Each role's names, folded, from the surest to the least sure.
_NAMES = f"name fullname bioname {_joined(_PEOPLE, 'name')} politician {_PEOPLE} nome nom nombre"
MEMBER_COLUMNS = {
    "member": f"{_joined(_PEOPLE, 'id')} icpsr bioguideid bioguide {_PEOPLE}",
    "name": _NAMES,
    "first_name": "firstname givenname vorname prenom nome",
    "last_name": "lastname surname familyname nachname cognome",
    "party": f"""party partyname {_joined(_PEOPLE, "party")} politicalparty group politicalgroup
        parliamentarygroup faction fraction fraktion fraktiongruppe partei parti groupe partito
        gruppo partido grupo partij caucus partycode partyid""",
    "state": "state stateabbrev province region canton country bundesland",
    "district": "district districtcode constituency riding ward wahlkreis",
    "gender": "gender sex female male",
}
ROLLCALL_COLUMNS = {
    "rollcall": f"""{_joined(_ROLLS, "id")} voteid {_joined(_ROLLS + " vote", "number num no nr")}
        {_ROLLS} motionid""",
    "date": f"date {_joined(_ROLLS + ' vote', 'date')} datum data fecha datetime timestamp",
    "title": f"""title {_joined(_ROLLS + " vote bill", "title name")} titel titre titolo titulo
        motion question votequestion""",
    "bill": "bill billid billnumber billno",
    "category": "category votetype",
    "text": f"text billtext summary description {_joined(_ROLLS + ' vote bill', 'description')}",
    "subjects": """subjects subject topics topic issues issue tags policyarea committee
        pollfirstcommittee""",
    "session": "session congress year",
    "chamber": "chamber",
}
VOTE_COLUMN = {
    "vote": """vote votecast cast castcode voteposition votetext votevalue votechoice choice option
        position ballot voted voto stimme votum stem value"""
}
COLUMNS = MEMBER_COLUMNS | ROLLCALL_COLUMNS | VOTE_COLUMN
KNOWN_COLUMNS = {"id", *" ".join(COLUMNS.values()).split()}

_WORDS = {
    Cast.YEA: """yea yeas yay aye ayes yes y for infavour infavor guilty true ja oui pour si sim
        favorevole afavor voor za dafur""",
    Cast.NAY: """nay nays no noes n against notguilty false nein non contre contrario contra
        encontra nao nee tegen nej nei przeciw dagegen""",
    Cast.ABSTAIN: """abstain abstained abstains abstention abstaining present enthaltung enthalten
        astenuto astenuta astensione abstencion abstencao onthouding avstar""",
    Cast.ABSENT: """absent absence notvoting didnotvote notvoted nv noshow abwesend nichtabgegeben
        nonvotant assente nonhavotato ausente afwezig franvarande""",
    Cast.EXCUSED: "excused excuse entschuldigt inmissione incongedo onleave presiding",
    Cast.NO_RECORD: "norecord na nan null notamember notinoffice",
}
WORDS = {word: cast for cast, words in _WORDS.items() for word in words.split()}
VOTEVIEW_CODES = dict(zip("0123456789", (Cast(int(cast)) for cast in "0111222334"), strict=True))
_NUMBER = re.compile(r"[-+]?\d+")


def own_words(words: Mapping[Any, str] | None) -> dict[str, Cast]:
    """The user's words, keyed as :func:`meaning` looks them up."""
    casts = {cast.label: cast for cast in Cast}
    if unknown := [label for label in (words or {}).values() if label not in casts]:
        raise ValueError(f"words= maps each word of yours to one of {list(casts)}, not {unknown}.")
    return {text(word).casefold(): casts[label] for word, label in (words or {}).items()}


def meaning(word: str, own: Mapping[str, Cast]) -> Cast | None:
    """What a word means wherever it stands. Numbers and signs depend on their company."""
    return own.get(word.casefold(), WORDS.get(fold(word)))


def to_casts(votes: pd.Categorical, own: Mapping[str, Cast], hint: str = "") -> NDArray[np.int8]:
    """Each cell's cast, or an error that lists every word whose meaning is not plain."""
    counts = {str(word): count for word, count in votes.value_counts().items() if count}
    found = {word: meaning(word, own) for word in counts}
    sides = {Cast.YEA, Cast.NAY} & set(found.values())
    rest = {word for word in counts if found[word] is None}
    numbers = {word for word in rest if _NUMBER.fullmatch(word)}
    plain: dict[str, Cast] = {}
    if "+" in rest:
        plain = {"+": Cast.YEA, "-": Cast.NAY}
    elif not sides:
        plain = _plain_numbers({word: counts[word] for word in numbers})
    if Cast.NAY in sides | set(plain.values()):
        plain = dict.fromkeys("-–—.", Cast.NO_RECORD) | plain
    if unknown := sorted(rest - set(plain), key=lambda word: (-counts[word], word)):
        listed = ", ".join(f"{word[:40]!r} ({counts[word]:,}×)" for word in unknown[:20])
        raise ValueError(
            f"Cannot tell what these votes mean: {listed}{', ...' * (len(unknown) > 20)}. Give "
            f"each a meaning from {[cast.label for cast in Cast]}, as in "
            f"words={{{unknown[0][:40]!r}: 'yea'}}.{hint}"
        )
    found |= {word: plain[word] for word in rest}
    sides = {Cast.YEA, Cast.NAY} & set(found.values())
    if not sides:
        raise ValueError(f"The votes hold no yea or nay, only {list(counts)}.{hint}")
    if sides == {Cast.YEA} and "" not in own and votes.isna().any():
        raise ValueError(
            "The votes hold yeas and blanks but no nay, so the blanks may be nays. Say which, with "
            "words={'': 'nay'} or words={'': 'no record'}."
        )
    lookup = [found.get(word) or Cast.NO_RECORD for word in votes.categories]
    return np.array([*lookup, own.get("", Cast.NO_RECORD)], dtype=np.int8)[votes.codes]


def _plain_numbers(counts: Mapping[str, int]) -> dict[str, Cast]:
    used = {int(word) for word in counts}
    zeros, minus_ones = (sum(n for w, n in counts.items() if int(w) == v) for v in (0, -1))
    if used <= {1, 0} and 1 in used:
        code = {1: Cast.YEA, 0: Cast.NAY}
    elif used <= {1, 0, -1} and 0 < minus_ones >= zeros:  # else 0 may be nay, and -1 missing
        code = {1: Cast.YEA, -1: Cast.NAY, 0: Cast.ABSENT}
    elif {1, 6} <= used <= {1, 6, 7, 9} or {1, 6, 9} <= used <= {0, 1, 6, 7, 9}:
        code = {int(digit): cast for digit, cast in VOTEVIEW_CODES.items()}
    else:
        return {}
    return {word: code[int(word)] for word in counts}
