"""The table of US bills, whichever format it came from, and its join to roll calls."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from ..rollcalls import RollCalls


def parse_bills(records: Iterable[dict[str, Any]]) -> pd.DataFrame:
    """A row for each bill among these unitedstates/congress records, indexed by its id."""
    columns = ["congress", "title", "short_title", "summary", "text", "subjects", "top_term"]
    rows = {}
    for bill in records:
        if "bill_id" in bill and "official_title" in bill:
            title, summary = bill["official_title"], (bill.get("summary") or {}).get("text")
            rows[bill["bill_id"]] = (
                int(bill["bill_id"].rpartition("-")[2]),
                title,
                bill.get("short_title"),
                summary,
                "\n\n".join(filter(None, (title, summary))) or None,
                tuple(bill.get("subjects") or ()),
                bill.get("subjects_top_term"),
            )
    table = pd.DataFrame(list(rows.values()), pd.Index(list(rows), name="bill"), columns)
    return table.sort_values(["congress", "bill"])


def attach_bills(rc: RollCalls, bills: pd.DataFrame) -> RollCalls:
    """Give each roll call its bill's ``text`` and ``subjects``. Where it has none, they stay.

    Parameters
    ----------
    rc
        Roll calls whose ``bill`` column holds the table's ids.
    bills
        A table from :func:`read_billstatus` or ``datasets.bills``.

    Examples
    --------
    >>> rc = RollCalls([[1], [-1]], rollcalls=pd.DataFrame({"bill": ["hr1-117"]}))
    >>> bills = pd.DataFrame({"text": ["Clean Air"], "subjects": [("Energy",)]}, ["hr1-117"])
    >>> attach_bills(rc, bills).rollcalls["subjects"].tolist()
    [('Energy',)]
    """
    table = rc.rollcalls
    found = bill_of_each(table, bills)
    if not table["bill"].isin(bills.index).any():
        raise ValueError(
            f"The roll calls are on bills such as {table['bill'].dropna().unique()[:3].tolist()}, "
            f"and the table has {bills.index[:3].tolist()}. Give both the same ids."
        )
    found["title"] = table["title"].astype(object).fillna(found["title"])
    found["subjects"] = found["subjects"].where(found["subjects"].map(np.size) > 0)
    changed = {key: found[key].fillna(table[key]) for key in found.columns if key in table}
    return rc.replace(rollcalls=table.assign(**changed))


def bill_of_each(rollcalls: pd.DataFrame, bills: pd.DataFrame) -> pd.DataFrame:
    """For each roll call, its bill's ``title, text, subjects, top_term, text_source``, or NaN."""
    if "text" not in bills or not bills.index.is_unique:
        raise ValueError("bills needs a 'text' column and one row for each id, like 'hr3590-111'.")
    columns = ["title", "summary", "text", "subjects", "top_term"]
    found = bills.reindex(index=rollcalls["bill"], columns=columns).set_axis(rollcalls.index)
    summarised = found["summary" if "summary" in bills else "text"].notna()
    source = summarised.map({True: "summary", False: "title"}).where(found["text"].notna())
    return found.drop(columns="summary").assign(text_source=source).astype(object)
