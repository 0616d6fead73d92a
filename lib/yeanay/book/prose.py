"""Computed values for a chapter's sentences."""

from numbers import Number
from typing import Any

_HIDDEN = "application/papermill.record/"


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
            text = text.replace("-", "−")
        display(
            {f"{_HIDDEN}text/plain": repr(text)},
            raw=True,
            metadata={"scrapbook": {"name": name, "mime_prefix": _HIDDEN}},
        )
