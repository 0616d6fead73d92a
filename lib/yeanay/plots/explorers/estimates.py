"""What each explorer embeds: rounded estimates, and never the votes."""

from collections.abc import Hashable, Iterable
from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd

from ...dna import DNA
from ...dna.alike import RULE, in_words
from ...ideal.result import IdealPoints
from ...rollcalls import RollCalls
from ..groups import group_key
from ..style import GREY, MARKERS, NAY, YEA, party_colours
from .page import Explorer
from .surnames import surnames

PRIORS = {"paper": "the paper's priors", "learned": "priors learned from the votes"}


def explore_curve(*, polarity: float = 2.0, popularity: float = 1.0) -> Explorer:
    """Drag a roll call's polarity and popularity, and see its curve and cut point.

    Parameters
    ----------
    polarity
        Where the slider for a, the curve's steepness, starts.
    popularity
        Where the slider for b, the log-odds of a yea at zero, starts.

    Examples
    --------
    >>> explore_curve()
    <Explorer: the curve of one roll call>
    """
    if not np.isfinite([polarity, popularity]).all():
        raise ValueError(f"Give a finite polarity and popularity, not {polarity}, {popularity}.")
    data = {"a": round(float(polarity), 1), "b": round(float(popularity), 1)}
    return Explorer("curve", "the curve of one roll call", data | {"yea": YEA, "nay": NAY})


def explore_issues(
    fit: IdealPoints,
    issues: Iterable[Hashable] | None = None,
    *,
    member: Hashable | None = None,
) -> Explorer:
    """Pick an issue and watch the members move; pick a member and see their adjustments.

    It shows the centred adjustments with 95% intervals, and how many contested roll calls each
    issue rests on. It says which priors the fit used, and what its units are.

    Parameters
    ----------
    fit
        The result of ``fit_ideal_points``, with issues.
    issues
        The issues to offer, starting with the first. By default all, best supported first. A
        member's largest adjustments are drawn from all of the fit's issues, offered or not.
    member
        The id or name of the member to start with. By default, whoever moves furthest.

    Examples
    --------
    >>> import yeanay as yn
    >>> rc = yn.datasets.senate_109()
    >>> years = pd.get_dummies(rc.rollcalls["date"].dt.year, dtype=float)
    >>> explore_issues(yn.fit_ideal_points(rc, years), member="Chafee")
    <Explorer: 101 members on 2 issues>
    """
    support = fit.issue_support.sort_values(ascending=False, kind="stable")
    if support.empty:
        raise ValueError("This fit has no adjustments; pass issues to fit_ideal_points.")
    wanted = support.index if issues is None else [issues] if isinstance(issues, str) else issues
    names: list[Any] = list(dict.fromkeys(wanted))
    if not names or not set(names) <= set(support.index):
        raise ValueError(f"issues must be some of {support.index.tolist()}, not {names}.")
    z = fit.adjustments  # as in issue_shift, members start from the average contested roll call
    usual = fit.ideal_points + (z - z.mean() - fit.centred_adjustments)[names[0]]
    members = fit.members.assign(x=usual).dropna(subset="x").sort_values("x", kind="stable")
    table: Any = fit.adjustment_intervals.unstack().loc[members.index]
    offered = len(names)
    names += [name for name in support.index if name not in names]
    data = _people(fit.rc, members, member) | {
        "model": _model_in_words(fit),
        "offered": offered,
        "x": _thousandths(members[["x", "ideal_point", "lower", "upper"]]),
        "issues": [str(name) for name in names],
        "support": support.loc[names].round(1).tolist(),
        "clear": ((table["lower"] > 0) | (table["upper"] < 0))[names].sum().tolist(),
        "z": _thousandths(table["adjustment"][names]),
        "margin": _thousandths((table["upper"] - table["adjustment"])[names]),
    }
    return Explorer("issues", f"{len(members):,} members on {offered} issues", data)


def explore_dna(dna: DNA, *, member: Hashable | None = None) -> Explorer:
    """Hover over the political map, or search it, for a member's DNA and group history.

    Parameters
    ----------
    dna
        The result of ``fit_dna``.
    member
        The id or name of the member to start with. By default, the least like their own party.

    Examples
    --------
    >>> import yeanay as yn
    >>> explore_dna(yn.fit_dna(yn.datasets.senate_109()), member="Chafee")
    <Explorer: the political DNA of 101 members>
    """
    members = dna.members.dropna(subset="x").sort_values("own", kind="stable")
    if len(dna.corners) == 2:  # a line, which is spread upwards as in political_map
        members["y"] = 0.6 * dna.scores[1] / dna.scores[1].abs().max()
    known = dna.data.members.reindex(index=members.index, columns=["history", "parties"])
    listed = [" → ".join(map(str, p)) if isinstance(p, tuple) else "" for p in known["parties"]]
    history = known["history"].astype("str").fillna(pd.Series(listed, members.index))
    data = _people(dna.data, members, member) | {
        "places": _thousandths(members[["x", "y"]]),
        "corners": list(zip(dna.corners.index, _thousandths(dna.corners), strict=True)),
        "affinity": _thousandths(dna.affinity.loc[members.index, dna.corners.index]),
        "alike": dna.alike[["party", "larger"]].to_numpy().tolist(),
        "alikeNote": f"A band joins parties that vote alike: {in_words(dna.alike)}. {RULE}",
        "history": history.tolist(),
        "groupNames": list(group_key(dna.data)["name"].items()),
    }
    return Explorer("dna", f"the political DNA of {len(members):,} members", data)


def _model_in_words(fit: IdealPoints) -> str:
    """Which fit this is, and its units: two priors give one member two different numbers."""
    facts = fit.summary().iloc[:, 0]
    model = f"This is the issue-adjusted model with {PRIORS[facts['prior']]}"
    if facts["dimensions"] > 1:
        model += f", on the first of its {facts['dimensions']} dimensions"
    spread, (low, high) = fit.ideal_points.std(ddof=0), fit.ends
    return (
        f"{model}. Positions and adjustments share one scale, on which the members' ideal points "
        f"have a standard deviation of {spread:.1f}. It runs from {low} (negative) to {high}."
    )


def _people(rc: RollCalls, members: pd.DataFrame, first: Hashable | None) -> dict[str, Any]:
    """The members' names and parties, and the place of the one to start with."""
    colours = party_colours(rc.members["party"])
    parties = [*zip(colours, colours.values(), cycle(MARKERS)), ("no party", GREY, "o")]
    if first is not None and rc.member_id(first) not in members.index:
        raise ValueError(f"{first!r} has no estimate, for want of votes. Choose another member.")
    return {
        "names": members["name"].tolist(),
        "surnames": surnames(rc.members).loc[members.index].tolist(),
        "votes": members["votes"].tolist(),
        "parties": parties,
        "party": (pd.Index(list(colours)).get_indexer(members["party"]) % len(parties)).tolist(),
        "first": None if first is None else members.index.tolist().index(rc.member_id(first)),
    }


def _thousandths(table: pd.DataFrame) -> list[list[int]]:
    return np.rint(1000 * table.to_numpy(dtype=float)).astype(int).tolist()
