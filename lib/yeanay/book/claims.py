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

A claim is *reproduced* if every part matches, *close* if none misses, *partly reproduced* if at
most a third miss, and otherwise *not reproduced*. One that is tried on another chamber than the
paper's is neither reproduced nor refuted: it *carries over* if no part misses.
"Stands out" and "among the most" mean the top 5%.
"""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from .cards import card

Outcome = Literal["matches", "near", "misses"]
TESTED = ("reproduced", "close", "partly reproduced", "not reproduced")  # best first
CARRIED = ("carries over", "does not carry over")
VERDICTS = (*TESTED, *CARRIED, "illustration only", "not testable")


@dataclass(frozen=True)
class Part:
    """One published figure or statement, beside ours.

    Attributes
    ----------
    what
        The quantity or the statement.
    published
        The paper's value, as text.
    ours
        Our value, as text.
    outcome
        ``"matches"``, ``"near"`` or ``"misses"``.
    reason
        The margin of the rule that gave a number its outcome.

    Examples
    --------
    >>> Part("errors", "40", "41", "matches").outcome
    'matches'
    """

    what: str
    published: str
    ours: str
    outcome: Outcome
    reason: str = field(default="", repr=False)


def _number(
    what: str,
    published: float,
    ours: float,
    spec: str,
    match: tuple[float, str],
    near: tuple[float, str],
) -> Part:
    """``match`` and ``near`` are each a margin, and that margin in words."""
    gap = round(abs(ours - published), 12)
    theirs, mine = format(published, spec), format(ours, spec)
    if gap <= match[0]:
        return Part(what, theirs, mine, "matches", f"within {match[1]}" * (theirs != mine))
    if gap <= near[0]:
        return Part(what, theirs, mine, "near", f"within {near[1]}")
    return Part(what, theirs, mine, "misses", f"by over {near[1]}")


def share(what: str, published: float, ours: float, spec: str = ".3f") -> Part:
    """Compare a share, a probability or a correlation.

    Examples
    --------
    >>> share("accuracy", 0.96, 0.93)
    Part(what='accuracy', published='0.960', ours='0.930', outcome='near')
    """
    match, near = ("1 point", "5 points") if spec.endswith("%") else ("0.01", "0.05")
    return _number(what, published, ours, spec, (0.01, match), (0.05, near))


def amount(what: str, published: float, ours: float, spec: str = ",.0f") -> Part:
    """Compare a count (``published`` is an integer) or any other amount.

    Examples
    --------
    >>> part = amount("errors", 7, 8)
    >>> part.outcome, part.reason
    ('matches', 'within one count')
    """
    match = 0.05 * abs(published), "5%"
    if isinstance(published, int):
        match = max(match, (1, "one count"))
    return _number(what, published, ours, spec, match, (0.2 * abs(published), "20%"))


def log_likelihood(what: str, published: float, ours: float) -> Part:
    """Compare a log-likelihood per vote.

    Examples
    --------
    >>> log_likelihood("held out", -0.119, -0.150).outcome
    'misses'
    """
    return _number(what, published, ours, ".3f", (0.005, "0.005"), (0.015, "0.015"))


def holds(what: str, true: Any, evidence: str, published: str = "yes") -> Part:
    """Check a statement.

    Parameters
    ----------
    what
        The statement, or the quantity that it is about.
    true
        Whether it holds.
    evidence
        The computed figure that decides it.
    published
        What the paper says of the quantity, such as "falls".

    Examples
    --------
    >>> holds("members who improve", 61 > 50, "61 of 100", "most").outcome
    'matches'
    """
    return Part(what, published, evidence, "matches" if true else "misses")


def judged(parts: Iterable[Part], *, other_chamber: bool = False) -> str:
    """The verdict on these parts."""
    outcomes = [part.outcome for part in parts]
    misses = outcomes.count("misses")
    if not outcomes:
        return "not testable"
    if other_chamber:
        return "does not carry over" if misses else "carries over"
    if not misses:
        return "close" if "near" in outcomes else "reproduced"
    return "partly reproduced" if 3 * misses <= len(outcomes) else "not reproduced"


@dataclass(frozen=True)
class Retrial:
    """A claim's parts once more, with one choice made another way.

    Attributes
    ----------
    choice
        What was changed, to follow the words "depends on".
    label
        The heading of its column.
    parts
        The claim's parts, in the same order. One that was not tried again is None.

    Examples
    --------
    >>> other = Retrial("the seed", "seed 1", [share("accuracy", 0.96, 0.85)])
    >>> part = share("accuracy", 0.96, 0.96)
    >>> claim("fit", "Fig. 1", "It fits", part, data="simulated", retrials=[other]).depends_on
    ['the seed']
    """

    choice: str
    label: str
    parts: Sequence[Part | None]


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
    other_chamber: bool = False
    label: str = "ours"
    retrials: Sequence[Retrial] = ()
    controls: Sequence[str] = ()

    @classmethod
    def from_record(cls, **record: Any) -> "Claim":
        """The claim that a cell's output stored."""
        record["parts"] = tuple(Part(**part) for part in record["parts"])
        record["retrials"] = [
            Retrial(each["choice"], each["label"], [p and Part(**p) for p in each["parts"]])
            for each in record.get("retrials", ())
        ]
        return cls(**record)

    @property
    def verdict(self) -> str:
        """The outcome of the rule."""
        return "illustration only" if self.illustrative else self._judged(self.parts)

    @property
    def depends_on(self) -> list[str]:
        """The choices whose retrial changes the verdict, or changes which parts miss."""

        def result(parts: Sequence[Part]) -> tuple[str, list[bool]]:
            return self._judged(parts), [part.outcome == "misses" for part in parts]

        choices = []
        for retrial in self.retrials:
            parts = [new or old for new, old in zip(retrial.parts, self.parts, strict=True)]
            if result(parts) != result(self.parts) and retrial.choice not in choices:
                choices.append(retrial.choice)
        return choices

    @property
    def controls_passing(self) -> int:
        """How many controls get a verdict as good as ours. None do if ours is the worst."""
        if self.verdict not in TESTED[:-1]:
            return 0
        return sum(TESTED.index(verdict) <= TESTED.index(self.verdict) for verdict in self.controls)

    @property
    def needs_no_issue_voting(self) -> bool:
        """Whether at least half of the controls, which have no issue voting, do as well."""
        return 0 < len(self.controls) <= 2 * self.controls_passing

    def _judged(self, parts: Iterable[Part]) -> str:
        return judged(parts, other_chamber=self.other_chamber)

    def _repr_html_(self) -> tuple[str, dict[str, Any]]:
        return card(self), {"claim": asdict(self)}

    def __repr__(self) -> str:
        return f"{self.statement} ({self.where}): {self.verdict}"


def claim(
    key: str,
    where: str,
    statement: str,
    *parts: Part,
    data: str,
    controls: Iterable[Iterable[Part]] = (),
    **marks: Any,
) -> Claim:
    """Judge a claim.

    Parameters
    ----------
    key
        Its name in links.
    where
        Where the paper makes it.
    statement
        The claim, in one plain sentence.
    *parts
        The figures and statements that it comes to.
    data
        What it was tested on.
    controls
        The same parts for each of some simulated legislatures with no issue voting.
    **marks
        ``note`` says what we found. ``second_hand`` marks a claim known only from a summary,
        ``other_chamber`` one tried on another chamber than the paper's, and ``illustrative`` one
        with too few votes for a verdict. ``retrials`` lists each :class:`Retrial`, and ``label``
        heads our own column beside theirs.

    Examples
    --------
    >>> claim("fit", "Fig. 1", "It fits", share("accuracy", 0.96, 0.965), data="simulated")
    It fits (Fig. 1): reproduced
    """
    return Claim(key, where, statement, data, parts, controls=[*map(judged, controls)], **marks)


def untestable(
    key: str, where: str, statement: str, *, reason: str, second_hand: bool = False
) -> Claim:
    """Record a claim that our data cannot test.

    Examples
    --------
    >>> untestable("text", "Fig. 2", "Full texts help", reason="We have only summaries.")
    Full texts help (Fig. 2): not testable
    """
    return Claim(key, where, statement, "none", (), reason, second_hand)
