"""Pictures of clothes: rebuilt, invented and denoised."""

import numpy as np

from helpers.algorithms import Floats, typical_error
from helpers.explorers.common import clothes
from helpers.explorers.controls import Choice, Slider
from helpers.explorers.player import explorer
from helpers.figures import marks, pictures, style
from helpers.figures.panels import Axis, Key, Panel, sheet
from helpers.figures.plot import Plot
from helpers.figures.scene import Scene

KS = (*range(11), 12, 15, 20, 25, 36, 50, 75, 100, 150, 200, 300, 500, 784)
GARMENTS = {"sneaker": 10, "flowery shirt": 15, "bag": 0, "trousers": 7, "boot": 22, "sandal": 18}
_SIGNED = (Key("more ink", "#c43c3c", "none", "s"), Key("less ink", "#3783bb", "none", "s"))


def _gray(X: Floats) -> pictures.Pixels:
    return pictures.shade(X.reshape(-1, 28, 28), 0, 255)


def _signed(X: Floats, reach: float) -> pictures.Pixels:
    return pictures.shade(X.reshape(-1, 28, 28), -reach, reach, "RdBu_r")


def _eigen_images(count: int) -> pictures.Pixels:
    return _signed(clothes.model().U_reduce[:, :count].T, 0.11)


def _titled(ax: Plot, tiles: pictures.Pixels, titles: list[str], columns: int) -> None:
    """Fill a sheet with a grid of images, each under its title."""
    width, height = 1 / columns, columns / len(tiles)
    for number, (tile, title) in enumerate(zip(tiles, titles, strict=True)):
        left, top = number % columns * width, 1 - number // columns * height
        area = left + 0.01, top - height + 0.015, left + width - 0.01, top - 0.07
        pictures.picture(ax, tile, area)
        marks.label(ax, (left + width / 2, top - 0.035), title)


@explorer("Components", garment=Choice("Picture", list(GARMENTS)))
def rebuild(garment: str = "sneaker") -> Scene:
    """A picture that PCA has not seen, rebuilt from more and more components."""
    model, x = clothes.model(), clothes.unseen()[GARMENTS[garment]]
    z, U, directions = model.project(x)[0], model.U_reduce, _eigen_images(36)
    faded = directions // 4 + np.uint8(191)

    def draw(step: int, left: Plot, right: Plot) -> str:
        k, before = KS[step], KS[max(step - 1, 0)]
        x_approx = model.mean + U[:, :k] @ z[:k]
        added = U[:, before:k] @ z[before:k]
        tiles = np.vstack([_gray(np.array([x, x_approx])), _signed(added, 100)])
        titles = ["x", "x_approx", "added by this step", "residual: x − x_approx"]
        _titled(left, np.vstack([tiles, _signed(x - x_approx, 200)]), titles, 2)
        pictures.picture(right, pictures.mosaic(np.vstack([directions[:k], faded[k:]]), 6))
        if k == 0:
            did = "With no components, x_approx is just the mean picture."
        elif k == before + 1:
            did = f"Add eigen-image {k}, times this picture's amount of it, {z[k - 1]:,.0f}."
        else:
            did = f"Add eigen-images {before + 1} to {k}."
        return (
            f"{did} Numbers stored: {k}, for 784 pixels. The typical error of a pixel is "
            f"{typical_error(x, x_approx):.0f}, on a scale of 0 to 255."
        ).replace(" -", " −")

    panels = (
        sheet("One picture, rebuilt", legend=_SIGNED),
        sheet("The first 36 eigen-images (pale: not in use)"),
    )
    return Scene(panels, [f"k = {k}" for k in KS], draw, start=KS.index(20))


def wrongly_rebuilt(x: Floats) -> list[Floats]:
    """From the last 50 directions, with no mean, and from 5 components."""
    model = clothes.model()
    parts = (model.U_reduce * model.project(x)).T  # a row for what each component adds
    return [model.mean + sum(parts[-50:]), parts[:50].sum(axis=0), model.mean + sum(parts[:5])]


@explorer("Picture")
def three_bugs() -> Scene:
    """A picture beside three reconstructions that went wrong."""

    def draw(step: int, ax: Plot) -> str:
        name = list(GARMENTS)[step]
        x = clothes.unseen()[GARMENTS[name]]
        _titled(ax, _gray(np.array([x, *wrongly_rebuilt(x)])), ["x", "A", "B", "C"], 2)
        return f"The {name}, and three tries at rebuilding it from the first 50 components."

    return Scene([sheet("Each has one bug")], list(GARMENTS), draw)


@explorer(
    "First amount",
    z2=Slider("z₂", -2.5, 2.5, 0.25),
    z3=Slider("z₃", -2.5, 2.5, 0.25),
    z4=Slider("z₄", -2.5, 2.5, 0.25),
    z5=Slider("z₅", -2.5, 2.5, 0.25),
    z6=Slider("z₆", -2.5, 2.5, 0.25),
)
def invent(z2: float = 1.25, z3: float = -1, z4: float = -1, z5: float = 0, z6: float = 0) -> Scene:
    """Choose z, in standard deviations, and see the picture that it stands for."""
    model, firsts = clothes.model().keep(6), np.linspace(-2.5, 2.5, 21)

    def background(left: Plot, right: Plot) -> None:
        _titled(left, _eigen_images(6), [f"u⁽{digit}⁾" for digit in "¹²³⁴⁵⁶"], 3)

    def draw(step: int, left: Plot, right: Plot) -> str:
        z = np.array([firsts[step], z2, z3, z4, z5, z6])
        pictures.picture(right, _gray(model.reconstruct(z * np.sqrt(model.S[:6])))[0])
        amounts = ", ".join(f"{amount:g}" for amount in z).replace("-", "−")
        return f"The mean picture, plus the six eigen-images in the amounts ({amounts})."

    panels = sheet("The ingredients", 460, legend=_SIGNED), sheet("mean + U_reduce z", 420)
    steps = [f"z₁ = {first:g}".replace("-", "−") for first in firsts]
    return Scene(panels, steps, draw, background, start=6)


@explorer("Components", noise=Slider("Noise", 0, 100, 25))
def denoise(noise: int = 75) -> Scene:
    """Noisy pictures, projected onto directions that were found from clean ones."""
    model, ks = clothes.model(), [k for k in KS if k in (1, 2, 3, 5) or k >= 10]
    clean = clothes.unseen()[[GARMENTS[name] for name in ("sneaker", "trousers", "bag", "boot")]]
    noisy = clean + np.random.default_rng(0).normal(0, noise, clean.shape)
    Z = model.project(noisy)
    rebuilt = [model.keep(k).reconstruct(Z[:, :k]) for k in ks]
    errors = [typical_error(clean, each) for each in rebuilt]

    def background(left: Plot, right: Plot) -> None:
        for height, name in (0.82, "clean"), (0.5, "noisy"), (0.18, "rebuilt"):
            marks.label(left, (0.11, height), name, ha="right")
        marks.level(right, y=errors[-1])
        marks.curve(right, ks, errors, style.BLUE)

    def draw(step: int, left: Plot, right: Plot) -> str:
        grid = pictures.mosaic(_gray(np.vstack([clean, noisy, rebuilt[step]])), len(clean))
        pictures.picture(left, grid, (0.13, 0, 0.96, 1))
        marks.ring(right, (ks[step], errors[step]))
        return (
            f"The typical error of a pixel is {errors[-1]:.0f} in the noisy pictures, and "
            f"{errors[step]:.0f} in those rebuilt with k = {ks[step]}. The best k on this slider "
            f"is {ks[np.argmin(errors)]}."
        )

    panels = (
        sheet("Project, then reconstruct", 480),
        Panel(
            "Distance from the clean pictures",
            Axis("k (log scale)", 0.75, 1100, (1, 3, 10, 30, 100, 300, 784), log=True),
            Axis("typical error of a pixel", -2, 105),
            legend=(Key("rebuilt", style.BLUE), Key("noisy", style.GRAY, "--")),
            width=400,
        ),
    )
    return Scene(panels, [f"k = {k}" for k in ks], draw, background, start=ks.index(50))
