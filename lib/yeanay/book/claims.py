"""The rule that turns a published figure and ours into a verdict.

A claim has parts, and each part matches, is near, or misses:

====================================  ==============  ===========
part                                  matches within  near within
====================================  ==============  ===========
a share, probability or correlation   0.01            0.05
a count or any other amount           5%, or 1 count  20%
a log-likelihood per vote             0.005           0.015
a statement                           it holds        never
====================================  ==============  ===========

A claim is *reproduced* if every part matches, *close* if at least two thirds of its parts match
or are near, and otherwise *not reproduced*. "Stands out" and "among the most" mean the top 5%.
"""

from dataclasses import dataclass
from html import escape
from typing import Any, Literal

Outcome = Literal["matches", "near", "misses"]
VERDICTS = ("reproduced", "close", "not reproduced", "not testable")


@dataclass(frozen=True)
class Part:
    """One published figure or statement, beside ours.

    Examples
    --------
    >>> Part("errors", "40", "41", "matches").outcome
    'matches'
    """

    what: str
    published: str
    ours: str
    outcome: Outcome


def _number(what: str, published: float, ours: float, spec: str, match: float, near: float) -> Part:
    gap = round(abs(ours - published), 12)
    outcome: Outcome = "matches" if gap <= match else "near" if gap <= near else "misses"
    return Part(what, format(published, spec), format(ours, spec), outcome)


def share(what: str, published: float, ours: float, spec: str = ".3f") -> Part:
    """Compare a share, a probability or a correlation.

    Examples
    --------
    >>> share("accuracy", 0.96, 0.93)
    Part(what='accuracy', published='0.960', ours='0.930', outcome='near')
    """
    return _number(what, published, ours, spec, 0.01, 0.05)


def amount(what: str, published: float, ours: float, spec: str = ",.0f") -> Part:
    """Compare a count (``published`` is an integer) or any other amount.

    Examples
    --------
    >>> amount("errors", 7, 8).outcome
    'matches'
    """
    match = max(0.05 * abs(published), 1 if isinstance(published, int) else 0)
    return _number(what, published, ours, spec, match, 0.2 * abs(published))


def log_likelihood(what: str, published: float, ours: float) -> Part:
    """Compare a log-likelihood per vote.

    Examples
    --------
    >>> log_likelihood("held out", -0.119, -0.150).outcome
    'misses'
    """
    return _number(what, published, ours, ".3f", 0.005, 0.015)


def holds(what: str, true: Any, evidence: str) -> Part:
    """Check a statement. ``evidence`` is the computed figure that decides it.

    Examples
    --------
    >>> holds("most members improve", 61 > 50, "61 of 100").outcome
    'matches'
    """
    return Part(what, "yes", evidence, "matches" if true else "misses")


@dataclass(frozen=True)
class Claim:
    """A row of the scorecard. As a cell's value, it shows itself and is stored in the output.

    Examples
    --------
    >>> claim("fit", "Fig. 1", "It fits", share("accuracy", 0.96, 0.93), data="simulated").verdict
    'close'
    """

    key: str
    where: str
    statement: str
    data: str
    parts: tuple[Part, ...]
    note: str = ""
    second_hand: bool = False
    illustrative: bool = False

    @property
    def verdict(self) -> str:
        """One of :data:`VERDICTS`."""
        outcomes = [part.outcome for part in self.parts]
        if not outcomes:
            return "not testable"
        if set(outcomes) == {"matches"}:
            return "reproduced"
        return "close" if 3 * outcomes.count("misses") <= len(outcomes) else "not reproduced"

    def _repr_html_(self) -> tuple[str, dict[str, Any]]:
        rows = [("th", ("", "published" + "†" * self.second_hand, "ours", ""))]
        rows += [("td", tuple(vars(part).values())) for part in self.parts]
        table = "".join(
            f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in row)}</tr>"
            for tag, row in rows
        )
        html = (
            f'<div class="mathjax_ignore claim {self.verdict.replace(" ", "-")}">'
            f"<p><strong>{self.verdict.capitalize()}{' (illustrative)' * self.illustrative}."
            f"</strong> {escape(f'{self.statement} ({self.where}; our data: {self.data})')}</p>"
            f"{f'<table>{table}</table>' if self.parts else ''}"
            f"{f'<p>{escape(self.note)}</p>' if self.note else ''}</div>"
        )
        return html, {"claim": {**vars(self), "parts": [vars(part) for part in self.parts]}}

    def __repr__(self) -> str:
        return f"{self.statement} ({self.where}): {self.verdict}"


def claim(key: str, where: str, statement: str, *parts: Part, data: str, **marks: Any) -> Claim:
    """Judge a claim. ``marks`` are ``note``, ``second_hand`` and ``illustrative``.

    Examples
    --------
    >>> claim("fit", "Fig. 1", "It fits", share("accuracy", 0.96, 0.965), data="simulated")
    It fits (Fig. 1): reproduced
    """
    return Claim(key, where, statement, data, parts, **marks)


def untestable(key: str, where: str, statement: str, *, reason: str) -> Claim:
    """Record a claim that our data cannot test.

    Examples
    --------
    >>> untestable("text", "Fig. 2", "Full texts help", reason="We have only summaries.")
    Full texts help (Fig. 2): not testable
    """
    return Claim(key, where, statement, "none", (), reason)
