"""The Congressional Research Service's two vocabularies of subjects, as one."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

import pandas as pd

from ..topics.labels import label_sets

# The words of a clerical note that opens many summaries, and would otherwise capture a topic:
# "This measure has not been amended since it was introduced. The summary of that version is ..."
CLERICAL_WORDS = ("measure", "amended", "introduced", "summary", "version", "repeated")
_RULES = tomllib.loads(files(__package__).joinpath("crs_subjects.toml").read_text("utf-8"))


def reconcile_subjects(subjects: pd.Series | Iterable[Iterable[str]]) -> pd.Series:
    """Translate CRS subjects, old or new, into issues that mean the same in every Congress.

    The CRS changed its vocabulary with the 111th Congress. Here renamed terms get one name, a
    narrow term brings its broad one with it, and other terms pass unchanged. The mapping, in
    ``crs_subjects.toml``, is model-labelled and is not the CRS's own.

    Parameters
    ----------
    subjects
        The subjects of each bill or roll call, such as ``rc.rollcalls["subjects"]``.

    Returns
    -------
    pandas.Series
        A sorted tuple of issues for each.

    Examples
    --------
    >>> reconcile_subjects([["Special days", "Commemorations"], ["Income tax credits"]]).tolist()
    [('Commemorations', 'Commemorative events and holidays'), ('Income tax', 'Taxation')]
    """
    return label_sets(subjects).map(_reconciled)


def _reconciled(terms: tuple[str, ...]) -> tuple[str, ...]:
    issues = {issue for term in terms for issue in _issues_of(term)}
    issues |= {issue for issue, pair in _RULES["pairs"].items() if issues.issuperset(pair)}
    return tuple(sorted(issues))


@cache
def _issues_of(term: str) -> list[str]:
    same, within = (
        [issue for issue, pattern in _RULES[kind].items() if re.search(pattern, term, re.I)]
        for kind in ("same", "within")
    )
    return (same or [term]) + within
