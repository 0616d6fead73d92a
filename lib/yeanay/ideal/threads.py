"""Blocks of votes, shared among the processor's cores."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache

from threadpoolctl import ThreadpoolController

MAX_THREADS = 4  # NumPy holds Python's lock between operations, so more would mostly wait


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")


@contextmanager
def block_map() -> Iterator[Callable]:
    """A ``map`` that takes over BLAS's threads, and so obeys whatever limits those.

    The blocks and the order of their sums are fixed, so the thread count changes no result.
    """
    threads = min(MAX_THREADS, max((lib["num_threads"] for lib in _blas().info()), default=1))
    with _blas().limit(limits=1), ThreadPoolExecutor(threads) as pool:
        yield lambda work, blocks: (pool.map if min(threads, len(blocks)) > 1 else map)(
            work, blocks
        )
