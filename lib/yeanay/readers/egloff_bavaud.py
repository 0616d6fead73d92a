"""The layout in which Egloff and Bavaud packaged the Italian and Swiss chambers for R."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..rollcalls import Cast

CASTS = {
    "No": Cast.NAY,
    "Yes": Cast.YEA,
    "Abstention": Cast.ABSTAIN,
    "The president is not voting": Cast.EXCUSED,
    "Excused": Cast.EXCUSED,
    "NA": Cast.NO_RECORD,
    "Did not participate": Cast.ABSENT,
    "Has voted": Cast.NO_RECORD,  # in a secret ballot
}


def parse_package(parts: dict[str, Any]) -> tuple[NDArray[np.int8], pd.DataFrame, pd.DataFrame]:
    """The cast codes, and the source's tables of members and roll calls in the same order."""
    polls = parts["polls"].to_pandas()
    people = parts["members_of_parliment"].astype({"i_id": "string"}).set_index("i_id")
    items = parts["voting_items"].set_index("v_id")
    codes = np.array([CASTS[word] for word in parts["poll_codes"]], np.int8)[polls.to_numpy()]
    return codes, people.loc[polls.index], items.loc[polls.columns]
