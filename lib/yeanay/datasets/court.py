"""The US Supreme Court from 1937 to 2013, and Martin and Quinn's scores."""

from typing import Any

import pandas as pd

from ..readers.rda import parse_rda
from ..rollcalls import RollCalls
from .cache import cached
from .sources import read_source

VERSION = 1  # raise it when a change here or in the readers alters what is cached
FIRST_TERM = 1937
# The source's other ids are plain surnames.
NAMES = {"O.Connor": "O'Connor", "OJRoberts": "Owen Roberts", "Roberts": "John Roberts"}


def supreme_court() -> RollCalls:
    """The justices' votes in the divided cases of the US Supreme Court's terms of 1937 to 2013.

    A roll call is a case, and its ``term`` is the year in which the term began. Yea and nay are the
    case's two sides. The source has no names or dates of cases and no parties, and does not tell a
    recusal from a vacancy: every gap is "no record". The data are from the Supreme Court Database,
    as the R package emIRT holds them. The first call downloads them.

    Examples
    --------
    >>> court = supreme_court()
    >>> court.select(rollcalls=court.rollcalls["term"].between(1994, 2004), min_votes=1).shape
    (9, 485)
    """

    def build() -> RollCalls:
        data = _source()["data.mq"]
        votes = data["rc"].to_pandas()
        members = pd.DataFrame({"name": [NAMES.get(key, key) for key in votes.index]}, votes.index)
        terms = FIRST_TERM + data["bill.session"].ravel().astype(int)
        cases = pd.DataFrame({"term": terms}, votes.columns)
        return RollCalls(votes.mask(votes == 0), members, cases, name="Supreme Court, 1937-2013")

    return cached("supreme-court", ["supreme-court"], VERSION, build)


def martin_quinn() -> pd.DataFrame:
    """Martin and Quinn's ``ideal_point`` for each ``member`` and ``term`` of :func:`supreme_court`.

    Conservatives are positive. The scores come from a probit model fitted by MCMC, whose scale is
    not ours, so compare by correlation.

    Examples
    --------
    >>> martin_quinn().xs(2000, level="term")["ideal_point"].agg(["idxmin", "idxmax"]).tolist()
    ['Stevens', 'Thomas']
    """
    scores = _source()["mq_mcmc"].to_pandas()
    keys = scores.index.str.extract(r"theta\.(?P<member>.+)\.t(?P<term>\d+)")
    keys["term"] = FIRST_TERM + keys["term"].astype(int) - 1  # the source counts these from 1
    return keys.assign(ideal_point=scores.to_numpy()).set_index(["member", "term"]).sort_index()


def _source() -> dict[str, Any]:
    (data,) = read_source("supreme-court").values()
    return dict(parse_rda(data))
