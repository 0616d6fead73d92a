"""The political map, and one member's DNA."""

from collections.abc import Hashable, Iterable
from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from ..dna import DNA
from .labels import label_points
from .style import GREY, INK, MARKERS, axes, party_colours

BAND = "#D0D0D0"  # pale, so that the members on it still show


def political_map(dna: DNA, *, label: Iterable[Hashable] = (), ax: Axes | None = None) -> Axes:
    """Place each member at the average of the parties' corners, weighted by their affinities.

    Colour and shape show the member's own party. Two parties make a line and not a polygon, so
    their members are spread upwards by their first score. A band joins parties that vote alike.

    Parameters
    ----------
    dna
        The result of ``fit_dna``.
    label
        Ids or names of the members to label.
    ax
        The axes to draw on. By default, new ones.

    Examples
    --------
    >>> import yeanay as yn
    >>> ax = political_map(yn.fit_dna(yn.datasets.simulate_parties()), label=["Member 001"])
    >>> ax.texts[-1].get_text()
    'Member 001'
    """
    ax, members, corners = axes(ax, 5, 6), dna.members, dna.corners
    colours = party_colours(members["party"])
    if len(corners) == 2:
        members["y"] = 0.6 * dna.scores[1] / dna.scores[1].abs().max()
    ax.fill(corners["x"], corners["y"], fc="#F6F6F6", ec=GREY, lw=0.6, zorder=0)
    if not dna.alike.empty:
        ends = [corners.loc[[pair.party, pair.larger]] for pair in dna.alike.itertuples()]
        ax.add_collection(LineCollection(ends, color=BAND, lw=7, zorder=0.5, label="vote alike"))
    shapes = dict(zip(colours, cycle(MARKERS)))
    for party, colour in colours.items():  # largest first, so that small parties show
        own, (x, y) = members[members["party"] == party], corners.loc[party]
        ax.scatter(own["x"], own["y"], 14, colour, marker=shapes[party], alpha=0.7, lw=0)
        ax.scatter(1.12 * x, 1.12 * y, 36, colour, marker=shapes[party], lw=0)
        side = "left" if x > 0.1 else "right" if x < -0.1 else "center"
        ax.text(1.2 * x, 1.26 * y, party, ha=side, va="center", fontsize=9, parse_math=False)
    if (free := members[members["party"].isna()]).size:
        ax.scatter(free["x"], free["y"], 16, fc="none", ec=INK, lw=0.6, label="no party")
    if ax.get_legend_handles_labels()[0]:
        ax.legend(loc="upper right", fontsize=9, frameon=False, handlelength=1, borderaxespad=0)
    ax.set(xlim=(-1.55, 1.55), ylim=(-1.3, 1.4), aspect="equal")
    ax.set_axis_off()
    names: Any = label if pd.api.types.is_list_like(label) else [label]
    if (named := members.loc[[dna.data.member_id(who) for who in names]]).size:
        label_points(ax, named["x"], named["y"], named["name"])
    return ax


def member_dna(
    dna: DNA, member: Hashable, *, intervals: pd.DataFrame | None = None, ax: Axes | None = None
) -> Axes:
    """One member's affinity to each party, as bars.

    Parameters
    ----------
    dna
        The result of ``fit_dna``.
    member
        An id or a name.
    intervals
        The result of ``dna.intervals()``, to draw as lines.
    ax
        The axes to draw on. By default, new ones.

    Examples
    --------
    >>> import yeanay as yn
    >>> member_dna(yn.fit_dna(yn.datasets.senate_109()), "Chafee").get_title("left")
    'Lincoln Chafee (R)'
    """
    who, members = dna.data.member_id(member), dna.data.members
    affinity, colours = dna.affinity.loc[who], party_colours(members["party"])
    ax, rows = axes(ax, 0.9 + 0.26 * len(affinity), 4.5), range(len(affinity))
    ax.barh(rows, affinity, color=[colours[party] for party in affinity.index])
    ends = affinity
    if intervals is not None:
        own = intervals.loc[who].loc[affinity.index]
        ax.hlines(rows, own["lower"], own["upper"], INK, lw=1)
        ends = np.maximum(affinity, own["upper"])
    for row, value, end in zip(rows, affinity, ends, strict=True):
        if value >= 0.005:
            ax.text(end + 0.02, row, f"{value:.2f}", va="center", fontsize=8.5)
    ax.set_yticks(rows, affinity.index, parse_math=False)
    ax.set(xlim=(0, 1.16), xticks=[0, 0.5, 1], ylim=(len(rows) - 0.4, -0.6), xlabel="Affinity")
    name, party = members.fillna({"party": "no party"}).loc[who, ["name", "party"]]
    ax.set_title(f"{name} ({party})", loc="left", parse_math=False)
    return ax
