"""Computed values for a chapter's sentences."""

import re
from numbers import Number
from typing import Any

_HIDDEN = "application/papermill.record/"


def tidy_signs(text: str) -> str:
    """Give negative numbers a true minus sign, and a number that rounds to zero no sign."""
    text = re.sub(r"(?<![\w.])[-+−](?=0(\.0+)?(?![.,]?\d))", "", text)
    return re.sub(r"(?<![\w.])-(?=\.?\d)", "−", text)


def glue(spec: str = "", **values: Any) -> None:
    """Store formatted values, which the same page quotes as ``{glue:text}`name```.

    This writes MyST-NB's record itself, so that a chapter runs without Sphinx installed.
    A notebook shows nothing; a plain Python prompt prints the record.

    Examples
    --------
    >>> glue(".1%", accuracy=0.912)
    {'application/papermill.record/text/plain': "'91.2%'"}
    """
    from IPython.display import display

    for name, value in values.items():
        text = format(value, spec)
        if isinstance(value, Number):
            text = tidy_signs(text)
        display(
            {f"{_HIDDEN}text/plain": repr(text)},
            raw=True,
            metadata={"scrapbook": {"name": name, "mime_prefix": _HIDDEN}},
        )
