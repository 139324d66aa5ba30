"""How many components count, and what to call them."""

import numpy as np

from helpers.algorithms import Floats
from helpers.analysis import charts
from helpers.data.clouds import direction
from helpers.explorers.controls import Switch
from helpers.explorers.lesson11 import survey
from helpers.explorers.player import explorer
from helpers.figures import marks, style
from helpers.figures.components import BACKING, signed
from helpers.figures.panels import Axis, Panel, plane
from helpers.figures.plot import Plot
from helpers.figures.scene import Scene

ANGLES = range(0, 95, 5)


@explorer("Components")
def scree() -> Scene:
    """The scree plot, with the line that shuffled columns reach."""
    return charts.scree(survey.analysis())


@explorer("Component", rotate=Switch("Varimax"))
def loadings(rotate: bool = False) -> Scene:
    """Each component's correlations with the columns."""
    return charts.loadings(survey.analysis().change(rotate=rotate))


def turned(angle: float) -> Floats:
    """The loadings on components 3 and 4, after the two have turned together."""
    pair = survey.analysis().reduction.loadings(4)[:, 2:]
    return np.asarray(pair @ direction([angle, angle + 90]).T)


def contrast(angle: float) -> float:
    return float(np.var(turned(angle) ** 2, axis=0).sum())


@explorer("Turn")
def turn_the_axes() -> Scene:
    """Two components turn, while the columns stay where they are."""
    tips, contrasts = turned(0), [contrast(angle) for angle in ANGLES]
    shown = np.flatnonzero(np.linalg.norm(tips, axis=1) > 0.45)

    def background(first: Plot, second: Plot) -> None:
        marks.curve(second, ANGLES, contrasts, style.BLUE)

    def draw(step: int, first: Plot, second: Plot) -> str:
        angle, now = ANGLES[step], turned(ANGLES[step])
        for way in direction([angle, angle + 90]):
            marks.line(first, (0, 0), way, style.ORANGE)
        for j in shown:  # over the axes
            marks.arrow(first, (0, 0), tips[j], style.BLUE, 1.6)
            side = "left" if tips[j, 0] > 0.3 else "right"
            marks.label(first, 1.06 * tips[j], survey.NAMES[j], ha=side, bbox=BACKING)
        marks.ring(second, (angle, contrasts[step]))
        pairs = (
            f"{name} loads {' and '.join(map(signed, now[survey.NAMES.index(name)]))}"
            for name in ("cadmium", "cholesterol")
        )
        return (
            f"On the two orange axes, {', and '.join(pairs)}. Together the axes hold "
            f"{np.sum(now**2) / len(now):.1%} of the variance."
        )

    panels = (
        plane("Six columns", [(-0.3, -0.75), (1.1, 0.8)], ("component 3", "component 4")),
        Panel(
            "Contrast of the loadings",
            Axis("turn (degrees)", -4, 94, (0, 15, 30, 45, 60, 75, 90)),
            Axis("variance of their squares", 0, 1.2 * max(contrasts)),
            margin=72,
        ),
    )
    return Scene(panels, [f"{angle}°" for angle in ANGLES], draw, background)
