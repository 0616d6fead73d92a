"""Which way is right, and which dimension is first. The votes do not say, so a rule does."""

from collections.abc import Hashable

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..rollcalls import RollCalls
from .gaussians import Gaussians
from .likelihood import Posterior
from .model import Model


def anchored_members(rc: RollCalls, ids: pd.Index, anchor: Hashable | None) -> NDArray:
    """Which of ``ids`` belong on the right: the anchor, or by default the Republicans, if any."""
    parties = rc.members["party"]
    if anchor is None:
        return parties[ids].isin(["R", "Republican"]).to_numpy()
    if anchor in set(parties):
        chosen = parties[ids] == anchor
    else:
        try:
            chosen = ids == rc.member_id(anchor)
        except ValueError as error:
            known = sorted(parties.dropna().unique())
            raise ValueError(f"anchor is not one of the parties {known}, and {error}") from None
    if not chosen.any() or chosen.all():
        cause = "holds every member" if chosen.any() else "cast no yea or nay"
        raise ValueError(f"The anchor {anchor!r} {cause}; name another party or member.")
    return np.asarray(chosen)


def oriented(model: Model, q: Posterior, on_the_right: NDArray) -> Posterior:
    """Turn the dimensions to their principal axes, largest first, and fix their signs.

    An axis is measured by the squared polarities on it, each weighted by its roll call's losing
    side. Adjustments act along the first dimension, so with issues the model holds that one
    on its axis, and it is not turned here.
    """
    k, fixed = model.dimensions, int(len(model.design.issues) > 0)
    a = q.rollcalls.mean[fixed:k]
    turn = np.eye(k + 1)
    turn[fixed:k, fixed:k] = np.linalg.eigh((a * model.design.minority) @ a.T)[1][:, ::-1].T
    positions = model.ideal_points(q)[0]
    positions[0] += model.design.theta_mean @ q.adjustments.as_table(positions.shape[1])[0]
    for j, x in enumerate(turn[:k, :k] @ positions):
        turn[j] *= _sign(x, on_the_right & (j == 0), model.design.members)
    z = Gaussians(q.adjustments.packed * turn[0, 0])
    return q._replace(
        members=q.members.mapped(turn[:k, :k]), rollcalls=q.rollcalls.mapped(turn), adjustments=z
    )


def _sign(x: NDArray, on_the_right: NDArray, ids: pd.Index) -> float:
    """The anchor goes right; failing that the longer tail; failing that the first id in order."""
    x = (x - x.mean()) / (x.std() + 1e-12)
    anchor = x[on_the_right].mean() if on_the_right.any() else 0
    rules = np.array([anchor, (x**3).mean(), *x[np.argsort(ids.astype(str))]])
    return -1.0 if rules[np.argmax(np.abs(rules) > 0.01)] < 0 else 1.0
