"""Over many terms of a small body, a fit can end with the later terms mirrored.

Only the members who stay from one term to the next say which way round the next one goes. If they
are few and stand close together, both ways are peaks of the ELBO. So at each weak link we try the
other way too, and keep the higher peak.
"""

import numpy as np
from numpy.typing import NDArray

from ..design import Design
from ..gaussians import Gaussians
from ..model import Model
from ..terms import Posterior
from .ascent import maximise

MOST_SEATS, MOST_MEMBERS = 25, 1000  # larger bodies have firm links, or would take too long
WEAK = 200  # votes × squared standard deviations
TOLERANCE, STEPS = 0.01, 50  # enough to tell two peaks apart
CLEARLY_HIGHER = 1.0


def unmirrored(model: Model, q: Posterior) -> Posterior:
    """A one-dimensional start, with every term the way round that the votes favour."""
    design, seats = model.design, model.design.turnout.max()
    if not (seats <= MOST_SEATS and 2 * seats < design.shape[1] <= MOST_MEMBERS):
        return q
    best = maximise(model, q, TOLERANCE, STEPS)
    for later in _cuts(design):
        before, after = design.voted.by_member(~later), design.voted.by_member(later)
        x, linking = best.q["members"].mean[0], before * after / (before + after + 1) + 1e-9
        hinge = np.average(x, weights=linking)
        if linking @ (x - hinge) ** 2 < WEAK * x.var():
            other = maximise(
                model, _mirrored(best.q, after > before, later, hinge), TOLERANCE, STEPS
            )
            best = other if other.history[-1] > best.history[-1] + CLEARLY_HIGHER else best
    return best.q


def _cuts(design: Design) -> list[NDArray]:
    """For each change of members, which roll calls come after it.

    Dates may be unknown, so time is the first axis of a correspondence analysis of who voted.
    """
    voted = design.voted.by_rollcall(np.eye(design.shape[1]))
    together = (voted.T @ voted).astype(float)
    size = np.sqrt(together.sum(axis=1) + 1e-9)
    time = voted @ (np.linalg.eigh(together / np.outer(size, size))[1][:, -2] / size)
    time /= design.turnout
    arrivals = np.unique(np.where(voted > 0, time[:, None], np.inf).min(axis=0))
    return [time >= arrival for arrival in arrivals[1:] if np.isfinite(arrival)]


def _mirrored(q: Posterior, members: NDArray, rollcalls: NDArray, hinge: float) -> Posterior:
    """These members reflected in the hinge, and these roll calls turned to match."""
    x = q["members"].packed.copy()
    turned = q["rollcalls"].mapped(np.array([[-1, 0], [2 * hinge, 1]]))
    x[0, 0, members] = 2 * hinge - x[0, 0, members]
    ab = np.where(rollcalls, turned.packed, q["rollcalls"].packed)
    return {**q, "members": Gaussians(x), "rollcalls": Gaussians(ab)}
