"""The claims that the chapters judged, gathered from their stored runs by ``make notebooks``."""

import json
import re
from collections.abc import Callable, Iterable
from html import escape
from importlib.resources import files

import pandas as pd

from .cards import card
from .claims import VERDICTS, Claim

GLOSSARY = "reference/glossary.html"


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
        claim = Claim.from_record(**record)
        italian = place["chapter"].startswith("italy/")
        rows[claim.key] = {
            "paper": "Longo et al." if italian else "Gerrish and Blei",
            **place,
            "verdict": claim.verdict,
            "illustrative": claim.illustrative,
            "claim": claim,
        }
    table = pd.DataFrame.from_dict(rows, orient="index")
    return table.astype({"verdict": pd.CategoricalDtype(list(VERDICTS))})


def scorecard_html(table: pd.DataFrame, terms: Iterable[str] = ()) -> str:
    """Some rows of :func:`findings` as cards, each linked to the cell that computed it.

    Parameters
    ----------
    table
        The rows.
    terms
        Entries of the glossary. Each card links the first mention of each.

    Examples
    --------
    >>> 'roll-calls.html#claim-sample-matrix' in scorecard_html(findings())
    True
    """
    terms = sorted(terms, key=len, reverse=True)  # "centred adjustment" before "adjustment"
    cards = (
        card(claim, chapter=chapter, markup=_linking(terms))
        for claim, chapter in zip(table["claim"], table["chapter"], strict=True)
    )
    return f'<div class="scorecard">{"".join(cards)}</div>'


def _linking(terms: list[str]) -> Callable[[str], str]:
    """A function that escapes text, and links each term the first time that it meets it."""
    if not terms:
        return escape
    # A term in lower case may start a sentence, but "Other", the party, is not "other".
    spellings = {form: term for term in terms for form in (term, term[0].upper() + term[1:])}
    pattern = re.compile(rf"(?<![\w-])({'|'.join(map(re.escape, spellings))})s?(?![\w-])")
    linked = set()

    def link(match: re.Match) -> str:
        if (term := spellings[match[1]]) in linked:
            return match[0]
        linked.add(term)
        return f'<a href="{GLOSSARY}#term-{term.replace(" ", "-")}">{match[0]}</a>'

    return lambda text: pattern.sub(link, escape(text, quote=False))
