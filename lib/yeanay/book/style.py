"""How a chapter's figures and tables look."""

import re

import pandas as pd

from ..plots.style import use_style
from .prose import tidy_signs

_NUMBER_CELL = re.compile(r"<td>-[\d.]+</td>")


def use_book_style() -> None:
    """Give figures the book's style, and tables whole titles and true minus signs.

    Examples
    --------
    >>> import matplotlib as mpl
    >>> with mpl.rc_context(), pd.option_context("display.max_colwidth", 50):
    ...     use_book_style()
    ...     print(pd.options.display.max_colwidth)
    None
    """
    from IPython import get_ipython

    use_style()
    pd.set_option("display.max_colwidth", None)
    if shell := get_ipython():
        shell.display_formatter.formatters["text/html"].for_type(pd.DataFrame, table_html)


def table_html(table: pd.DataFrame) -> str:
    """The table as pandas shows it, with no "-0.0"."""
    return _NUMBER_CELL.sub(lambda cell: tidy_signs(cell[0]), table._repr_html_())  # type: ignore[operator]
