"""The key to the codes of parliamentary groups."""

from collections.abc import Hashable, Iterable

import pandas as pd

from ..rollcalls import RollCalls


def group_key(rc: RollCalls, members: Iterable[Hashable] | None = None) -> pd.DataFrame:
    """For each group's code in the members' ``history``: its full ``name``, and its ``party``.

    The table is empty if the data do not name their groups, as the Italian data sets do.

    Parameters
    ----------
    rc
        The legislature.
    members
        Ids or names of the members whose groups to list. By default, everyone.

    Examples
    --------
    >>> import yeanay as yn
    >>> group_key(yn.datasets.camera_17()).loc["LNA"].tolist()
    ['Lega Nord e Autonomie', 'Lega']
    """
    spells = rc.members.get("spells", pd.Series(index=rc.members.index, dtype=object))
    if members is not None:
        wanted = [members] if isinstance(members, str) else members
        spells = spells.loc[[rc.member_id(who) for who in wanted]]
    table = pd.DataFrame(spells.explode().dropna().tolist(), columns=["group", "name", "party"])
    return table.dropna(subset="name").drop_duplicates("group").set_index("group").sort_index()
