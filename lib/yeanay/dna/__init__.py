"""Political DNA (Longo et al. 2019): sparse components, party affinities and outliers."""

from .components import explained_variance, principal_components
from .fit import fit_dna, tune_dna
from .outliers import Outliers, find_outliers
from .result import DNA

__all__ = [
    "DNA",
    "Outliers",
    "explained_variance",
    "find_outliers",
    "fit_dna",
    "principal_components",
    "tune_dna",
]
