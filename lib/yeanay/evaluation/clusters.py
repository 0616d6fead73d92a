"""Votes on one bill are not independent evidence, so its roll calls form one cluster."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..rollcalls import RollCalls

# A bill with more than this share of the roll calls is the whole agenda, like a budget session's,
# or a placeholder. As one cluster it would leave too little to fit on, or to compare it with.
WHOLE_AGENDA = 0.9


def bill_clusters(rc: RollCalls) -> NDArray:
    """Each roll call's cluster: 0, 1, ... in the order of the ids. One with no bill is alone."""
    bills = rc.rollcalls["bill"]
    bills = bills.mask(bills.map(bills.value_counts()) > WHOLE_AGENDA * len(bills))
    rank = pd.Series(np.argsort(np.argsort(bills.index.astype(str))), bills.index)
    first = rank.groupby(bills).transform("min").fillna(rank)
    return np.unique(first, return_inverse=True)[1]
