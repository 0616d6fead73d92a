"""Where the optimisers start: the leading singular vectors of the votes, carried across terms."""

import numpy as np
from numpy.typing import NDArray

from ..design import Design
from ..gaussians import Gaussians
from ..model import Model
from ..panels import PanelMatrix
from ..terms import Posterior

TRIAL_VECTORS, POWER_STEPS = 4, 3
RIDGE = 0.02  # of a full record's weight, so that a member with few votes starts near the centre
FURTHEST = 4.0  # standard deviations
# These were chosen on Houses 106 to 111. They err toward small polarities, from which the climb is
# safe, and they change only how long it takes.
NOISE_FLOOR, POPULARITY_SCALE = 0.15, 1.3
PAPER_SHRINKAGE = {"polarity": 0.7, "popularity": 0.6}
MEMBER_PRECISION, WIDEST_TABLE_SD = 36, 0.25


def first_guess(model: Model) -> Posterior:
    """A rough posterior."""
    design, counts = model.design, model.design.turnout
    votes = PanelMatrix(design.panels, [panel.votes for panel in design.panels], design.shape)
    average = votes.by_rollcall(np.ones(design.shape[1])).astype(float) / counts
    x, slopes = _factors(design, average, model.dimensions)

    # A linear discriminant's slope is twice the regression slope over the residual variance.
    unexplained = np.maximum(1 - average**2 - (slopes**2).sum(axis=0), 0)
    a = slopes / (unexplained + NOISE_FLOOR * (1 - average**2) + 2 / counts)
    a[0] *= 2
    yea = (counts * (1 + average) + 1) / (2 * counts + 2)
    b = POPULARITY_SCALE * np.log(yea / (1 - yea)) * np.sqrt(1 + (a**2).sum(axis=0) / 4)
    sd = np.minimum(1, (1 + np.abs(a[0]) / 4) / np.sqrt(counts * yea * (1 - yea) + 1))

    member_sd = 1 / np.sqrt(design.divided_votes + MEMBER_PRECISION)
    q = {
        "members": Gaussians.around(x, np.where(design.divided_votes > 0, member_sd, 1)),
        "rollcalls": Gaussians.around(np.vstack([a, b]), sd),
    }
    if not model.learned:  # equal priors on x and a want them equally large in all
        scale = ((np.vdot(a[0], a[0]) + x.shape[1]) / (2 * x.shape[1])) ** 0.25
        shrink = [PAPER_SHRINKAGE["polarity"] / scale] * len(x) + [PAPER_SHRINKAGE["popularity"]]
        q["members"] = q["members"].mapped(scale * np.eye(len(x)))
        q["rollcalls"] = q["rollcalls"].mapped(np.diag(shrink))
    for name, rows in {"adjustments": len(design.issues), "regions": len(design.regions)}.items():
        if rows:
            prior = model.laplace(name)
            width = min(WIDEST_TABLE_SD, 1 / prior.rate)
            q[name] = Gaussians.around(np.zeros((1, rows * prior.columns)), width)
    for name, block in model.blocks.items():
        if block.fixed_sd:
            q[name] = Gaussians.around(q[name].mean, block.fixed_sd)
    return q


def _factors(design: Design, average: NDArray, dimensions: int) -> tuple[NDArray, NDArray]:
    """Standardised positions, and each roll call's regression slope on them, a dimension at a time."""
    centre = average.astype(np.float32)[:, None]
    cells = [(panel.votes - centre[panel.rollcalls]) * panel.voted for panel in design.panels]
    residuals, x, slopes = PanelMatrix(design.panels, cells, design.shape), [], []
    rng, by_id = np.random.default_rng(0), np.asarray(design.members, str).argsort().argsort()
    for dimension in range(dimensions):
        trials = rng.standard_normal((len(by_id), TRIAL_VECTORS))[by_id]  # not by row order
        x.append(_carried(residuals, design, _leading(residuals, trials)))
        slopes.append(residuals.by_rollcall(x[-1]) / (design.voted.by_rollcall(x[-1] ** 2) + 1))
        for panel, left in residuals.parts if dimension + 1 < dimensions else []:
            left -= np.outer(slopes[-1][panel.rollcalls], x[-1][panel.members]) * panel.voted
    return np.array(x, float), np.array(slopes, float)


def _leading(residuals: PanelMatrix, basis: NDArray) -> NDArray:
    """The first singular vector over the roll calls, by subspace iteration."""
    for _ in range(POWER_STEPS):
        basis = np.linalg.qr(residuals.by_member(residuals.by_rollcall(basis)))[0]
    projected = residuals.by_rollcall(basis)
    return projected @ np.linalg.eigh(projected.T @ projected)[1][:, -1]


def _carried(residuals: PanelMatrix, design: Design, slopes: NDArray) -> NDArray:
    """Place the voters of the roll call that loads most, and from them everyone else.

    Over many terms a singular vector lives in a few of them, and its sign elsewhere is noise. So
    members are placed outward, by regressions on those already placed, and every term is turned the
    same way.
    """
    voted, turnout = design.voted, design.turnout
    placed = voted.by_member(np.arange(len(slopes)) == np.abs(slopes).argmax()) > 0
    taken, x = np.zeros(len(slopes), bool), None
    while not taken.all():
        known = voted.by_rollcall(placed) / turnout  # the share of each roll call's voters
        taken |= known >= known[~taken].max() / 2
        if x is not None:
            slopes = residuals.by_rollcall(x) / (voted.by_rollcall(x**2) + 1)
        slopes = slopes * taken
        weight = voted.by_member(slopes**2)
        x = residuals.by_member(slopes) / (weight + RIDGE * weight.max() + 1e-12)
        placed = voted.by_member(taken) > 0
        x /= np.sqrt(np.mean(x[placed] ** 2)) + 1e-12
    return np.clip((x - x.mean()) / (x.std() + 1e-6), -FURTHEST, FURTHEST)
