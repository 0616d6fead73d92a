"""What the chapters use to put results into prose and onto the scorecard."""

from .claims import Part, Retrial, amount, claim, holds, log_likelihood, share, untestable
from .prose import glue
from .scorecard import findings, scorecard_html
from .style import use_book_style
from .trials import paper_trials

__all__ = [
    "Part",
    "Retrial",
    "amount",
    "claim",
    "findings",
    "glue",
    "holds",
    "log_likelihood",
    "paper_trials",
    "scorecard_html",
    "share",
    "untestable",
    "use_book_style",
]
