"""Interactive figures that need no server and no third-party script."""

from .estimates import explore_curve, explore_dna, explore_issues
from .page import Explorer

__all__ = ["Explorer", "explore_curve", "explore_dna", "explore_issues"]
