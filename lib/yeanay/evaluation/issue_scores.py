"""The score statistic of the bootstrap test: does a member lean one way on an issue?"""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..ideal import IdealPoints


def issue_scores(null: IdealPoints, theta: NDArray, bills: NDArray) -> NDArray:
    """Members × issues: the log-likelihood's slope in z at zero, over its standard error.

    ``bills`` numbers each roll call's cluster from 0, and the standard error is clustered by them.
    """
    votes, p = null.rc.votes.to_numpy(), null.predict().to_numpy()
    a = null.rollcalls.filter(like="polarity").to_numpy().T
    residual, expected = ((votes > 0) - p) * (votes != 0), p * (1 - p) * (votes != 0)
    # Roll calls that repeat each other share one roll call's weight.
    effects = _design_effects(residual * a[0], expected * a[0] ** 2, bills)
    residual, expected = residual / effects, expected / effects
    sizes = np.bincount(bills)
    long_bills = [np.flatnonzero(bills == bill) for bill in np.flatnonzero(sizes > 1)]
    # By the model's variance alone, a lone nay would score in the dozens. Averaged with the
    # squared residual, no single bill scores above √2. A bill of several roll calls has its
    # residuals summed before they are squared, in net_of.
    cautious = (expected + residual**2 * (sizes[bills] == 1)) / 2
    lever = a[0, :, None] * theta  # what a unit of z adds to each roll call's log-odds
    whole = cautious @ lever**2

    def net_of(*moves: NDArray) -> NDArray:
        """The scores, less the part that these other moves of the log-odds could explain."""

        def products(weight: NDArray) -> tuple[NDArray, NDArray]:
            weighted = [weight * move for move in moves]
            own = np.array([[np.vecdot(w, move) for move in moves] for w in weighted]).T
            return own, np.stack([w @ lever for w in weighted], axis=1)

        own, cross = products(expected)
        absorbed = np.linalg.pinv(own, 1e-10, hermitian=True) @ cross
        along = np.stack([residual * move for move in moves], axis=1)

        def slope(rollcalls: NDArray | slice) -> NDArray:
            explained = along[:, None, :, rollcalls].sum(axis=-1) @ absorbed
            return residual[:, rollcalls] @ lever[rollcalls] - explained[:, 0]

        own, cross = products(cautious)
        variance = whole + (absorbed * (own @ absorbed - 2 * cross)).sum(axis=1)
        variance += sum(slope(rollcalls) ** 2 for rollcalls in long_bills) / 2
        return slope(slice(None)) / np.sqrt(np.where(variance > 1e-8 * whole, variance, np.inf))

    # A strong stand on one issue drags the ideal point along, which would make the member's
    # other issues look like stands the other way. So they are scored net of the strongest.
    first = net_of(*a)
    strongest = np.abs(first).argmax(axis=1)
    return np.where(
        np.arange(theta.shape[1]) == strongest[:, None], first, net_of(*a, lever.T[strongest])
    )


def _design_effects(slopes: NDArray, variances: NDArray, bills: NDArray) -> NDArray:
    """For each roll call: its bill's variance, over what it would be with independent votes.

    It is 4 for a roll call entered four times. It is never below 1, and is 1 for a lone roll call.
    """
    observed = (pd.DataFrame(slopes.T).groupby(bills).sum().to_numpy() ** 2).sum(axis=1)
    independent = np.bincount(bills, variances.sum(axis=0))
    several = (np.bincount(bills) > 1) & (independent > 0)
    effects = np.divide(observed, independent, out=np.ones(len(several)), where=several)
    return np.maximum(effects, 1)[bills]
