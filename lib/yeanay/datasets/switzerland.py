"""The Swiss National Council of 2015-2019."""

import pandas as pd

from ..readers.egloff_bavaud import parse_package
from ..readers.rda import parse_rda
from ..readers.spells import with_spells
from ..rollcalls import RollCalls
from .cache import cached
from .sources import read_source

VERSION = 1  # raise it when a change here or in the readers alters what is cached
# Each parliamentary group, and the party that holds most of its seats.
PARTIES = {"V": "SVP", "S": "SP", "RL": "FDP", "C": "CVP", "G": "GPS", "GL": "GLP", "BD": "BDP"}


def swiss_council() -> RollCalls:
    """Every electronic roll call of the Swiss National Council's 50th legislature, 2015-2019.

    A member's ``group`` is the last parliamentary group they sat in, and ``party`` is that group's
    main party: SVP, SP, FDP, CVP, GPS (the Greens), GLP or BDP. ``own_party`` tells the small
    parties apart. Other columns are as in :func:`camera_17`. A roll call's ``bill`` is the number
    of its item of business, whose ``title`` is in German, French or Italian. The data are from the
    Swiss Parliament, packaged by M. Egloff and F. Bavaud. The first call downloads them.

    Examples
    --------
    >>> swiss_council().shape
    (228, 4452)
    """
    return cached("swiss-50", ["swiss-50"], VERSION, _read)


def _read() -> RollCalls:
    (data,) = read_source("swiss-50").values()
    codes, people, items = parse_package(parse_rda(data))
    spells = pd.concat(people["factions"].to_dict(), names=["member"]).reset_index("member")
    spells = spells.rename(columns={"faction": "group", "start_date": "start", "end_date": "end"})
    spells = spells.astype({"group": "str"}).assign(party=spells["group"].map(PARTIES))
    members = people[["last_name", "canton"]].assign(
        name=people["first_name"] + " " + people["last_name"],
        own_party=[held["party_name"].iloc[-1] for held in people["parties"]],
    )
    columns = {"vote_date": "date", "affair_title": "title", "affair_id": "bill"}
    columns |= {"vote_type": "question", "meaning_yes": "yea_means", "meaning_no": "nay_means"}
    rollcalls = items[list(columns)].rename(columns=columns)
    order = rollcalls["date"].argsort(kind="stable").to_numpy()
    name = "Swiss National Council, 2015-2019"
    return RollCalls.from_codes(
        codes[:, order], with_spells(members, spells), rollcalls.iloc[order], name=name
    )
