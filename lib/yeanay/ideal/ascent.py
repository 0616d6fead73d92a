"""The deterministic optimiser: limited-memory BFGS, on top of the ELBO's own Newton steps.

SciPy's L-BFGS takes no preconditioner, which is where the speed comes from.
"""

from collections import deque
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .elbo import Elbo

MEMORY = 10
GROWTH = 1.3
NEAR = 0.3  # a step longer than this, in standard deviations, says little about the top


def maximise(point: Elbo, tolerance: float, max_steps: int) -> tuple[Elbo, list[float], bool]:
    """Climb from ``point``. Give the top, the ELBO at each step, and whether it converged.

    No step lowers the ELBO. The climb has converged when the next step would move the means by
    less than ``tolerance`` posterior standard deviations, as a root mean square.
    """
    history, radius = [point.value], np.inf
    memory: deque[tuple[NDArray, NDArray, float]] = deque(maxlen=MEMORY)
    # Fixed variances pin most adjustments at zero, and those must not dilute the mean.
    moving = point.q[:2] if point.model.fixed_variances else point.q
    enough = tolerance**2 * sum(part.mean.size for part in moving)
    near = NEAR**2 * (point.q.members.mean.size + point.q.rollcalls.mean.size)
    for _ in range(max_steps):
        step = _direction(point, memory)
        promised = point.gradient @ step
        if promised < enough and point.gradient @ point.newton_step(point.gradient) < enough:
            return point, history, True
        # The top lies along a curved ridge, so a stride may only be a little longer than the last.
        tried = step * np.clip(radius / point.stride(step), 0.1, 1) if memory else step
        higher, step = _line_search(point, tried)
        radius = max(GROWTH * point.stride(step), radius if step is tried else 0)
        if higher is None:
            if not memory:
                break
            memory.clear()
            continue
        change = point.gradient - higher.gradient
        if (curvature := step @ change) > 0 and point.gradient @ step < near:
            memory.append((step, change, curvature))
        point = higher
        history.append(point.value)
    return point, history, False


def _direction(point: Elbo, memory: Sequence[tuple[NDArray, NDArray, float]]) -> NDArray:
    """The two-loop recursion: a Newton step, corrected by what earlier steps met."""
    slope, weights = point.gradient.copy(), []
    for step, change, curvature in reversed(memory):
        weights.append(step @ slope / curvature)
        slope -= weights[-1] * change
    direction = point.newton_step(slope)
    if memory:
        _, change, curvature = memory[-1]
        direction *= min(1, curvature / (change @ point.newton_step(change)))
    for (step, change, curvature), weight in zip(memory, reversed(weights), strict=True):
        direction += (weight - change @ direction / curvature) * step
    return direction


def _line_search(point: Elbo, step: NDArray) -> tuple[Elbo | None, NDArray]:
    """Shorten the step until it gains, each time to the top of the parabola that fits."""
    for _ in range(12):
        trial, promised = point.moved(step), point.gradient @ step
        finite = np.isfinite(trial.value) and np.isfinite(trial.gradient).all()
        if finite and trial.value > point.value:
            return trial, step
        top = promised / (promised + (point.value - trial.value)) / 2 if finite else 0
        step = step * max(top, 0.2)
    return None, step
