"""The one style: colours, type and labels."""

from collections.abc import Iterable
from typing import Any

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.transforms import Bbox
from numpy.typing import ArrayLike

# Okabe and Ito's colours, then darker ones, which stay apart under colour blindness.
BLUE, RED, GREEN, ORANGE, PINK, SKY = (
    "#0072B2",
    "#D55E00",
    "#009E73",
    "#E69F00",
    "#CC79A7",
    "#56B4E9",
)
VIOLET, GREY, INK = "#5D3A9B", "#8C8C8C", "#222222"
PALETTE = (BLUE, RED, GREEN, ORANGE, PINK, SKY, VIOLET, "#882255", "#999933", INK)
MARKERS = "os^DvPX<>"
YEA, NAY = ORANGE, VIOLET
_PARTIES = {
    **{"D": BLUE, "R": RED, "I": GREEN, "Other": GREY},
    **{"PD": RED, "PdL": BLUE, "Lega": GREEN, "M5S": ORANGE, "NCD": SKY, "LeU": PINK},
}
STYLE: dict[Any, Any] = {
    "figure.figsize": (7.2, 3.8),
    "figure.dpi": 110,
    "figure.constrained_layout.use": True,
    "font.size": 10,
    "axes.titlesize": 10.5,
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.prop_cycle": mpl.rcsetup.cycler(color=PALETTE),
    "legend.frameon": False,
}


def use_style() -> None:
    """Give every later figure the book's style.

    >>> import matplotlib as mpl
    >>> with mpl.rc_context():
    ...     use_style()
    ...     mpl.rcParams["axes.spines.top"]
    False
    """
    mpl.rcParams.update(STYLE)


def axes(ax: Axes | None, height: float = 3.8, width: float = 7.2) -> Axes:
    """The given axes, or new ones of this size in inches."""
    return ax or plt.subplots(figsize=(width, height), layout="constrained")[1]


def party_colours(parties: Iterable[Any]) -> dict[Any, str]:
    """A colour for each party: fixed for the book's parties, and by size for others.

    >>> party_colours(["D", "R", "D"])
    {'D': '#0072B2', 'R': '#D55E00'}
    """
    sizes = pd.Series(list(parties)).value_counts().sort_index()
    names = sizes.sort_values(ascending=False, kind="stable").index
    spare = (c for c in PALETTE if c not in {_PARTIES.get(name) for name in names})
    return {name: _PARTIES.get(name) or next(spare, GREY) for name in names}


def label_points(ax: Axes, x: ArrayLike, y: ArrayLike, labels: Iterable[str]) -> Axes:
    """Label points in place, each at the nearest spot inside the axes that no label holds.

    Call it last, once the limits and the layout are set.

    >>> import matplotlib.pyplot as plt
    >>> ax = plt.subplots()[1]
    >>> len(label_points(ax, [0.5, 0.51], [0.5, 0.5], ["one", "other"]).texts)
    2
    """
    ax.figure.draw_without_rendering()  # type: ignore[union-attr]
    frame, per_point = ax.get_window_extent(), ax.figure.dpi / 72
    points = np.column_stack([x, y])
    spots = ax.transData.transform(points)
    taken = [Bbox([spot - 3, spot + 3]) for spot in spots]
    taken += [artist.get_window_extent() for artist in (*ax.texts, ax.get_legend()) if artist]
    sideways, rows = (0, 0.6, -0.6, 1.2, -1.2, 1.8, -1.8), range(11, 120, 12)
    shifts = [(dx, s * dy) for dy in rows for dx in sideways for s in (1, -1)]
    shifts.sort(key=lambda shift: np.hypot(30 * shift[0], shift[1]))
    for point, spot, label in zip(points, spots, labels, strict=True):
        text = ax.annotate(
            label, point, (0, 0), textcoords="offset points", ha="center", va="center",
            fontsize=8.5, color=INK, parse_math=False, zorder=6, in_layout=False,
            bbox={"boxstyle": "square,pad=0.1", "fc": "white", "ec": "none", "alpha": 0.8},
            arrowprops={"arrowstyle": "-", "color": INK, "lw": 0.5, "shrinkA": 0, "shrinkB": 1},
        )  # fmt: skip
        half = np.array(mpl.text.Text.get_window_extent(text).size) / 2 + 2
        moves = np.array(shifts) * [2 * half[0], per_point]
        boxes = [Bbox([spot + move - half, spot + move + half]) for move in moves]
        clashes = [
            box.count_overlaps(taken)
            + (not (frame.contains(*box.min) and frame.contains(*box.max)))
            for box in boxes
        ]
        best = int(np.argmin(clashes))
        text.set_position(tuple(moves[best] / per_point))
        taken.append(boxes[best])
    return ax
