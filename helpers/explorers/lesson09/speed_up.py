"""PCA to speed up a learner, and the mapping of new examples."""

from collections.abc import Callable
from functools import cache
from time import perf_counter
from typing import Any

import numpy as np

from helpers import data as sets
from helpers.algorithms import Floats, Ints, pca, standardize
from helpers.algorithms.supervised import softmax_regression
from helpers.explorers.controls import Choice
from helpers.explorers.lesson09.shared import accuracy_axis, in_order, penguin_halves, series
from helpers.explorers.player import explorer
from helpers.figures import clusters, marks, pictures, style
from helpers.figures.panels import Axis, Key, Panel, cluster_keys, plane, round_up
from helpers.figures.plot import Plot
from helpers.figures.scene import Scene

KS = 2, 5, 10, 25, 50
TRAINING_SIZE = 2000
MOST_ROUNDS = 3
SPARE_SECONDS = 0.25  # for further rounds; after that, only a disturbed job is run again


def _timed[Result](work: Callable[..., Result], *arguments: Any) -> tuple[Result, float]:
    start = perf_counter()
    return work(*arguments), 1000 * (perf_counter() - start)


@cache
def small_clothes() -> tuple[Floats, Ints]:
    """X and y of 3,000 pictures, shrunk to 14×14 so that a slow computer can race on them too."""
    data, m = sets.fashion(), 3000
    squares = data.X[:m].reshape(m, 14, 2, 14, 2)
    return squares.mean(axis=(2, 4)).reshape(m, -1), np.asarray(data.y)[:m]


def _disturbed(times: Floats, features: Ints) -> np.ndarray:
    """Which trainings took too long to be true, judged by the others?

    More features never make one quicker, and they slow it in proportion at most.
    """
    allowed = times * np.maximum(1, features[:, None] / features)
    return times > 1.25 * allowed.min(axis=1)


def race(steps: int) -> tuple[Floats, Floats, Floats]:
    """Test accuracy, and milliseconds of PCA and of training: for each k, and last for raw x.

    Other programs can only add to a time, so jobs are run again, and the best time counts.
    """
    (X, X_test), (y, y_test) = (np.split(each, [TRAINING_SIZE]) for each in small_clothes())
    softmax_regression(X, y, 1)  # a first run is slow, as it asks for fresh memory
    every_component, fitting = _timed(pca, X)  # the work is the same for any k
    models = [every_component.keep(k) for k in KS]
    Zs, projecting = zip(*(_timed(model.project, X) for model in models), strict=True)
    inputs, features = [*Zs, X], np.array([*KS, X.shape[1]])
    learners, first = zip(*(_timed(softmax_regression, Z, y, steps) for Z in inputs), strict=True)

    training, until = np.array(first), perf_counter() + SPARE_SECONDS
    for _ in range(MOST_ROUNDS - 1):
        if perf_counter() < until:  # so PCA always gets a second try
            fitting = min(fitting, _timed(pca, X)[1])
            again = [_timed(model.project, X)[1] for model in models]
            projecting = tuple(map(min, projecting, again))
        for job in reversed(range(len(inputs))):  # the text compares the last two
            if perf_counter() < until or _disturbed(training, features)[job]:
                _, time = _timed(softmax_regression, inputs[job], y, steps)
                training[job] = min(training[job], time)

    tests = [*(model.project(X_test) for model in models), X_test]
    accuracies = [each.accuracy(Z, y_test) for each, Z in zip(learners, tests, strict=True)]
    return np.array(accuracies), np.append(np.add(fitting, projecting), 0), training


@explorer("Components", steps=Choice("Training steps", [5, 100]))
def speed(steps: int = 100) -> Scene:
    """Train on z for several k, and on the raw pixels, against the clock."""
    accuracies, preparing, learning = race(steps)
    totals, places = preparing + learning, np.arange(len(accuracies))
    on_z = Key("on z", style.BLUE, "-", "o")

    def background(left: Plot, right: Plot) -> None:
        marks.level(left, y=100 * accuracies[-1])
        series(left, accuracies[:-1], on_z)
        marks.points(left, (places[-1], 100 * accuracies[-1]), style.GRAY, 6, marker="s")
        marks.level(right, y=totals[-1])
        marks.bars(right, places, preparing, style.ORANGE, 0.7)
        marks.bars(right, places, learning, style.BLUE, 0.7, base=preparing)

    def draw(step: int, left: Plot, right: Plot) -> str:
        marks.ring(left, (step, 100 * accuracies[step]))
        marks.bars(
            right,
            step,
            totals[step],
            width=0.7,
            fill=False,
            edgecolor=style.INK,
            linewidth=2,
            zorder=4,
        )
        raw = f"On the raw pixels: {accuracies[-1]:.1%} right, in {totals[-1]:,.0f} ms."
        if step == len(KS):
            return raw
        gain = totals[-1] / totals[step]
        return (
            f"With k = {KS[step]}: {accuracies[step]:.1%} right, in {totals[step]:,.0f} ms, "
            f"of which PCA took {preparing[step]:,.0f} ms. {raw} So here PCA makes the job "
            + (f"{gain:.1f} times as fast." if gain >= 1 else f"take {1 / gain:.1f} times as long.")
        )

    k_axis = in_order("k", [*map(str, KS), "raw"])
    parts = Key("PCA (lower)", style.ORANGE, "none", "s"), Key("training", style.BLUE, "none", "s")
    panels = (
        Panel(
            "Accuracy", k_axis, accuracy_axis(), legend=(on_z, Key("on raw x", style.GRAY, "--"))
        ),
        Panel("Time", k_axis, Axis("milliseconds", 0, round_up(1.02 * totals.max())), legend=parts),
    )
    names = [*(f"k = {k}" for k in KS), "raw pixels"]
    return Scene(panels, names, draw, background, start=KS.index(50))


@explorer("Mapped with", batch=Choice("New penguins", ["only Gentoos", "all species"]))
def whose_mapping(batch: str = "only Gentoos") -> Scene:
    """New penguins, mapped to z with the training set's numbers or with their own."""
    X, y, X_new, y_new = penguin_halves()
    species = sets.penguins().classes
    arrived = (y_new == species.index("Gentoo")) | (batch == "all species")
    X_new, y_new = X_new[arrived], y_new[arrived]
    model = pca(X, 2, scale=True)
    learner = softmax_regression(model.project(X), y)
    ways = {
        "the training fit": ("the training set's mean, scale and U", model.project(X_new)),
        "own mean, scale": ("their own mean and scale", standardize(X_new) @ model.U_reduce),
        "a new PCA": ("their own mean, scale and U", pca(X_new, 2, scale=True).project(X_new)),
    }
    # The fourth byte is the opacity, so that a dark page shows through.
    tints = np.array(
        [[*bytes.fromhex(style.cluster_color(n)[1:]), 30] for n in range(len(species))]
    )

    def background(left: Plot, right: Plot) -> None:
        (low, high), (bottom, top) = left.get_xlim(), left.get_ylim()
        grid = np.dstack(np.meshgrid(np.linspace(low, high, 200), np.linspace(top, bottom, 160)))
        regions = tints[learner.predict(grid.reshape(-1, 2))].reshape(160, 200, 4)
        for ax in left, right:
            pictures.picture(ax, regions, (low, bottom, high, top), stretch=True)
        clusters.members(left, model.project(X), y)

    def draw(step: int, left: Plot, right: Plot) -> str:
        how, Z = list(ways.values())[step]
        correct = learner.predict(Z) == y_new
        clusters.members(right, Z, y_new)
        marks.points(right, Z[~correct], style.INK, 8, marker="x", markeredgewidth=0.9)
        return f"Mapped with {how}, {correct.sum()} of these {len(Z)} get the right species."

    corners, labels = [[-3.8, -2.7], [4.2, 3]], ("z₁", "z₂")
    wrong = (Key("wrong species predicted", style.INK, "none", "x"),)
    panels = (
        plane(
            "The training set, and what was learned", corners, labels, legend=cluster_keys(species)
        ),
        plane("The new penguins", corners, labels, legend=wrong),
    )
    return Scene(panels, list(ways), draw, background, start=1)
