"""A claim as HTML: the same card in its chapter and on the scorecard."""

from __future__ import annotations

from collections.abc import Callable
from html import escape
from typing import TYPE_CHECKING

from .prose import tidy_signs

if TYPE_CHECKING:
    from .claims import Claim, Part

MOST_UNFOLDED = 6  # parts; the scorecard folds a longer table


def card(claim: Claim, *, chapter: str = "", markup: Callable[[str], str] = escape) -> str:
    """The card. On the scorecard it links to its twin in ``chapter``.

    ``markup`` turns the card's sentences into HTML.
    """
    flags = [f"depends on {choice}" for choice in claim.depends_on]
    flags += ["passes with no issue voting"] * claim.needs_no_issue_voting
    labels = f'<strong class="verdict-label">{claim.verdict.capitalize()}</strong>'
    labels += "".join(f' <span class="flag">{escape(flag)}</span>' for flag in flags)

    table = _table(claim, markup) if claim.parts else ""
    if chapter and len(claim.parts) > MOST_UNFOLDED:
        matching = sum(part.outcome == "matches" for part in claim.parts)
        summary = f"{matching} of {len(claim.parts)} figures match"
        table = f"<details><summary>{summary}</summary>{table}</details>"

    source = f"The paper's {claim.where}{', known to us at second hand' * claim.second_hand}."
    if claim.parts:
        source += f" Our data: {claim.data}."
    if claim.controls and claim.verdict != "not reproduced":
        passing = f"{claim.controls_passing} of {len(claim.controls)}"
        source += f" Simulated Houses with no issue voting that pass too: {passing}."
    link = f' <a href="{chapter}.html#claim-{claim.key}">See the test</a>' * bool(chapter)
    return (
        f'<div id="{"row" if chapter else "claim"}-{claim.key}" '
        f'class="mathjax_ignore claim {claim.verdict.replace(" ", "-")}">'
        f'<p class="verdict">{labels}</p>'
        f'<p class="statement">{markup(claim.statement)}.</p>{table}'
        + f"<p>{markup(tidy_signs(claim.note))}</p>" * bool(claim.note)
        + f'<p class="source">{markup(source)}{link}</p></div>'
    )


def _table(claim: Claim, markup: Callable[[str], str]) -> str:
    """Each cell repeats its heading, so that the table can stack on a narrow screen."""
    published = "published" + "†" * claim.second_hand
    columns = {claim.label: claim.parts} | {each.label: each.parts for each in claim.retrials}
    head = "".join(f"<th>{escape(heading)}</th>" for heading in ("", published, *columns))
    rows = (
        f'<tr><th scope="row">{markup(part.what)}</th>'
        f'<td data-heading="{published}">{escape(tidy_signs(part.published))}</td>'
        + "".join(_cell(heading, parts[row], claim) for heading, parts in columns.items())
        + "</tr>"
        for row, part in enumerate(claim.parts)
    )
    return f"<table><thead><tr>{head}</tr></thead><tbody>{''.join(rows)}</tbody></table>"


def _cell(heading: str, part: Part | None, claim: Claim) -> str:
    if part is None:
        return "<td></td>"
    outcome = f"{part.outcome} {part.reason}".strip().replace("near ", "near, ")
    shown = f' <small class="{part.outcome}">{outcome}</small>' * (not claim.illustrative)
    return f'<td data-heading="{escape(heading)}">{escape(tidy_signs(part.ours))}{shown}</td>'
