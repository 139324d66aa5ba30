"""PCA's line beside regression's, as the cloud changes under them."""

from dataclasses import replace
from typing import Any

import numpy as np

from helpers.algorithms import Floats, pca
from helpers.data.clouds import angle_of, cloud, correlated, direction, tilted
from helpers.explorers.controls import Slider
from helpers.explorers.player import explorer
from helpers.figures import marks, style
from helpers.figures.components import signed
from helpers.figures.panels import Axis, Key, Panel, plane
from helpers.figures.plot import Plot
from helpers.figures.scene import Pointer, Scene

PCA = Key("PCA", style.BLUE)
REGRESSION = Key("predict x₂", style.RED, "--")
REVERSED = Key("predict x₁", style.GREEN, ":")


def line_angles(X: Floats) -> list[float]:
    """In degrees from −45 up to 135: PCA's line, then x₂ regressed on x₁, then x₁ on x₂."""
    Sigma = np.cov(X.T)  # its rows point along the two regression lines
    return [(angle_of(way) + 45) % 180 - 45 for way in (pca(X).U_reduce[:, 0], *Sigma)]


def _fitted_lines(ax: Plot, X: Floats, keys: tuple[Key, ...]) -> list[float]:
    angles = line_angles(X)[: len(keys)]
    for angle, key in zip(angles, keys, strict=True):
        marks.line(ax, X.mean(axis=0), direction(angle), key.color, linestyle=key.line, zorder=4)
    return angles


@explorer("Correlation", noise=Slider("Noise added to x₂", 0, 1, 0.25))
def three_lines(noise: float = 0.0) -> Scene:
    """Regression has one line for each feature that it could predict. PCA has just one."""
    correlations = np.linspace(0.1, 1, 19)
    # Noise is unrelated to both features, so all that it does is add to the variance of x₂.
    clouds = [cloud(correlated(r) + np.diag([0, noise**2])) for r in correlations]
    keys = PCA, REGRESSION, REVERSED

    def background(left: Plot, right: Plot) -> None:
        for angles, key in zip(np.transpose([line_angles(X) for X in clouds]), keys, strict=True):
            marks.curve(right, correlations, angles, key.color, linestyle=key.line)

    def draw(step: int, left: Plot, right: Plot) -> str:
        marks.points(left, clouds[step])
        angles = _fitted_lines(left, clouds[step], keys)
        marks.ring(right, [(correlations[step], angle) for angle in angles], size=10)
        return (
            f"PCA's line is at {angles[0]:.0f}°. Predicting x₂ from x₁ gives a line at "
            f"{angles[1]:.0f}°, and predicting x₁ from x₂ gives one at {angles[2]:.0f}°."
        )

    panels = (
        plane("One cloud, three lines", [[-3.4, -3.4], [3.4, 3.4]], legend=keys),
        Panel(
            "The angle of each line",
            Axis("correlation, before any noise is added", 0.05, 1.05),
            Axis("degrees", 0, 93, (0, 15, 30, 45, 60, 75, 90)),
        ),
    )
    return Scene(panels, [f"{r:.2f}" for r in correlations], draw, background, start=10)


@explorer("Outlier's x₂", across=Slider("Outlier's x₁", -12, 12, 0.5))
def outlier(across: float = 0.0) -> Scene:
    """One example leaves a crowd of thirty."""
    crowd, heights = cloud(tilted(15, along=2.4, across=0.15), m=30), np.arange(-3, 12.1, 0.5)
    before, keys = line_angles(crowd), (PCA, replace(REGRESSION, label="regression"))

    def draw(step: int, ax: Plot) -> str:
        X = np.vstack([crowd, (across, heights[step])])
        marks.points(ax, X, size=5.5)
        marks.ring(ax, X[-1])
        first, second = (signed(angle, 0) for angle in _fitted_lines(ax, X, keys))
        return (
            f"PCA's line is at {first}°, and regression's at {second}°. "
            f"Without the outlier (circled), they are at {before[0]:.0f}° and {before[1]:.0f}°."
        )

    def drag(pointer: Pointer) -> dict[str, Any]:
        return {"step": np.abs(heights - pointer.at[1]).argmin(), "across": pointer.at[0]}

    corners = [[-12, -3], [12, 12]]
    panel = plane("Thirty examples and an outlier", corners, legend=keys, width=560)
    return Scene([panel], [signed(y, 1) for y in heights], draw, start=24, on_drag=drag)
