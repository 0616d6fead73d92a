"""The paper's optimiser (§3.3): Monte Carlo gradients of the ELBO, which need no derivative.

Every coordinate has its own Gaussian of fixed variance, and only the means move.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtri

from ..gaussians import Gaussians
from ..model import PAPER_SDS, Model
from ..terms import Posterior
from .ascent import Climb

# The authors' settings, in the order x, (a, b), z.
SDS = tuple(PAPER_SDS.values())
LONGEST_STEPS = 0.1, 0.8, 0.03
FIRST_SAMPLES, LAST_SAMPLES, ROUNDS_WITHOUT_Z = 21, 672, 10
# Ours: the ELBO has levelled off when two rounds together raise it by less than about this share.
LEVEL = 1e-3
SUREST = 60  # log-odds, within single precision
STEP_SHARE = 0.7  # all coordinates move at once, so each goes only part of its way


def maximise_by_sampling(model: Model, start: Posterior, seed: int, max_steps: int) -> Climb:
    """Give the last posterior, each round's estimate of the ELBO, and whether that levelled off."""
    rng = np.random.default_rng(seed)
    z = np.zeros((len(model.design.issues), len(model.design.members)))
    means = [start["members"].mean.copy(), start["rollcalls"].mean.copy(), z]
    curvatures = [np.zeros_like(mean) for mean in means]
    history: list[float] = []
    samples, rounds, done = FIRST_SAMPLES, 0, False
    while len(history) < max_steps and not done:
        elbo, slopes, fresh = estimate(model, means, samples, rng)
        history.append(elbo)
        rounds += 1
        for i in range(3 if len(history) > ROUNDS_WITHOUT_Z else 2):
            # One round's curvature is mostly noise, and can even have the wrong sign.
            curvatures[i] += (np.abs(fresh[i]) - curvatures[i]) / min(rounds, 3)
            step = STEP_SHARE * slopes[i] / np.maximum(curvatures[i], 1)
            means[i] += step.clip(-LONGEST_STEPS[i], LONGEST_STEPS[i])
        settled = rounds >= 4 and len(history) > 2 * ROUNDS_WITHOUT_Z
        if settled and np.mean(history[-2:]) - np.mean(history[-4:-2]) < LEVEL * abs(elbo):
            samples, rounds, done = 2 * samples, 0, samples == LAST_SAMPLES
    means[2] = means[2].reshape(1, -1)
    return Climb(dict(zip(start, map(Gaussians.around, means, SDS), strict=False)), history, done)


def estimate(
    model: Model, means: list[NDArray], samples: int, rng: np.random.Generator
) -> tuple[float, list[NDArray], list[NDArray]]:
    """The ELBO, and its slope (Eq. 8) and curvature in each mean, from one set of samples.

    A coordinate's f holds only the terms that depend on it, less the control constant C, their
    sample mean. The term log q is left out: over symmetric samples it adds exactly nothing.
    """
    quantiles = ndtri((np.arange(samples) + 0.5) / samples).astype(np.float32)
    noise = [rng.permuted(np.tile(quantiles, (*m.shape, 1)), axis=-1) for m in means]
    noise = [np.moveaxis(each, -1, 0).copy() for each in noise]
    total, sums = 0.0, [np.zeros((3, *mean.shape)) for mean in means]
    for scores in zip(*noise, strict=True):
        values = [m + sd * score for m, sd, score in zip(means, SDS, scores, strict=True)]
        joint, terms = _log_joint(model, *values)
        total += joint
        for sum_, f, score in zip(sums, terms, scores, strict=True):
            for moment in sum_:  # the sums of f, f × score and f × score²
                moment += f
                f *= score
    spread = np.mean(quantiles.astype(float) ** 2)
    slopes, curvatures = [], []
    for (constant, first, second), sd in zip((s / samples for s in sums), SDS, strict=True):
        slopes.append(first / sd)  # the scores sum to zero, so C drops out here
        curvatures.append((constant * spread - second) / sd**2)
    return total / samples, slopes, curvatures


def _log_joint(model: Model, x: NDArray, ab: NDArray, z: NDArray) -> tuple[float, list[NDArray]]:
    """log p at one sample, and for each coordinate the terms of it that hold that coordinate."""
    design, (a, b) = model.design, ab.astype(np.float32)[..., None]
    # Eq. 2, as one product: (x + z · θ) a + b.
    of_rollcalls = np.hstack([a, b, a * design.theta])
    of_members = np.vstack([x, np.ones_like(x), z], dtype=np.float32)
    by_rollcall, by_member = np.zeros(design.shape[0]), np.zeros(design.shape[1])
    for panel in design.panels:
        odds = of_rollcalls[panel.rollcalls] @ of_members.take(panel.members, 1)
        odds *= panel.votes
        loss = np.exp(np.negative(odds.clip(-SUREST, SUREST, out=odds), out=odds), out=odds)
        loss *= panel.voted
        loss += 1
        np.log(loss, out=loss)
        by_member[panel.members] -= loss.sum(axis=0)
        by_rollcall[panel.rollcalls] = -loss.sum(axis=1)
    rate = model.laplace("adjustments").rate if z.size else 0
    priors = -(x**2) / 2, -(ab**2) / 2, -rate * np.abs(z)
    joint = by_member.sum() + sum(prior.sum() for prior in priors)
    return joint, [by_member + priors[0], by_rollcall + priors[1], by_member + priors[2]]
