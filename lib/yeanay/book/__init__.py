"""What the chapters use to put results into prose and onto the scorecard."""

from .claims import Part, amount, claim, holds, log_likelihood, share, untestable
from .prose import glue

__all__ = ["Part", "amount", "claim", "glue", "holds", "log_likelihood", "share", "untestable"]
