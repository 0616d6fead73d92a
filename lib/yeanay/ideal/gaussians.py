"""Many small Gaussians at once. The last axis of every array runs over them."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


def times(left: NDArray, right: NDArray) -> NDArray:
    """Multiply each matrix in ``left`` by its own matrix or vector in ``right``."""
    return np.einsum("ijn,j...n->i...n", left, right)


def outer(vectors: NDArray) -> NDArray:
    """Each vector times its own transpose."""
    return vectors[:, None] * vectors[None]


def invert(matrices: NDArray) -> tuple[NDArray, NDArray]:
    """The inverses and log determinants of positive definite matrices, by Gauss-Jordan steps.

    LAPACK takes one matrix at a time, which is ten times slower for thousands of tiny ones.
    """
    inverse, log_det = matrices.copy(), np.zeros(matrices.shape[-1])
    for i in range(len(inverse)):
        pivot, column = inverse[i, i].copy(), inverse[:, i].copy()
        log_det += np.log(pivot)
        inverse[:, i] = 0
        inverse[i, i] = 1
        row = inverse[i] / pivot
        inverse -= column[:, None] * row
        inverse[i] = row
    return inverse, log_det


@dataclass(frozen=True)
class Gaussians:
    """N Gaussians in n dimensions, as one n × (1 + n) × N array.

    Column 0 is the mean, and the rest is a square root of the covariance. Any values make a
    valid Gaussian, so the optimiser needs no constraint.
    """

    packed: NDArray

    @classmethod
    def around(cls, mean: NDArray, sd: NDArray | float) -> Gaussians:
        """Gaussians with independent coordinates."""
        root = np.eye(len(mean))[:, :, None] * np.broadcast_to(sd, mean.shape)
        return cls(np.concatenate([mean[:, None], root], axis=1))

    @property
    def mean(self) -> NDArray:
        return self.packed[:, 0]

    @property
    def root(self) -> NDArray:
        return self.packed[:, 1:]

    @cached_property
    def cov(self) -> NDArray:
        return times(self.root, self.root.swapaxes(0, 1))

    def as_table(self, columns: int, dtype: type = float) -> tuple[NDArray, NDArray]:
        """The means and variances of one-dimensional Gaussians, in rows of this length."""
        table: NDArray = self.packed.astype(dtype).reshape(2, -1, columns)
        return table[0], table[1] ** 2

    def mapped(self, matrix: NDArray, shift: NDArray | float = 0.0) -> Gaussians:
        """The distributions of ``matrix @ value + shift``."""
        packed = np.tensordot(matrix, self.packed, 1)
        packed[:, 0] += np.reshape(shift, (-1, 1))
        return Gaussians(packed)


class Pull(NamedTuple):
    """How a term of the objective acts on some Gaussians.

    ``slope`` is its gradient in their means, and ``precision`` is -2 times its gradient in their
    covariances, which is also its expected curvature in the means.
    """

    slope: NDArray
    precision: NDArray

    @classmethod
    def of_table(cls, slope: NDArray, precision: NDArray) -> Pull:
        """The pull on one-dimensional Gaussians that are laid out as a table."""
        return cls(slope.reshape(1, -1), precision.reshape(1, 1, -1))

    def plus(self, other: Pull) -> Pull:
        return Pull(self.slope + other.slope, self.precision + other.precision)
