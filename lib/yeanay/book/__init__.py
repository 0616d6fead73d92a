"""What the chapters use to put results into prose and onto the scorecard."""

from .claims import Part, Retrial, amount, claim, holds, log_likelihood, share, untestable
from .prose import glue
from .scorecard import findings, scorecard_html

__all__ = [
    "Part",
    "Retrial",
    "amount",
    "claim",
    "findings",
    "glue",
    "holds",
    "log_likelihood",
    "scorecard_html",
    "share",
    "untestable",
]
