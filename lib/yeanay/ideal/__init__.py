"""Ideal points: the model, its two optimisers and the result."""

from .fit import ConvergenceWarning, fit_ideal_points
from .result import IdealPoints

__all__ = ["ConvergenceWarning", "IdealPoints", "fit_ideal_points"]
