"""An explorer as HTML: its estimates, its style and its script."""

import json
from dataclasses import dataclass
from html import escape
from importlib.resources import files
from os import PathLike
from pathlib import Path
from typing import Any


@dataclass(frozen=True, repr=False)
class Explorer:
    """An interactive figure. Leave it as a cell's value to show it, or save it as a web page.

    JupyterLab runs the scripts of a stored notebook only once you trust it or run the cell.

    Examples
    --------
    >>> import yeanay as yn
    >>> yn.plots.explore_curve().save("curve.html").name
    'curve.html'
    """

    _kind: str
    _title: str
    _data: dict[str, Any]

    def __repr__(self) -> str:
        return f"<Explorer: {self._title}>"

    def _repr_html_(self) -> str:
        style, *scripts = (
            files(__package__).joinpath(name).read_text(encoding="utf-8")
            for name in ("explorer.css", "explorer.js", "search.js", f"{self._kind}.js")
        )
        # Without a literal "<", no name can end the script element.
        data = json.dumps(self._data, separators=(",", ":"), allow_nan=False)
        data = data.replace("<", "\\u003c")
        return (
            f'<div class="yeanay-explorer" data-kind="{self._kind}" data-lm-suppress-shortcuts>'
            f"<p>An interactive figure of {escape(self._title)}. It needs JavaScript; "
            "in a notebook, run this cell.</p>\n"
            f'<script type="application/json" class="estimates">{data}</script></div>\n'
            f"<script>(() => {{\n{''.join(scripts)}"
            f'mount("{self._kind}", {json.dumps(style)}, build);\n}})();</script>'
        )

    def save(self, path: str | PathLike[str]) -> Path:
        """Write a web page that holds this explorer and needs no other file.

        Parameters
        ----------
        path
            The file to write, such as ``"map.html"``.
        """
        Path(path).write_text(
            '<!doctype html><html lang="en" style="color-scheme: light dark"><meta charset="utf-8">'
            '<meta name="viewport" content="width=device-width, initial-scale=1">'
            f'<link rel="icon" href="data:,"><title>{escape(self._title)}</title>'
            '<body style="max-width: 52rem; margin: auto; padding: 1rem; font-family: sans-serif">'
            f"{self._repr_html_()}</body></html>\n",
            encoding="utf-8",
        )
        return Path(path)
