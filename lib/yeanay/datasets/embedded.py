"""The legislature that ships with the package."""

from pathlib import Path
from typing import cast

from ..rollcalls import RollCalls
from . import storage

SENATE_109 = Path(__file__).with_name("senate_109.zip")


def senate_109() -> RollCalls:
    """Every roll call of the 109th Senate (2005-2006). It needs no download.

    Keith Poole and Jeff Lewis compiled this record, which the R package pscl holds as ``s109``.
    Members are indexed by ICPSR id. A roll call's ``title`` and ``text`` are both the Senate's
    one-line description of it, and there are no subjects.

    Examples
    --------
    >>> senate = senate_109()
    >>> senate.shape
    (101, 645)
    >>> senate.casts.loc[senate.member_id("Obama"), "s259-109.2006"]
    'nay'
    """
    return cast(RollCalls, storage.load(SENATE_109))
