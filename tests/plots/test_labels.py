from itertools import combinations

import numpy as np
import pytest
from matplotlib.text import Text

import yeanay as yn
from yeanay.plots import label_points
from yeanay.plots.style import axes


def hidden(ax, points, radius):
    """How many dots of this radius, in typographic points, lie partly under a label."""
    ax.figure.draw_without_rendering()
    spots, reach = ax.transData.transform(points), radius * ax.figure.dpi / 72
    boxes = [Text.get_window_extent(text) for text in ax.texts]
    return sum((np.hypot(*(spots - spots.clip(b.min, b.max)).T) < reach).sum() for b in boxes)


@pytest.mark.parametrize("centre", [0.05, 0.5, 0.95])
def test_crowded_labels_stay_inside_the_axes_and_apart(centre):
    x, y = np.random.default_rng(0).normal(centre, 0.02, (2, 8))
    ax = axes(None)
    ax.set(xlim=(0, 1), ylim=(0, 1))
    label_points(ax, x, y, [f"Member {number}" for number in range(8)])
    ax.figure.draw_without_rendering()
    boxes, frame = [Text.get_window_extent(text) for text in ax.texts], ax.get_window_extent()
    assert [text.xy[0] for text in ax.texts] == list(x)
    assert all(frame.contains(*box.min) and frame.contains(*box.max) for box in boxes)
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))


@pytest.mark.parametrize("method", ["scatter", "plot"])
def test_a_label_leaves_a_cluster_to_stand_clear_of_it(method):
    cluster = np.random.default_rng(0).uniform(0.35, 0.65, (300, 2))
    ax = axes(None)
    getattr(ax, method)(*cluster.T, marker="o")
    ax.set(xlim=(0, 1), ylim=(0, 1))
    label_points(ax, [0.5], [0.5], ["Alessandro Saro Alfonso Pagano"])
    assert hidden(ax, cluster, 3) == 0


def test_a_label_keeps_off_the_whole_of_a_large_dot():
    ax = axes(None)
    ax.scatter([0.5, np.nan], [0.5, 0.5], s=50**2)
    label_points(ax, [0.5], [0.5], ["Heavy"])
    assert hidden(ax, [[0.5, 0.5]], 25) == 0


def test_names_on_the_political_map_hide_no_member():
    dna = yn.fit_dna(yn.datasets.simulate_parties())
    ax = yn.plots.political_map(dna, label=dna.affinity.max(axis=1).nsmallest(5).index)
    assert hidden(ax, dna.members[["x", "y"]], 1.8) == 0
