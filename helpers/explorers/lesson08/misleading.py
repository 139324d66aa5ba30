"""Explorers for the ways in which a PCA picture misleads."""

from functools import cache

import numpy as np

from helpers.algorithms import Floats, Ints, pca, squared_distances
from helpers.explorers.common.hard_data import LENGTH, STRIPES, WIDTH, rolled
from helpers.explorers.controls import Slider
from helpers.explorers.lesson08 import maps
from helpers.explorers.player import explorer
from helpers.figures import clusters, marks, space, style
from helpers.figures.panels import Axis, Key, Panel, sheet
from helpers.figures.plot import Plot
from helpers.figures.scene import Scene


def neighbors(X: Floats, rows: Ints) -> Ints:
    """For each of these rows of X, the nearest other row."""
    distances = squared_distances(X[rows], X)
    distances[np.arange(len(rows)), rows] = np.inf
    return distances.argmin(axis=1)


@explorer("Pair")
def false_neighbors() -> Scene:
    """Digits that nearly touch in the picture, from the most alike to the least."""
    digits = maps.of("digits")
    X, Z, y = digits.data.X, digits.Z, digits.y
    rng = np.random.default_rng(0)

    def apart(pairs: Ints) -> Floats:
        """A row for each pair: its distance in the picture, and in the data."""
        one, other = pairs.T
        return np.transpose([np.linalg.norm(A[one] - A[other], axis=1) for A in (Z, X)])

    rows = rng.permutation(len(X))[:200]
    close = np.column_stack([rows, neighbors(Z, rows)])
    in_order = close[apart(close)[:, 1].argsort(kind="stable")]
    shown = in_order[np.linspace(0, len(rows) - 1, 12).astype(int)]
    any_pairs, spots = apart(rng.permutation(len(X))[1:].reshape(-1, 2)), apart(shown)

    def background(left: Plot, middle: Plot, right: Plot) -> None:
        marks.points(left, Z, style.LIGHT, 3)
        marks.points(right, any_pairs, style.GRAY, 3, alpha=0.5)
        marks.line(right, (0, 0), (1, 1), style.INK, linewidth=1.2, linestyle="--")

    def draw(step: int, left: Plot, middle: Plot, right: Plot) -> str:
        first, second = shown[step]
        for ax, at in (left, Z[first]), (right, spots[step]):
            marks.points(ax, at, style.RED, 6, zorder=5)
            marks.ring(ax, at)
        maps.two_digits(middle, X[first], X[second])
        return (
            f"This {y[first]} and this {y[second]} are {spots[step, 0]:.1f} apart in the picture, "
            f"and {spots[step, 1]:.0f} apart in the data. Two digits picked at random are "
            f"typically {np.median(any_pairs[:, 1]):.0f} apart in the data."
        )

    panels = (
        digits.panel("Two digits on one spot", width=360),
        sheet("The two", 160),
        Panel(
            "Distances of pairs",
            Axis("in the picture", -4, 66),
            Axis("in the data", 0, 76),
            legend=(Key("random pairs", style.GRAY, "none", "o"), Key("equal", style.INK, "--")),
            width=360,
        ),
    )
    return Scene(panels, [f"pair {n + 1}" for n in range(len(shown))], draw, background, start=-1)


def _surface(ax: Plot, camera: space.Camera, turns: float) -> None:
    """The sheet as narrow slats, of which the nearest is painted last."""
    count = 6 * STRIPES
    along = np.linspace(0, LENGTH, count + 1)
    front, back = (rolled(np.column_stack([along, 0 * along + y]), turns) for y in (0, WIDTH))
    slats = np.stack([front[:-1], front[1:], back[1:], back[:-1]], axis=1)
    for slat in camera.nearness(slats.mean(axis=1)).argsort():
        color = style.cluster_color(slat * STRIPES // count)
        marks.polygon(ax, camera.see(slats[slat]), color, edgecolor="#00000055", linewidth=0.5)


@cache
def _picture_of_sheet(turns: float) -> tuple[Floats, Ints, str]:
    """Points of the rolled sheet in its PCA picture, their stripes, and the caption."""
    flat = np.random.default_rng(0).uniform(0, (LENGTH, WIDTH), (720, 2))
    X = rolled(flat, turns)
    model = pca(X, 2)
    Z = model.project(X)
    # Turn the picture within its plane, so that it does not spin when z₁ and z₂ trade places.
    first, _, second = np.linalg.svd(Z.T @ (flat - flat.mean(axis=0)))
    far = np.abs(flat[:, 0] - flat[neighbors(Z, np.arange(len(Z))), 0]) > LENGTH / STRIPES
    caption = (
        f"The picture keeps {model.retained:.0%} of the variance. For {far.mean():.0%} of the "
        "points, the nearest point in the picture is more than a stripe's width away on the sheet."
    )
    return Z @ first @ second, (flat[:, 0] * STRIPES / LENGTH).astype(int), caption


@explorer("Rolled up", view=Slider("Walk around", -60, 60, 10))
def curved_sheet(view: int = 30) -> Scene:
    """A striped sheet has two dimensions, however it is bent."""
    turns, camera = np.linspace(0, 1.5, 16), space.Camera(view, 20)

    def draw(step: int, left: Plot, right: Plot) -> str:
        Z, stripes, caption = _picture_of_sheet(turns[step])
        _surface(left, camera, turns[step])
        clusters.members(right, Z, stripes, 4)
        return caption

    wide, tall = Axis("", -6.8, 6.8), Axis("", -4, 4)
    panels = [
        Panel(title, wide, tall, equal=True, bare=True)
        for title in ("The sheet, in 3-D", "Points on it, in the PCA picture")
    ]
    return Scene(panels, [f"{turn:.1f} turns" for turn in turns], draw, start=11)
