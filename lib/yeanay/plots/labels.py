"""Labels that keep clear of the points, and of each other."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Bbox
from numpy.typing import ArrayLike, NDArray

from .style import INK

# Lengths are in typographic points.
PADDING = 1.5
DISTANCES = (6, 10, 15, 21, 28, 36, 45, 55, 70, 90, 115, 145)  # from a point to its label's edge
DIRECTIONS = 24
# What each fault costs, as the distance that a label would go to avoid it.
HIDING_TEXT, HIDING_A_DOT = 1_000_000, 300
CROSSING_TEXT, CROSSING_A_LINE, CROSSING_A_DOT = 100, 40, 2

TYPE: dict[str, Any] = {"fontsize": 8.5, "color": INK, "parse_math": False}
BACKING = {"boxstyle": "square,pad=0.1", "fc": "white", "ec": "none", "alpha": 0.8}
LEADER = {"arrowstyle": "-", "color": INK, "lw": 0.5, "shrinkA": 0, "shrinkB": 1}


def label_points(ax: Axes, x: ArrayLike, y: ArrayLike, labels: Iterable[str]) -> Axes:
    """Label points in place, each at a near spot in the axes that hides no point and no text.

    Call it last, once everything is plotted and the limits and the layout are set. Where no spot
    is clear, a label takes the one that hides the fewest points.

    Parameters
    ----------
    ax
        The axes that hold the points.
    x
        The horizontal coordinate of each point to label.
    y
        The vertical coordinate of each.
    labels
        The text for each.

    Examples
    --------
    >>> import matplotlib.pyplot as plt
    >>> ax = plt.subplots()[1]
    >>> len(label_points(ax, [0.5, 0.51], [0.5, 0.5], ["one", "other"]).texts)
    2
    """
    ax.figure.draw_without_rendering()  # type: ignore[union-attr]
    frame, pixels = ax.get_window_extent(), ax.figure.dpi / 72
    points = np.column_stack([x, y])
    spots = ax.transData.transform(points)
    dots, radii = _plotted_dots(ax)
    taken = [Bbox([spot - 2 * pixels, spot + 2 * pixels]) for spot in spots]
    taken += [Text.get_window_extent(text) for text in ax.texts]
    if legend := ax.get_legend():
        taken.append(legend.get_window_extent())
    words = len(spots)  # where in `taken` the boxes of text begin
    leaders: list[Path] = []

    def cost(box: Bbox, spot: NDArray) -> float:
        leader = _leader(spot, box)
        outside = not (frame.contains(*box.min) and frame.contains(*box.max))
        hidden = np.hypot(*(dots - dots.clip(box.min, box.max)).T) < radii
        crossed = sum(leader.intersects_path(other) for other in leaders)
        struck = sum(leader.intersects_bbox(other) for other in taken[words:])
        struck += sum(other.intersects_bbox(box) for other in leaders)
        return float(
            np.hypot(*np.ptp(leader.vertices, axis=0)) / pixels
            + HIDING_TEXT * (outside + box.count_overlaps(taken))
            + HIDING_A_DOT * hidden.sum()
            + CROSSING_A_LINE * crossed
            + CROSSING_TEXT * struck
            + CROSSING_A_DOT * (_distances(dots, leader) < radii).sum()
        )

    for point, spot, label in zip(points, spots, labels, strict=True):
        if not np.isfinite(spot).all():
            continue
        half = _size(ax, label) / 2 + PADDING * pixels
        costs = {box: cost(box, spot) for box in _boxes_around(spot, half, pixels)}
        box = min(costs, key=costs.__getitem__)
        nearest = ((spot - box.min) / box.size).clip(0, 1)
        ax.annotate(
            label, point, (box.min + half - spot) / pixels, textcoords="offset points",
            ha="center", va="center", zorder=6, in_layout=False, bbox=BACKING,
            arrowprops=LEADER | {"relpos": nearest}, **TYPE,
        )  # fmt: skip
        taken.append(box)
        leaders.append(_leader(spot, box))
    return ax


def _size(ax: Axes, label: str) -> NDArray:
    """A label's width and height in pixels."""
    trial = ax.text(0, 0, label, transform=ax.transAxes, **TYPE)
    size = np.asarray(trial.get_window_extent().size)
    trial.remove()
    return size


def _plotted_dots(ax: Axes) -> tuple[NDArray, NDArray]:
    """The centre and radius, in pixels, of each marker that ``scatter`` or ``plot`` drew."""
    centres, widths = [np.empty((0, 2))], [np.empty(0)]
    for dots in ax.collections:
        if isinstance(dots, PathCollection):
            places = np.ma.filled(dots.get_offsets(), np.nan)
            centres.append(dots.get_offset_transform().transform(places))
            widths.append(np.resize(np.sqrt(dots.get_sizes()), len(places)))
    for line in ax.lines:
        if line.get_marker() not in ("None", "none", "", " "):
            centres.append(line.get_transform().transform(line.get_xydata()))
            widths.append(np.full(len(centres[-1]), line.get_markersize()))
    centre, radius = np.concatenate(centres), np.concatenate(widths) / 2 * ax.figure.dpi / 72
    drawn = np.isfinite(centre).all(axis=1)
    return centre[drawn], radius[drawn]


def _boxes_around(spot: NDArray, half: NDArray, pixels: float) -> list[Bbox]:
    """Boxes of this half-size, on rings around a spot."""
    angles = np.pi / 2 + np.linspace(0, 2 * np.pi, DIRECTIONS, endpoint=False)
    ways = np.column_stack([np.cos(angles), np.sin(angles)])
    to_edge = half * ways / np.abs(ways).max(axis=1, keepdims=True)
    centres = np.concatenate([spot + to_edge + far * pixels * ways for far in DISTANCES])
    return [Bbox([centre - half, centre + half]) for centre in centres]


def _leader(spot: NDArray, box: Bbox) -> Path:
    """The shortest line from a spot to its label."""
    return Path([spot, spot.clip(box.min, box.max)])


def _distances(dots: NDArray, leader: Path) -> NDArray:
    """How far each dot is from a line segment."""
    start, end = np.asarray(leader.vertices)
    along = end - start
    share = ((dots - start) @ along / (along @ along)).clip(0, 1)
    return np.hypot(*(dots - start - np.outer(share, along)).T)
