"""Power iteration: multiply by Σ, again and again."""

import numpy as np

from helpers.data.clouds import cloud, direction, tilted
from helpers.explorers.common.half_steps import count
from helpers.explorers.controls import Slider
from helpers.explorers.player import explorer
from helpers.figures import marks, style
from helpers.figures.panels import Axis, Key, Panel, plane
from helpers.figures.plot import Plot
from helpers.figures.scene import Scene

TILT, STEPS = 30, 20


@explorer(
    "Multiplications",
    ratio=Slider("S₂ / S₁", 0.1, 1, 0.1),
    start=Slider("Start, degrees from u⁽¹⁾", 0, 90, 5),
)
def power_steps(ratio: float = 0.5, start: int = 80) -> Scene:
    """Any start but an orthogonal one turns toward the top eigenvector."""
    S, axes = np.array([1, ratio]), direction([TILT, TILT + 90])
    # Along the eigenvectors, where rounding cannot tip a start of exactly 90°.
    parts = direction(start).round(12) * S ** np.arange(STEPS + 1)[:, None]
    angles = np.degrees(np.arctan2(parts[:, 1], parts[:, 0]))
    vs = direction(TILT + angles)

    def background(left: Plot, right: Plot) -> None:
        marks.points(left, cloud(tilted(TILT, *S / 4)), style.LIGHT, 4, zorder=2)
        marks.line(left, (0, 0), axes[0], style.BLUE, linestyle="--", linewidth=1.4)

    def draw(step: int, left: Plot, right: Plot) -> str:
        marks.segments(left, (0, 0), vs[: step + 1], style.ORANGE)
        with marks.gliding(left, "v"):
            marks.arrow(left, (0, 0), vs[step], style.INK)
        marks.curve(
            right, range(step + 1), angles[: step + 1], style.ORANGE, marker="o", markersize=4
        )
        marks.ring(right, (step, angles[step]))
        now = f"After {count(step, 'multiplication')}, v is {angles[step]:.1f}° from u⁽¹⁾."
        if start == 90:
            return f"{now} It has no part along u⁽¹⁾, and stretching cannot give it one."
        along, across = parts[step]
        times = "under 0.001" if 0 < across < along / 1000 else f"{across / along:.3g}"
        return f"{now} Its part along u⁽²⁾ is {times} times its part along u⁽¹⁾."

    keys = (
        Key("v", style.INK),
        Key("earlier", style.ORANGE),
        Key("the line of u⁽¹⁾", style.BLUE, "--"),
    )
    panels = (
        plane("v, set back to length 1 each time", [[-1.2, -1.2], [1.2, 1.2]], legend=keys),
        Panel(
            "The angle that is left",
            Axis("multiplications", -0.7, STEPS + 0.7, (0, 5, 10, 15, 20)),
            Axis("degrees from u⁽¹⁾", -4, 95, (0, 30, 60, 90)),
        ),
    )
    return Scene(panels, [str(step) for step in range(STEPS + 1)], draw, background, start=3)
