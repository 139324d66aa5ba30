"""What lesson 04 says, held against what happens."""

import math
import re

import numpy as np
import pytest
from sklearn.neighbors import NearestCentroid

from helpers import pca
from helpers.algorithms import standardize
from helpers.data import body_sizes, wine
from helpers.data.clouds import angle_of, cloud, correlated, direction
from helpers.exercises import lesson04 as solutions
from helpers.explorers import lesson04 as explore
from helpers.explorers.common.drawing import DRAW, YOUR_POINTS
from helpers.explorers.lesson04 import best_line, more_features, shared
from helpers.explorers.lesson04.fitted_lines import line_angles
from helpers.figures.scene import Pointer
from helpers.figures.space import Camera
from tests.explorers.asking import ask
from tests.lessons.reading import captions, numbers, prose, shown_code

PEOPLE, THIRTY = shared.people(), best_line.thirty_examples()
X = PEOPLE[:, 1:]  # weight and waist


def angles_in(caption):
    words = [word.partition("°")[0] for word in caption.split() if "°" in word]
    return [int(word.replace("−", "-")) for word in words]


def test_the_people_are_a_centered_sample_of_thousands():
    assert len(body_sizes().X) > 2000
    assert np.allclose(X, standardize(body_sizes().columns("weight", "waist").X[:200]))
    assert f"holds {len(X)} people" in prose(4)


def test_the_worked_examples():
    assert (
        f"variance {np.var([-1, 1]):g}, while −3 and 3 have variance {np.var([-3, 3]):g}"
        in prose(4)
    )
    u = np.array([0.6, 0.8])
    (z,) = solutions.position_along(np.array([[5, 0]]), u)
    assert f"$z = {z:g}$, and lands at $({z * u[0]:g}, {z * u[1]:g})$" in prose(4)


def test_correlated_features_are_redundant():
    pairs = X, PEOPLE[:, :2], PEOPLE[:, ::2]
    correlations = [np.corrcoef(pair.T)[0, 1] for pair in pairs]
    kept = [pca(pair, 1).retained for pair in pairs]
    assert correlations[0] > 0.85 > correlations[1] > 0.2 > correlations[2] > 0
    assert f"keeps {kept[0]:.0%} of the total variance" in prose(4)
    assert f"keeps only {kept[2]:.0%}" in prose(4)
    for caption, r, share in zip(captions(explore.two_for_one()), correlations, kept, strict=True):
        assert f"is {r:.2f}, and one number per person keeps {share:.0%}" in caption
    centimeters_and_inches = body_sizes().X[:, :1] / (1, 2.54)
    assert pca(centimeters_and_inches, 1).retained == pytest.approx(1)


@pytest.mark.parametrize("data", [THIRTY, X])
def test_what_a_line_does_not_lose_it_keeps(data):
    us = direction(np.arange(180))
    errors = np.array([solutions.projection_error(data, u) for u in us])
    kept = (data @ us.T).var(axis=0)
    assert np.allclose(errors + kept, data.var(axis=0).sum())
    assert errors.argmin() == kept.argmax() == kept.argmin() - 90


def test_the_explorer_finds_the_best_line_at_50_degrees():
    (best,) = [text for text in captions(explore.turn_the_line()) if "No line loses less" in text]
    assert angles_in(best) == [solutions.best_angle(THIRTY)]
    assert f"At {angles_in(best)[0]}° the error is lowest" in prose(4)
    error, kept, total = numbers(best)
    assert [kept, error, total] == pytest.approx([*pca(THIRTY).S, THIRTY.var(axis=0).sum()])


def test_the_search_finds_the_librarys_direction():
    assert angle_of(pca(X, 1).U_reduce[:, 0]) == solutions.best_angle(X)
    assert f"the direction at {solutions.best_angle(X)}°" in prose(4)


def test_regression_prefers_a_flatter_line():
    fitted = round(math.degrees(math.atan(np.polyfit(*THIRTY.T, 1)[0])))
    best = solutions.best_angle(THIRTY)
    assert fitted < best
    assert f"lowest at {fitted}°, and the projection error at {best}°" in prose(4)
    shown = {angles_in(text)[0]: text for text in captions(explore.two_errors())}
    assert "regression's line" in shown[fitted]
    assert "PCA's line" in shown[best]


def test_more_examples_do_not_close_the_gap():
    many = np.random.default_rng(0).multivariate_normal((0, 0), np.cov(THIRTY.T), 100_000)
    assert line_angles(many) == pytest.approx(line_angles(THIRTY), abs=0.5)


def test_the_two_regression_lines_are_least_squares_fits():
    x1, x2 = (data := cloud(correlated(0.6, (1, 2)))).T
    slopes = np.polyfit(x1, x2, 1)[0], 1 / np.polyfit(x2, x1, 1)[0]
    assert np.tan(np.radians(line_angles(data)[1:])) == pytest.approx(slopes)


def test_pca_lies_between_the_regressions_and_tips_toward_noise():
    quiet, noisy = (
        np.array([angles_in(text) for text in captions(explore.three_lines(noise))])
        for noise in (0, 1)
    )
    for ours, forward, backward in [*quiet[:-1], *noisy]:
        assert forward < ours < backward
    assert quiet[-1].tolist() == [45, 45, 45]
    assert (noisy[:, 1] == quiet[:, 1]).all()
    assert (noisy[:, 0] > quiet[:, 0] + 10).all()


def test_the_people_are_nearly_a_pancake():
    line, plane = pca(PEOPLE, 1), pca(PEOPLE, 2)
    assert f"plane keeps {plane.retained:.0%}" in prose(4)
    assert f"line keeps only {line.retained:.0%}" in prose(4)
    assert np.abs(plane.U_reduce).min() > 0.05  # every feature has a part in both directions
    unexplained = np.linalg.lstsq(PEOPLE[:, :2], PEOPLE[:, 2])[1] / len(PEOPLE)
    assert unexplained < 0.15


def test_the_plane_is_edge_on_at_120():
    normal = pca(PEOPLE).U_reduce[:, 2]
    assert "**Turn** to 120" in prose(4)
    assert abs(Camera(120, more_features.ELEVATION).nearness(normal)) < 0.02


def test_the_near_side_of_the_cloud_follows_a_drag():
    explorer = explore.flatten()
    before = Camera(explorer.settings["view"], 0)
    view = explorer.scene.on_drag(Pointer(0, at=(2, 0), origin=(1, 0), step=0))["view"]
    assert Camera(view, 0).see(before.nearness(np.eye(3)))[0] > 0.3


def test_pca_shows_the_cultivars_better_than_the_pairs_do():
    wines, y = standardize(wine().X), wine().y
    m, n = wines.shape
    assert f"{n} features of {m} wines" in prose(4)
    assert f"{math.comb(n, 2)} pairs" in prose(4)

    def separation(Z):
        return NearestCentroid().fit(Z, y).score(Z, y)

    pairs = [separation(wines[:, j : j + 2]) for j in range(n - 1)]
    assert min(pairs) < 0.6
    assert 0.85 < max(pairs) < 0.95 < separation(pca(wines, 2).project(wines))


def test_an_outlier_above_the_middle_turns_only_pca():
    runs = np.array([angles_in(text) for text in captions(explore.outlier())])
    ours, regression, ours_before, regression_before = runs.T
    assert (regression == regression_before).all()
    assert ours_before[0] == 15
    assert ours[-1] > 75


@pytest.mark.parametrize("across", [-12, 12])
def test_both_lines_follow_an_outlier_to_a_top_corner(across):
    lines = angles_in(explore.outlier(across, step=-1).caption)[:2]
    assert lines == pytest.approx([45 * np.sign(across)] * 2, abs=15)


def test_scikit_learn_gives_the_same_line():
    scope, model = {"X": X}, pca(X, 1)
    exec(shown_code(4), scope)
    sign = np.sign(scope["u"] @ model.U_reduce)
    assert np.allclose(sign * scope["u"], model.U_reduce[:, 0])
    assert np.allclose(sign * scope["z"], model.project(X)[:, 0])


def test_a_click_fills_the_box_with_short_numbers():
    shown = explore.turn_the_line(tool=DRAW)
    ask(shown, "pointer", panel=0, path=[[0.3, 0.8]], drag="one")
    decimals = re.findall(r"\.(\d+)", shown.state["values"]["points"])
    assert len(shown.settings["points"]) == 31 and max(map(len, decimals)) == 2


@pytest.mark.parametrize(("unit", "middle"), [(1, 0), (1e-6, 0), (1e-3, 50), (1e6, 0)])
def test_short_numbers_keep_the_shape_of_any_cloud(unit, middle):
    X = middle + unit * np.vstack([np.random.default_rng(0).normal(size=(50, 2)), (1e5, 0)])
    assert np.abs(YOUR_POINTS.nearest(X) - X).max() < 0.01 * unit
    assert YOUR_POINTS.nearest(X[:1]) == (pytest.approx(tuple(X[0])),)
    assert YOUR_POINTS.nearest([]) == ()
