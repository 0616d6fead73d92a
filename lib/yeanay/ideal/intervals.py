"""Honest uncertainty, by linear response.

The variational posterior treats members and roll calls as independent, so its own variances are
too small: they leave out that the roll calls would move if a member did. Linear response puts
that back. It inverts the ELBO's Hessian, with each roll call's mean and covariance free to follow.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .design import Design
from .elbo import Elbo
from .gaussians import invert
from .likelihood import Block, LogOdds, expected_loss
from .priors import absolute_moments

MAX_MEMBERS = 10_000  # the covariance is members × members
_STEP = 0.03
# The change in the covariance of (a, b) for each of its three parameters.
_PATTERNS = np.array([[[1, 0], [0, 0]], [[0, 1], [1, 0]], [[0, 0], [0, 1]]], dtype=float)


class Uncertainty(NamedTuple):
    covariances: list[NDArray]  # of the ideal points: members × members, for each dimension
    adjustments: NDArray  # the variances of the centred adjustments: issues × members


def linear_response(point: Elbo, standardised: NDArray) -> Uncertainty:
    """The uncertainty at the top of the ELBO. ``standardised`` has a flag for each dimension."""
    covariances = [_response_covariance(point, j, flag) for j, flag in enumerate(standardised)]
    # A member's votes say as much less about z as they turn out to say about x.
    widening = np.maximum(1, covariances[0].diagonal() * point.pulls[0].precision[0, 0])
    extras, adjustments = _within_members(point, widening)
    return Uncertainty(
        [c + np.diag(e) for c, e in zip(covariances, extras, strict=True)], adjustments
    )


def _within_members(point: Elbo, widening: NDArray) -> tuple[NDArray, NDArray]:
    """The variance that each ideal point gains because the member's other coordinates are
    unknown too, and the variance of each centred adjustment."""
    model, q = point.model, point.q
    design, k = model.design, model.dimensions
    precision = point.pulls[0].precision
    alone = 1 / np.einsum("iin->in", precision)
    if not len(design.issues):
        return np.einsum("iin->in", invert(precision)[0]) - alone, np.empty((0, alone.shape[1]))

    odds = LogOdds(q, design)
    weights = np.concatenate(
        [_cell_terms(odds.block(rows), design, rows)[1] for rows in odds.slices]
    )
    theta = design.theta + design.theta_centre
    loadings = np.hstack([odds.a[:k].T, theta * odds.a[0, :, None]])
    # A Gaussian of this precision has the Laplace prior's variance where the votes say nothing.
    size = absolute_moments(*q.adjustments.as_table(len(design.members)))[0]
    if model.fixed_variances:  # q is too narrow to say how large an adjustment may be
        size = np.maximum(size, 1 / model.adjustment_prior.rate)
    prior = np.vstack([np.ones_like(alone), model.adjustment_prior.rates(size)[0] / (2 * size)])
    centring = np.eye(theta.shape[1]) - design.theta_mean
    x_var, z_var = np.empty_like(alone), np.empty_like(size)
    for member, weight in enumerate(weights.T / widening[:, None]):
        cov = np.linalg.inv((loadings.T * weight) @ loadings + np.diag(prior[:, member]))
        x_var[:, member] = cov.diagonal()[:k]
        z_var[:, member] = np.vecdot(centring @ cov[k:, k:], centring)
    # An issue's polarities can absorb a part of z that is proportional to x. Only the prior
    # resists, so that part is as uncertain as the slope of a regression of z on x.
    x = q.members.mean[0] - q.members.mean[0].mean()
    z_var += np.outer((2 * size**2).mean(axis=1), x**2 / (x @ x + 1))
    return np.maximum(x_var - alone * widening, 0), z_var


def _response_covariance(point: Elbo, j: int, standardised: bool) -> NDArray:
    """The members × members covariance on dimension ``j``, its other dimensions held still.

    With ``standardised``, it is conditional on the mean and spread of the ideal points, which
    say nothing about any member.
    """
    x = point.q.members.mean[j]
    if len(x) > MAX_MEMBERS:
        raise ValueError(
            f"Intervals take at most {MAX_MEMBERS:,} members, and there are {len(x):,}. "
            "Use .ideal_points for the estimates alone, or fit fewer members."
        )
    odds = LogOdds(point.q, point.model.design)
    hessian = np.diag(point.pulls[0].precision[j, j])
    for rows in odds.slices:
        own, through_rollcalls = _block(point, odds, j, rows)
        hessian[np.diag_indices(len(x))] += own
        hessian -= through_rollcalls @ through_rollcalls.T
    gauge = np.linalg.qr(np.column_stack([np.ones_like(x), x]))[0] * standardised
    for _ in range(2):
        hessian = (hessian - gauge @ (gauge.T @ hessian)).T
    values, vectors = np.linalg.eigh(hessian)
    vectors -= gauge @ (gauge.T @ vectors)
    return (vectors / np.maximum(values, 1)) @ vectors.T  # never less sure than the prior


def _cell_terms(block: Block, design: Design, rows: slice, dm: float = 0, dv: float = 0) -> NDArray:
    """Each vote's slope and weight, with the mean and the variance of its log-odds nudged."""
    terms = expected_loss(
        block.mean + dm, block.variance + dv, design.votes[rows], design.voted[rows]
    )
    return np.array(terms[1:], dtype=np.float32)


def _block(point: Elbo, odds: LogOdds, j: int, rows: slice) -> tuple[NDArray, NDArray]:
    """Some roll calls' share of the Hessian: on its diagonal, and as a square root of the rest.

    The loss of a vote depends on the mean m and the variance v of its log-odds. A roll call has
    five parameters: the means of a[j] and b, and the three of their covariance.
    """
    design, block = point.model.design, odds.block(rows)
    slope, weight = _cell_terms(block, design, rows)
    in_m, in_v = (
        (_cell_terms(block, design, rows, *step) - _cell_terms(block, design, rows, *-step))
        / (2 * _STEP)
        for step in _STEP * np.eye(2, dtype=np.float32)
    )
    mm, mv, vv = -in_m[0], in_m[1] / 2, in_v[1] / 2

    a = odds.a[j, rows, None]
    x = odds.x[j] + (block.shift if j == 0 else 0) + np.zeros_like(a)
    doubt = block.shift_variance if j == 0 else 0
    x_var = odds.x_cov[j, j] + doubt
    v_by_x = 2 * (odds.a_cov[j, :, rows].T @ odds.x + odds.a_cov[j, 0, rows, None] * block.shift)
    m_by, v_by = np.zeros((2, len(a), 5, x.shape[1]), np.float32)
    m_by[:, 0], m_by[:, 1] = x, 1
    v_by[:, 0] = 2 * (odds.a[:, rows].T @ odds.x_cov[j] + a * doubt)
    v_by[:, 2], v_by[:, 3], v_by[:, 4] = x**2 + x_var, 2 * x, 1
    on_m = mm[:, None] * m_by + mv[:, None] * v_by
    on_v = mv[:, None] * m_by + vv[:, None] * v_by

    cross = on_m * a[:, None] + on_v * v_by_x[:, None]
    cross[:, 0] -= slope
    cross[:, 2] += weight * x
    cross[:, 3] += weight
    own = (on_m @ m_by.mT + on_v @ v_by.mT).astype(float)
    own[:, 0, 0] += (weight * x_var).sum(axis=1)
    pair = np.ix_([j, -1], [j, -1])
    own[:, :2, :2] += point.rollcall_prior_precision[pair]
    scaled = (
        invert(point.q.rollcalls.cov[..., rows])[0][pair].transpose(2, 0, 1)[:, None] @ _PATTERNS
    )
    own[:, 2:, 2:] += np.einsum("daij,dbji->dab", scaled, scaled) / 2  # the entropy

    if point.model.fixed_variances:
        own, cross = own[:, :2, :2], cross[:, :2]
    values, vectors = np.linalg.eigh(own)
    root = (vectors / np.sqrt(np.maximum(values, 1e-6))[:, None]).mT.astype(np.float32)
    diagonal = (mm - weight) * a**2 + 2 * mv * a * v_by_x + vv * v_by_x**2
    return diagonal.sum(axis=0), (root @ cross).reshape(-1, x.shape[1]).T
