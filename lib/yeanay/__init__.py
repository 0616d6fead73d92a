"""Ideal points, issue adjustments and Political DNA from roll-call votes.

The public names stand in ``__init__.pyi`` and load on first use, so that importing is quick.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
