"""Names for the topics that Gerrish and Blei released without any."""

import pandas as pd

from ..topics import name_topics
from .gerrish_blei import authors_issues
from .united_states import bills


def authors_topic_names() -> pd.DataFrame:
    """A name for each column of :func:`authors_issues`, and how sure it is.

    The names are inferred, by :func:`~yeanay.topics.name_topics`, from the bills' CRS subjects.
    Those are left as the CRS spelt them, since the paper has topics from both its vocabularies.

    Examples
    --------
    >>> names = authors_topic_names()
    >>> names.loc["topic 9", ["name", "certainty"]].tolist()
    ['Taxation', 'firm']
    >>> named = authors_issues().rename(columns=names["name"])
    """
    return name_topics(authors_issues(), bills()["subjects"])
