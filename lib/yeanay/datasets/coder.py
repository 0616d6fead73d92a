"""The issue coder that the labeled-LDA chapter fits, ready to use."""

from importlib.resources import files

import pandas as pd

from ..topics import Topics

FILE = files(__package__) / "issue_coder.parquet"


def issue_coder() -> Topics:
    """Labeled LDA with 74 issues, fitted to the bills of Congresses 106 to 111. It works offline.

    It is :func:`~yeanay.fit_topics` on the titles and CRS summaries in :func:`bills`, with
    :func:`reconcile_subjects` of their subjects as labels. It reads English about United States
    policy; check other texts with :meth:`~yeanay.topics.Topics.coverage`. A few very broad
    issues, "Congress" above all, get almost no weight, because narrower ones explain their bills.

    Examples
    --------
    >>> issues = issue_coder().transform(["To improve Medicare coverage of prescription drugs"])
    >>> issues.idxmax(axis=1).tolist()
    ['Health']
    """
    with FILE.open("rb") as stored:
        return Topics(pd.read_parquet(stored).T)
