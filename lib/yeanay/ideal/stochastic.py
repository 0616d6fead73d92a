"""The paper's optimiser (§3.3): Monte Carlo gradients of the ELBO, which need no derivative.

Every coordinate has its own Gaussian of fixed variance, and only the means move.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtri

from .gaussians import Gaussians
from .likelihood import LogOdds, Posterior
from .model import Model

# The authors' settings, in the order x, (a, b), z.
SDS = np.exp(-5 / 2), np.exp(-6 / 2), np.exp(-5 / 2)
LONGEST_STEPS = 0.1, 0.8, 0.03
FIRST_SAMPLES, LAST_SAMPLES, ROUNDS_WITHOUT_Z = 21, 672, 10


def maximise_by_sampling(
    model: Model, start: Posterior, seed: int, max_steps: int
) -> tuple[Posterior, list[float], bool]:
    """Give the last posterior, each round's estimate of the ELBO, and whether that levelled off."""
    rng = np.random.default_rng(seed)
    z = start.adjustments.as_table(len(model.design.members))[0]
    means = [model.ideal_points(start)[0], start.rollcalls.mean.copy(), z]
    curvatures = [np.zeros_like(mean) for mean in means]
    history: list[float] = []
    samples, rounds, done = FIRST_SAMPLES, 0, False
    while len(history) < max_steps and not done:
        elbo, slopes, fresh = estimate(model, start, means, samples, rng)
        history.append(elbo)
        rounds += 1
        for i in range(3 if len(history) > ROUNDS_WITHOUT_Z else 2):
            # One round's curvature is mostly noise, and can even have the wrong sign.
            curvatures[i] += (np.abs(fresh[i]) - curvatures[i]) / min(rounds, 3)
            # All coordinates move at once, so each goes only part of its way.
            step = 0.7 * slopes[i] / np.maximum(curvatures[i], 1)
            means[i] += step.clip(-LONGEST_STEPS[i], LONGEST_STEPS[i])
        settled = rounds >= 4 and len(history) > 2 * ROUNDS_WITHOUT_Z
        if settled and sum(history[-2:]) - sum(history[-4:-2]) < 2e-3 * abs(elbo):
            samples, rounds, done = 2 * samples, 0, samples == LAST_SAMPLES
    return _posterior(model, start, means, SDS), history, done


def estimate(
    model: Model,
    like: Posterior,
    means: list[NDArray],
    samples: int,
    rng: np.random.Generator,
) -> tuple[float, list[NDArray], list[NDArray]]:
    """The ELBO, and its slope (Eq. 8) and curvature in each mean, from one set of samples.

    A coordinate's f holds only the terms that depend on it, less the control constant C, their
    sample mean. The term log q is left out: over symmetric samples it adds exactly nothing.
    """
    quantiles = ndtri((np.arange(samples) + 0.5) / samples).astype(np.float32)
    noise = [rng.permuted(np.tile(quantiles, (*m.shape, 1)), axis=-1) for m in means]
    total, sums = 0.0, [np.zeros((3, *mean.shape)) for mean in means]
    for sample in range(samples):
        scores = [e[..., sample].astype(float) for e in noise]
        values = [m + sd * score for m, sd, score in zip(means, SDS, scores, strict=True)]
        joint, terms = _log_joint(model, like, values)
        total += joint
        for sum_, f, score in zip(sums, terms, scores, strict=True):
            sum_ += f, f * score, f * score**2
    spread = np.mean(quantiles.astype(float) ** 2)
    slopes, curvatures = [], []
    for (constant, first, second), sd in zip((s / samples for s in sums), SDS, strict=True):
        slopes.append(first / sd)  # the scores sum to zero, so C drops out here
        curvatures.append((constant * spread - second) / sd**2)
    return total / samples, slopes, curvatures


def _log_joint(model: Model, like: Posterior, values: list[NDArray]) -> tuple[float, list[NDArray]]:
    """log p at one sample, and for each coordinate the terms of it that hold that coordinate."""
    design = model.design
    odds = LogOdds(_posterior(model, like, values, (0, 0, 0)), design)
    by_member, by_rollcall = np.zeros(design.shape[1]), np.zeros(design.shape[0])
    for rows in odds.slices:
        against = np.clip(-odds.mean(rows)[0] * design.votes[rows], -60, 60)
        loss = np.log(1 + np.exp(against) * design.voted[rows])
        by_member -= loss.sum(axis=0)
        by_rollcall[rows] = -loss.sum(axis=1)
    x, ab, z = values
    priors = -(x**2) / 2, -(ab**2) / 2, -model.adjustment_prior.rate * np.abs(z)
    joint = by_member.sum() + sum(prior.sum() for prior in priors)
    return joint, [by_member + priors[0], by_rollcall + priors[1], by_member + priors[2]]


def _posterior(model: Model, like: Posterior, means: list[NDArray], sds: tuple) -> Posterior:
    x, ab, z = means
    return like._replace(
        members=Gaussians.around(x + model.design.theta_centre @ z, sds[0]),
        rollcalls=Gaussians.around(ab, sds[1]),
        adjustments=Gaussians.around(z.reshape(1, -1), sds[2]),
    )
