"""The political map: a regular polygon with a party at each corner (section 4.1)."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import leaves_list, linkage
from scipy.spatial.distance import pdist

from ..rollcalls import RollCalls
from .absences import observed_cells
from .coding import standardise
from .components import DIGITS


def like_minded_order(rc: RollCalls) -> list[str]:
    """Order parties so that neighbours vote alike, starting from the end that sorts first.

    It takes no setting of a fit, so that all maps of the same votes can be compared.
    """
    observed = observed_cells(rc, "recorded")
    belongs = pd.get_dummies(rc.members["party"], dtype=float)
    inside = belongs.to_numpy().T
    profiles = inside @ standardise(rc.votes.to_numpy(), observed) / (inside @ observed).clip(1)
    tree = linkage(pdist(profiles).round(DIGITS), "average", optimal_ordering=True)
    order = belongs.columns[leaves_list(tree)].tolist()
    return min(order, order[::-1])


def corners(parties: Sequence[str]) -> pd.DataFrame:
    """Points on the unit circle, clockwise from the lower left to the lower right."""
    angles = 2 * np.pi * (np.arange(len(parties)) + 0.5) / len(parties)
    places = np.column_stack([-np.sin(angles), -np.cos(angles)]).round(12) + 0.0
    return pd.DataFrame(places, pd.Index(parties, name="party"), ["x", "y"])
