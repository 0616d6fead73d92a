"""The claims that the chapters judged, gathered from their stored runs by ``make notebooks``."""

import json
from html import escape
from importlib.resources import files

import pandas as pd

from .claims import VERDICTS, Claim, Part


def findings() -> pd.DataFrame:
    """A row for each claim in the book: its ``paper``, ``chapter``, ``verdict`` and ``claim``.

    Examples
    --------
    >>> findings().loc["sample-matrix", "chapter"]
    'congress/roll-calls'
    """
    rows = {}
    for record in json.loads(files(__package__).joinpath("findings.json").read_bytes()):
        place = {name: record.pop(name) for name in ("chapter", "chapter_title")}
        claim = Claim(**record | {"parts": tuple(Part(**part) for part in record["parts"])})
        rows[claim.key] = {
            "paper": "Longo et al."
            if place["chapter"].startswith("italy/")
            else "Gerrish and Blei",
            **place,
            "verdict": claim.verdict,
            "illustrative": claim.illustrative,
            "claim": claim,
        }
    table = pd.DataFrame.from_dict(rows, orient="index")
    return table.astype({"verdict": pd.CategoricalDtype(list(VERDICTS))})


def scorecard_html(table: pd.DataFrame) -> str:
    """Some rows of :func:`findings` as a table, each linked to the cell that computed it.

    Examples
    --------
    >>> 'roll-calls.html#claim-sample-matrix' in scorecard_html(findings())
    True
    """
    head = "".join(f"<th>{name}</th>" for name in ("Claim", "Published → ours", "Verdict"))
    body = "".join(map(_row, table["claim"], table["chapter"]))
    return (
        f'<table class="mathjax_ignore scorecard"><thead><tr>{head}</tr></thead>'
        f"<tbody>{body}</tbody></table>"
    )


def _row(claim: Claim, chapter: str) -> str:
    dagger = "†" * claim.second_hand
    figures = "".join(
        f'<li class="{part.outcome}">{escape(part.what)}: {escape(part.published)}{dagger} → '
        f"<b>{escape(part.ours)}</b>{f' ({part.outcome})' * (part.outcome != 'matches')}</li>"
        for part in claim.parts
    )
    figures = f"<ul>{figures}</ul>" if figures else ""
    if len(claim.parts) > 4:
        matching = sum(part.outcome == "matches" for part in claim.parts)
        summary = f"<summary>{matching} of {len(claim.parts)} parts match</summary>"
        figures = f"<details>{summary}{figures}</details>"
    source = f"{claim.where}; our data: {claim.data}" if claim.parts else claim.where
    return (
        f'<tr class="{claim.verdict.replace(" ", "-")}">'
        f'<td><a href="{chapter}.html#claim-{claim.key}">{escape(claim.statement)}</a>'
        f"<small>{escape(source)}</small></td>"
        f"<td>{figures}<small>{escape(claim.note)}</small></td>"
        f"<td><b>{claim.verdict}</b>{'<small>illustrative</small>' * claim.illustrative}</td></tr>"
    )
