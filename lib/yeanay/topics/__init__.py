"""From the text of bills to named issues: phrases, labeled LDA and direct labels."""

from .fitting import fit_topics
from .labels import direct_labels
from .model import Topics, UnknownTextWarning
from .naming import name_topics

__all__ = ["Topics", "UnknownTextWarning", "direct_labels", "fit_topics", "name_topics"]
