"""Whether the segments are stable, and whether they are separate."""

from itertools import permutations

import numpy as np

from helpers.algorithms import Floats, Ints, agreement, nearest, pca, squared_distances
from helpers.analysis.valleys import BINS, between
from helpers.explorers.controls import Choice, Slider
from helpers.explorers.lesson11 import reruns, survey
from helpers.explorers.lesson11.reruns import KS, TABLES
from helpers.explorers.lesson11.survey import SEGMENTS
from helpers.explorers.player import explorer
from helpers.figures import clusters, marks, style
from helpers.figures.panels import Axis, Key, Panel, cluster_keys, plane, round_up
from helpers.figures.plot import Plot
from helpers.figures.scene import Scene

DRAWN = slice(1200)  # the file's rows are shuffled


def _on_map(X: Floats) -> Floats:
    return pca(survey.standardized(), 2).project(X)


def _map(keys: tuple[Key, ...]) -> Panel:
    title, axes = f"{DRAWN.stop:,} of the rows", ("z₁: amount eaten", "z₂: body size")
    return plane(title, [(-4.5, -4.5), (7.5, 6)], axes, legend=keys)


def _renumbered(centroids: Floats, like: Floats) -> Floats:
    """In the order that puts each nearest to its twin, so that colors stay."""
    orders = np.array(list(permutations(range(len(like)))))
    costs = squared_distances(like, centroids)[np.arange(len(like)), orders].sum(axis=1)
    best = orders[int(costs.argmin())]
    return centroids[best]


@explorer("Resample", K=Slider("K", KS[0], KS[-1]), data=Choice("Data", TABLES))
def resampling(K: int = 3, data: str = TABLES[0]) -> Scene:
    """Each resample's centroids label the same people."""
    X, runs = reruns.table(data), reruns.kept()[f"{data} {K}"].astype(float)
    Z, scores = _on_map(X[DRAWN]), reruns.kept()[data]
    start = runs[0][runs[0][:, survey.WAIST].argsort()]
    before = nearest(X, start)

    def background(first: Plot, second: Plot) -> None:
        marks.curve(second, KS, scores, style.BLUE, marker="o")
        marks.ring(second, (K, scores[KS.index(K)]), size=15)

    def draw(step: int, first: Plot, second: Plot) -> str:
        labels = nearest(X, _renumbered(runs[step], start))
        moved = labels != before
        clusters.members(first, Z[~moved[DRAWN]], labels[DRAWN][~moved[DRAWN]], 3.5)
        marks.points(first, Z[moved[DRAWN]], style.INK, 3.8, marker="X")
        overall = f"Over ten resamples, the stability at K = {K} is {scores[KS.index(K)]:.2f}."
        if step == 0:
            return f"The clusters from the first resample. {overall}"
        return (
            f"Against resample 1, {moved.mean():.0%} of the rows change cluster, and the "
            f"agreement is {agreement(before, labels):.2f}. {overall}"
        )

    panels = (
        _map((Key("changed cluster", style.INK, "none", "X"),)),
        Panel("Stability", Axis("K", 1.5, 7.5, tuple(KS)), Axis("mean agreement", 0, 1.04)),
    )
    return Scene(panels, [str(run + 1) for run in range(len(runs))], draw, background, start=1)


def crossings() -> tuple[Ints, Ints, Ints]:
    X, labels = survey.standardized(), survey.segments()
    return between(X, np.array([X[labels == c].mean(axis=0) for c in range(3)]))


@explorer("Border")
def borders() -> Scene:
    """Count the people along the line from one centroid to another."""
    Z, labels = _on_map(survey.standardized()), survey.segments()
    places = np.array([Z[labels == c].mean(axis=0) for c in range(3)])
    (starts, ends, counts), middles = crossings(), (BINS[:-1] + BINS[1:]) / 2

    def background(first: Plot, second: Plot) -> None:
        clusters.members(first, Z[DRAWN], labels[DRAWN], 3.5)
        clusters.centroids(first, places)

    def draw(step: int, first: Plot, second: Plot) -> str:
        a, b, heights = starts[step], ends[step], counts[step]
        marks.segments(first, places[a], places[b], style.INK, linewidth=3, zorder=5)
        for side, color in (
            (middles < 0.45, style.cluster_color(a)),
            (np.isclose(middles, 0.5), style.GRAY),
            (middles > 0.55, style.cluster_color(b)),
        ):
            marks.bars(second, middles[side], heights[side], color, 0.09)
        at_start, halfway, at_end = heights[2::5]
        return (
            f'From "{SEGMENTS[a]}" to "{SEGMENTS[b]}", the count is {at_start} at the first '
            f"centroid, {halfway} at the border (gray), and {at_end} at the second."
        )

    across = Axis("from one centroid (0) to the other (1)", BINS[0], BINS[-1], (0, 0.5, 1))
    walk = Panel("Along the line", across, Axis("people", 0, round_up(int(counts.max()))))
    steps = [f"{SEGMENTS[a]}, {SEGMENTS[b]}" for a, b in zip(starts, ends, strict=True)]
    return Scene([_map(cluster_keys(SEGMENTS)), walk], steps, draw, background, start=1)
