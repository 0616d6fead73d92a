"""The UN General Assembly from 1946 to 2019, and Bailey, Strezhnev and Voeten's scores."""

import io

import pandas as pd

from ..readers.rda import parse_rda
from ..rollcalls import Cast, RollCalls
from .cache import cached
from .sources import read_source

VERSION = 1  # raise it when a change here or in the readers alters what is cached
CASTS = {"yes": Cast.YEA, "no": Cast.NAY, "abstain": Cast.ABSTAIN}
# The countries that the scores call by another name than the votes do.
RENAMED = {
    "German Federal Republic": "Federal Republic of Germany",
    "Macedonia": "North Macedonia",
    "Swaziland": "Eswatini",
}


def un_assembly() -> RollCalls:
    """The roll calls of the UN General Assembly's first 74 sessions, 1946-2019.

    Members are indexed by the country's name, and ``code`` is its two letters. Roll calls have
    ``session, date, title, text``, the resolution as ``bill``, and any of six issue codes as
    ``subjects``. Abstentions are kept. The source does not tell an absent country from one that
    was not a member: every gap is "no record". The data are Erik Voeten's, as the R package
    unvotes holds them. The first call downloads them.

    Examples
    --------
    >>> un_assembly().tally[["yea", "nay", "abstain"]].sum().tolist()
    [693664, 65548, 110897]
    """
    return cached("un", ["un"], VERSION, _read)


def bailey_strezhnev_voeten() -> pd.DataFrame:
    """These authors' scores for each ``member`` and ``session`` of :func:`un_assembly`.

    The columns are ``ideal_point``, its 5% and 95% quantiles ``q05`` and ``q95``, and the number
    of ``votes`` behind it. The United States is positive. Their scale is not ours, so compare by
    correlation.

    Examples
    --------
    >>> bailey_strezhnev_voeten().xs(70, level="session")["ideal_point"].nlargest(2).index.tolist()
    ['United States', 'Israel']
    """
    (data,) = read_source("un-scores").values()
    table = pd.read_csv(io.BytesIO(data), encoding="cp1252")
    table["member"] = table["Countryname"].replace(RENAMED)
    columns = {"IdealPoint": "ideal_point", "Q5%": "q05", "Q95%": "q95", "NVotes": "votes"}
    table = table.set_index(["member", "session"]).sort_index()
    return table[list(columns)].rename(columns=columns)


def _read() -> RollCalls:
    files = read_source("un")
    votes, items, issues = (
        parse_rda(files[f"data/un_{part}.rda"]).astype({"rcid": int})
        for part in ("votes", "roll_calls", "roll_call_issues")
    )
    items = items.sort_values(["session", "date", "rcid"]).set_index("rcid")
    rollcalls = items[["date"]].assign(
        session=items["session"].astype(int),
        title=items["short"].fillna(items["descr"]).str.strip(),
        text=items["descr"].str.strip(),
        bill=items["unres"],
        subjects=issues["issue"].astype("str").groupby(issues["rcid"]).agg(list).map(tuple),
    )
    members = votes.groupby(votes["country"].astype("str")).agg(code=("country_code", "first"))
    votes["cast"] = votes["vote"].astype("str").map(CASTS)
    codes = votes.pivot(index="country", columns="rcid", values="cast")
    codes = codes.loc[members.index, rollcalls.index].fillna(Cast.NO_RECORD).astype("int8")
    return RollCalls.from_codes(codes, members, rollcalls, name="UN General Assembly, 1946-2019")
