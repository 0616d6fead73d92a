"""The political map: a regular polygon with a party at each corner (section 4.1)."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import leaves_list, linkage


def like_minded_order(profiles: pd.DataFrame) -> list[str]:
    """Order parties so that neighbours vote alike, starting from the end that sorts first."""
    tree = linkage(profiles.to_numpy(), "average", optimal_ordering=True)
    order = profiles.index[leaves_list(tree)].tolist()
    return min(order, order[::-1])


def corners(parties: Sequence[str]) -> pd.DataFrame:
    """Points on the unit circle, clockwise from the lower left to the lower right."""
    angles = 2 * np.pi * (np.arange(len(parties)) + 0.5) / len(parties)
    places = np.column_stack([-np.sin(angles), -np.cos(angles)]).round(12) + 0.0
    return pd.DataFrame(places, pd.Index(parties, name="party"), ["x", "y"])
