"""A fit runs on one thread."""

from contextlib import AbstractContextManager
from functools import cache

from threadpoolctl import ThreadpoolController

_controller = cache(ThreadpoolController)


def one_thread() -> AbstractContextManager:
    """Hold BLAS to one thread.

    Its products here are too small to share, and one thread adds in one order, so a result does
    not depend on the number of cores. Whole fits run side by side instead, as folds do.
    """
    return _controller().limit(limits=1, user_api="blas")
