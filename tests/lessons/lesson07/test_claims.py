"""What lesson 07 says, held against what happens."""

import re

import numpy as np
import pytest

from helpers import kmeans, pca, quantize
from helpers.algorithms import typical_error
from helpers.data import body_sizes, fashion, photo, wine
from helpers.exercises import lesson07 as solutions
from helpers.exercises.question import QUESTIONS
from helpers.explorers import lesson07 as explore
from helpers.explorers.common import clothes
from helpers.explorers.lesson07 import garments, photos
from tests.lessons.reading import prose, shown_code

X = fashion().X[:4000]


def rebuilt(name, k):
    model, x = clothes.model().keep(k), clothes.unseen()[garments.GARMENTS[name]]
    return x, model.reconstruct(model.project(x))[0]


def version(method, setting, name="coffee"):
    return next(each for each in photos.versions(name) if each[:2] == (method, setting))


def test_the_solutions_are_the_librarys_reconstruction():
    everything = pca(wine().X, scale=True)
    for k in (2, 13):
        model = everything.keep(k)
        Z = model.project(wine().X)
        recovered = solutions.recover(Z, everything.U_reduce, model.mean, model.scale)
        assert np.allclose(recovered, model.reconstruct(Z))
    assert np.allclose(recovered, wine().X)


def test_repainting_is_the_librarys_quantize():
    image = photo()[::4, ::4]
    small = quantize(image, 8)
    painted = solutions.repaint(image.reshape(-1, 3), small.palette)
    assert 3 * typical_error(image.reshape(-1, 3), painted) ** 2 == pytest.approx(small.cost)


def test_the_circled_person_comes_back_shorter_and_heavier():
    people = body_sizes().columns("weight", "height").X[:30]
    model, x = pca(people, 1, scale=True), people[explore.there_and_back().settings["person"]]
    assert np.sign(x - model.mean).tolist() == [-1, 1]
    assert np.sign(model.reconstruct(model.project(x))[0] - x).tolist() == [1, -1]


def test_everyone_comes_back_on_one_line_and_loses_what_lies_off_it():
    people = body_sizes().columns("weight", "height").X[:30]
    model = pca(people, 1, scale=True)
    back, u = model.reconstruct(model.project(people)), model.U_reduce[:, 0]
    assert np.linalg.matrix_rank(back - model.mean, tol=1e-9) == 1
    assert np.allclose((people - back) / model.scale @ u, 0)
    assert not np.isclose((people - back) @ (u * model.scale), 0).any()
    assert f'"{model.project(people)[15, 0] * u[0]:.1f} standard deviations above' in prose(7)
    assert f'not "{back[15, 0]:.0f} kg"' in prose(7)


def test_the_logo_and_the_flowers_stay_in_the_residual():
    x, x_approx = rebuilt("sneaker", 20)
    row, column = divmod(np.abs(x - x_approx).argmax(), 28)
    assert 13 <= row <= 19 and 13 <= column <= 20
    assert typical_error(*rebuilt("flowery shirt", 100)) > 1.5 * typical_error(
        *rebuilt("trousers", 100)
    )
    assert "with the flowery shirt at $k = 100$" in prose(7)


def test_early_eigen_images_are_broader_than_later_ones():
    images = clothes.model().U_reduce.T.reshape(-1, 28, 28)
    roughness = (np.diff(images, axis=1) ** 2).sum((1, 2)) + (np.diff(images) ** 2).sum((1, 2))
    assert roughness[:6].max() < roughness[30:300].min()


def test_what_the_first_two_sliders_do():
    model, train = clothes.model().keep(2), fashion()
    Z = model.project(X)
    middles = {name: Z[train.y[:4000] == n].mean(axis=0) for n, name in enumerate(train.classes)}
    assert np.mean(model.U_reduce[:, 0] > -0.005) > 0.85
    assert max(middles, key=lambda name: middles[name][0]) == "coat"
    assert min(middles, key=lambda name: middles[name][0]) in ("sandal", "sneaker")
    assert min(middles, key=lambda name: middles[name][1]) == "trousers"
    assert np.mean(np.abs(Z) < 2 * np.sqrt(model.S[:2])) > 0.9


def test_the_invented_shoe_becomes_a_coat_or_trousers():
    model, train = clothes.model().keep(6), fashion()

    def looks_like(**settings):
        caption = explore.invent(**settings).caption.replace("−", "-")
        z = np.array(re.findall(r"-?\d[\d.]*", caption), float) * np.sqrt(model.S[:6])
        closest = ((X - model.reconstruct(z).clip(0, 255)) ** 2).sum(axis=1).argsort()[:15]
        return train.classes[np.bincount(train.y[closest]).argmax()]

    assert looks_like() in ("sneaker", "ankle boot")
    assert looks_like(step=18) in ("coat", "pullover")
    assert looks_like(z2=-2) == "trousers"


def test_denoising():
    model = clothes.model().keep(50)
    noise = np.random.default_rng(1).normal(size=(500, 784))
    assert (noise @ model.U_reduce).var(axis=0).sum() / 784 == pytest.approx(50 / 784, rel=0.05)
    assert f"keep {model.retained:.0%} of the clothes' variance, but only 50/784, or 6%" in prose(7)
    before, after, k, _ = re.findall(r"\d+", explore.denoise().caption)
    assert k == "50" and f"from {before} to {after}" in prose(7)
    best = [int(explore.denoise(noise=n).caption.split()[-1][:-1]) for n in range(0, 101, 25)]
    assert best == sorted(set(best), reverse=True)
    assert best[0] == 784 and 1 < best[-1] < best[1] < 784
    assert f"or {50 / 784:.0%}, of" in prose(7) and f"like keeping {50 / 784:.0%}" in prose(7)


@pytest.mark.parametrize("m", [50, 200, 4000])
def test_the_table_of_numbers_stored(m):
    model = clothes.model().keep(50)
    stored = model.project(X[:m]).size + model.U_reduce.size + model.mean.size
    assert stored == solutions.numbers_stored(m, 784, 50)
    assert f"| {m:,} | {784 * m:,} | {stored:,} | {stored / (784 * m):.0%} |" in prose(7)


def test_the_random_start_has_two_oranges_and_no_white():
    fit = kmeans(photos.sample_of("coffee"), 4, init="random", seed=photos.SEED)
    first, second = fit.start[fit.start[:, 1].argsort()[-2:]]
    assert np.linalg.norm(first - second) < 25 and first[0] > first[1] > first[2]
    assert fit.start.min(axis=1).max() < 100 < 150 < fit.centroids.min(axis=1).max()


def test_the_copy_improves_with_each_iteration():
    explorer, errors = explore.color_steps(), []
    for step in range(len(explorer.scene.steps)):
        explorer.set(step=step)
        errors.append(float(explorer.caption.split()[-1][:-1]))
    assert errors == sorted(errors, reverse=True) and errors[3] < 0.5 * errors[0]


def test_bytes_wrap_around():
    assert f"10 − 20 is {(np.uint8([10]) - np.uint8([20]))[0]}" in prose(7)


def test_each_bit_helps_less_than_the_one_before():
    errors = [each.error for each in photos.versions("coffee") if each.method == "K-means"]
    assert (np.diff(errors) < 0).all() and (np.diff(errors, 2) > 0).all()
    assert version("K-means", "K = 8").size == photos.RAW_BYTES / 8 + 3 * 8


def test_the_contest_at_about_45_kilobytes():
    rivals = version("K-means", "K = 8"), version("PCA", "k = 16"), version("JPEG", "quality 95")
    assert all(38_000 < each.size < 52_000 for each in rivals)
    said = "is {:.0f} with K-means, {:.0f} with PCA, and {:.0f} with JPEG"
    assert said.format(*(each.error for each in rivals)) in prose(7)
    assert rivals[1].size == 37 * 50 * 16 + 4 * (192 * 16 + 192)
    assert f"{photos.RAW_BYTES / 1000:.0f} kB photo" in repr(QUESTIONS["same-bytes"])


@pytest.mark.parametrize("name", ["coffee", "cat"])
def test_jpeg_wins_and_png_is_exact(name):
    png = version("PNG", "lossless", name)
    assert png.error == 0 and 0.5 < png.size / photos.RAW_BYTES < 0.8
    jpegs = [each for each in photos.versions(name) if each.method == "JPEG"]
    for ours in photos.versions(name):
        if ours.method in ("PCA", "K-means"):
            assert any(jpeg.size < 1.15 * ours.size and jpeg.error < ours.error for jpeg in jpegs)


def test_scikit_learn_gives_the_same_reconstruction():
    scope, model = {"X": X}, pca(X, 50)
    exec(shown_code(7), scope)
    assert np.allclose(scope["X_approx"], model.reconstruct(model.project(X)), atol=1e-4)


def test_each_bug_leaves_the_mark_that_its_explanation_names():
    model = clothes.model()
    for x in clothes.unseen()[list(garments.GARMENTS.values())]:
        last, no_mean, few = garments.wrongly_rebuilt(x)
        assert typical_error(last, model.mean) < 0.05 * typical_error(x, model.mean)
        assert np.allclose(no_mean + model.mean, (m := model.keep(50)).reconstruct(m.project(x)))
        assert np.allclose(few, (m := model.keep(5)).reconstruct(m.project(x)))
    assert model.mean.reshape(28, 28)[7:21, 7:21].mean() > 1.5 * model.mean.mean()
